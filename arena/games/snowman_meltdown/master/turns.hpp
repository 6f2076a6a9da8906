// The turns that are worth a search, the likeliest first.

#pragma once

#include "board.hpp"

// Far from its root, the search leaves out what is seldom best: a coin for a move that attacks
// nothing, a melt that is not forced, and a field that does not shut out every attack of its kind.
enum class Breadth { Likely, All };

class Turns {
public:
    Turns(const Board& board, const Position& position, Breadth breadth)
        : board(board), position(position), own(position.sides[position.mover]),
          all(breadth == Breadth::All) {}

    // Stops as soon as `visit` returns true.
    bool any(auto visit) const {
        if (position.only_field_left) return with_fields({}, visit);
        Bits open = own.must_melt() ? 0 : 0xffff, prey = 0;
        for (int seat : each(rivals()))
            open &= ~bit(position.sides[seat].field), prey |= position.sides[seat].squares();

        bool can_move = false;
        const auto moves = [&](Bits wanted, std::uint8_t fare) {
            if (fare > own.coins) return false;
            for (std::uint8_t mover : each(own.kinds())) {
                const Bits ways = board.ways[position.mover][1][mover];
                const Bits reach = fare ? lane(ways, NEXT) & ~ways : ways;
                for (std::uint8_t to : each(reach & open & wanted)) {
                    can_move = true;
                    const Turn turn{mover, to, fare};
                    if (has(prey, to) ? blasts(turn, visit) : with_fields(turn, visit)) return true;
                }
            }
            return false;
        };
        if (moves(prey, 0) || moves(prey, 1) || moves(~prey, 0)) return true;
        if (!all && can_move) return false;
        if (moves(~prey, 1)) return true;
        for (std::uint8_t melting : each(own.kinds()))
            if (with_fields({melting}, visit)) return true;
        return false;
    }

private:
    const Board& board;
    const Position& position;
    const Side& own;
    bool all;

    Bits rivals() const { return position.standing ^ bit(position.mover); }

    bool blasts(Turn turn, auto visit) const {
        for (int seat : each(rivals()))
            for (int victim :
                 each(position.sides[seat].kinds() & Bits{15} << snowman(turn.to, 0))) {
                turn.owner = seat, turn.victim = victim;
                if (with_fields(turn, visit)) return true;
            }
        return false;
    }

    bool with_fields(Turn turn, auto visit) const {
        const Position next = position.after(turn);
        if (visit(turn, next)) return true;
        if (next.sides[position.mover].coins == 0 || next.is_over()) return false;
        for (int square : each(worth_a_field(next))) {
            Position shielded = next;
            Side& side = shielded.sides[position.mover];
            side.field = turn.field = square, --side.coins;
            if (visit(turn, shielded)) return true;
        }
        return false;
    }

    Bits worth_a_field(const Position& next) const {
        Bits free = 0, at_a_price = 0;
        for (int seat : each(next.standing ^ bit(position.mover))) {
            const Side& rival = next.sides[seat];
            if (rival.must_melt()) continue;
            Bits ways = 0;
            for (int hunter : rival.snowmen) ways |= board.ways[seat][1][hunter];
            free |= lane(ways, FREE), at_a_price |= lane(ways, rival.coins ? NEXT : FREE);
        }
        const Bits squares = next.sides[position.mover].squares();
        if (all) return squares & at_a_price;
        const Bits exposed = squares & (squares & free ? free : at_a_price);
        return several(exposed) ? 0 : exposed;
    }
};
