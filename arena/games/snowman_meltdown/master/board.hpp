// The game as the search holds it: small enough to copy freely, and played a whole turn at a time.
//
// A turn is never a holdup. Its victim could refuse, so it cannot be better than a blast.

#pragma once

#include "rules.hpp"

constexpr int SNOWMEN = 4;

// Four sets of squares in one number, so that one operation serves them all.
enum Lane { FREE, NEXT, SOON, EVER };
constexpr Bits in_every_lane(Bits squares) { return squares * 0x0001000100010001; }
constexpr Bits lane(Bits lanes, Lane which) { return lanes >> 16 * which & 0xffff; }

// What the deal fixes.
struct Board {
    // By seat, by whether it has a coin, and by snowman: where that can go now for FREE; NEXT for a
    // coin, or with none in three free moves; SOON, in two free moves; and EVER, in any number.
    Bits ways[MOST_PLAYERS][2][64] = {};
    // By seat and square: the tile's number, whose suit it is, and how much lies beyond it.
    static constexpr int GROUNDS = 4 * 3 * 4;
    std::uint8_t ground[MOST_PLAYERS][16] = {};
    int players;

    explicit Board(const Game& game) : players(game.players) {
        Bits suits_in_play = 0;
        for (int seat : each(game.standing)) suits_in_play |= bit(game.seats[seat].suit);
        for (int seat : each(game.standing))
            for (int square = 0; square < 16; ++square) survey(game, seat, square, suits_in_play);
    }

private:
    void survey(const Game& game, int seat, int square, Bits suits_in_play) {
        const auto further = [&](Bits squares) {
            for (int start : each(squares)) squares |= game.reach(seat, start).free;
            return squares;
        };
        const auto [one, for_a_coin] = game.reach(seat, square);
        const Bits two = further(one), three = further(two);
        Bits ever = three;
        while (further(ever) != ever) ever = further(ever);
        for (int size = 1; size <= FULL_SIZE; ++size)
            for (bool coin : {false, true})
                ways[seat][coin][snowman(square, size)] =
                    one | (coin ? for_a_coin : three) << 16 | two << 32 | ever << 48;

        const int tile = game.tiles[square], suit = suit_of(tile), beyond = std::popcount(ever);
        const int whose = suit == game.seats[seat].suit ? 0 : has(suits_in_play, suit) ? 1 : 2;
        const int room = (beyond > 2) + (beyond > 5) + (beyond > 9);
        ground[seat][square] = (tile % 4 * 3 + whose) * 4 + room;
    }
};

struct Side {
    std::array<std::uint8_t, SNOWMEN> snowmen{};  // those that are left come first
    std::uint8_t count = 0, snow = 0, coins = 0, clock = 0, field = NOWHERE;

    bool must_melt() const { return clock == QUIET_TURNS; }

    Bits squares() const {
        Bits found = 0;
        for (int own : snowmen) found |= Bits{own != 0} << square_of(own);
        return found;
    }

    Bits kinds() const {
        Bits found = 0;
        for (int own : snowmen) found |= bit(own);
        return found & from(1);
    }

    std::uint8_t& find(int own) {
        int place = 0;
        for (int other = 1; other < SNOWMEN; ++other) place = snowmen[other] == own ? other : place;
        return snowmen[place];
    }

    void melt(int own) {
        std::uint8_t& melting = find(own);
        --snow;
        if (size_of(--melting) > 0) return;
        melting = snowmen[--count];
        snowmen[count] = 0;
        if (count == 0) *this = {};
    }
};

struct Turn {
    std::uint8_t snowman = 0;   // that moves or melts, or 0 if only the field is left to choose
    std::uint8_t to = NOWHERE;  // which means a melt
    std::uint8_t fare = 0, owner = 0, victim = 0, field = NOWHERE;
    bool operator==(const Turn&) const = default;
};

struct Position {
    std::array<Side, MOST_PLAYERS> sides;
    std::uint8_t mover, standing;
    bool only_field_left;
    std::int16_t turns_left;

    // The game must not be in the middle of an attack.
    explicit Position(const Game& game)
        : mover(game.turn), standing(game.standing),
          only_field_left(game.actor != OVER && game.phase == Phase::Field),
          turns_left(game.turns_left) {
        for (int seat : each(standing)) {
            const Player& player = game.seats[seat];
            Side& side = sides[seat];
            for (int own : player.snowmen.as_pile()) side.snowmen[side.count++] = own;
            side.snow = player.snow, side.coins = player.coins;
            side.clock = player.clock, side.field = player.field;
        }
    }

    bool is_over() const { return !several(standing) || turns_left == 0; }

    Position after(Turn turn) const {
        Position next = *this;
        next.move_or_melt(turn);
        Side& own = next.sides[mover];
        own.field = turn.field, own.coins -= turn.field != NOWHERE;
        next.mover = next_of(next.standing, mover), next.only_field_left = false, --next.turns_left;
        next.sides[next.mover].field = NOWHERE;
        return next;
    }

    // The same whatever order the snowmen are in.
    std::uint64_t key() const {
        std::uint64_t key = mixed(mover + 4 * only_field_left + 8 * std::min<int>(turns_left, 32));
        for (int seat : each(standing)) {
            const Side& side = sides[seat];
            std::uint64_t sum = side.coins << 16 | side.clock << 8 | side.field;
            for (int own : side.snowmen) sum += mixed(own + 1);
            key = mixed(key + sum);
        }
        return key;
    }

private:
    static constexpr std::uint64_t mixed(std::uint64_t number) {
        number *= 0x9e3779b97f4a7c15;
        number = (number ^ number >> 29) * 0xbf58476d1ce4e5b9;
        return number ^ number >> 32;
    }

    void move_or_melt(Turn turn) {
        Side& own = sides[mover];
        if (!turn.snowman) return;
        own.clock = turn.victim || own.must_melt() ? 0 : own.clock + 1;
        if (turn.to == NOWHERE) return melt(mover, turn.snowman);
        own.find(turn.snowman) = snowman(turn.to, size_of(turn.snowman));
        own.coins -= turn.fare;
        if (turn.victim) melt(turn.owner, turn.victim);
    }

    void melt(int seat, int victim) {
        sides[seat].melt(victim);
        if (sides[seat].count == 0) standing ^= bit(seat);
    }
};
