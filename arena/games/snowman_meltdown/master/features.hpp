// What the network is told of a position. Nothing names a square, since each deal has its own map.

#pragma once

#include "board.hpp"

// How near an attack is, by its nearest lane: none, EVER, NEXT, SOON, both of those, or FREE.
constexpr int NEARNESSES = 6, MOST_COINS_TOLD = 8;

// Each side has rows of these four kinds: two for each snowman, and two for the side itself.
constexpr int FIGHT_ROWS = FULL_SIZE * NEARNESSES * NEARNESSES * 4;
constexpr int GROUND_ROWS = FULL_SIZE * Board::GROUNDS * 2;
constexpr int STOCK_ROWS = SNOWMEN * FULL_SIZE * (MOST_COINS_TOLD + 1);
constexpr int TEMPO_ROWS = (QUIET_TURNS + 1) * NEARNESSES * 2 * 4;
constexpr int ROWS_A_SIDE = FIGHT_ROWS + GROUND_ROWS + STOCK_ROWS + TEMPO_ROWS;

// From the lanes that are not empty, taken as the bits of a number.
constexpr std::uint8_t NEARNESS_BY_LANES[] = {0, 5, 2, 5, 3, 5, 4, 5, 1, 5, 2, 5, 3, 5, 4, 5};

constexpr int nearness(Bits lanes) {
    constexpr Bits TOPS = in_every_lane(0x8000);
    const Bits filled = (((lanes & ~TOPS) + ~TOPS) | lanes) & TOPS;
    return NEARNESS_BY_LANES[(filled >> 15) * 0x1000200040008000 >> 60];
}

template <int Sides>
using Features = List<std::uint16_t, Sides * (2 * SNOWMEN + 2)>;

// The rows that apply. The sides come clockwise from `seat`.
template <int Sides>
Features<Sides> features(const Board& board, const Position& position, int seat) {
    Features<Sides> rows;
    const int count = Sides == 2 ? 2 : std::popcount(position.standing);
    int seats[Sides] = {};
    Bits squares[Sides], reach[Sides], open[Sides], fields = 0;
    for (int role = 0; role < count; ++role, seat = next_of(position.standing, seat))
        seats[role] = seat, fields |= bit(position.sides[seat].field) & 0xffff;

    for (int role = 0; role < count; ++role) {
        const Side& side = position.sides[seats[role]];
        const Bits shut = side.must_melt() ? 0xffff : fields & ~bit(side.field);
        open[role] = ~(shut | (side.coins ? shut << 16 : 0));
        squares[role] = side.squares(), reach[role] = 0;
        for (int own : side.snowmen) reach[role] |= board.ways[seats[role]][side.coins > 0][own];
        reach[role] &= open[role];
    }

    for (int role = 0; role < count; ++role) {
        const Side& side = position.sides[seats[role]];
        Bits prey = 0, danger = 0;
        bool rich_rival = false;
        for (int other = 0; other < count; ++other)
            if (other != role) {
                prey |= squares[other], danger |= reach[other];
                rich_rival |= position.sides[seats[other]].coins > 0;
            }
        const Bits targets = in_every_lane(prey) & open[role];
        const int purses = 2 * (side.coins > 0) + rich_rival;
        // At a table of three, the last side still has the last rows.
        const int fight = (role == count - 1 ? Sides - 1 : role) * ROWS_A_SIDE;
        const int ground = fight + FIGHT_ROWS, stock = ground + GROUND_ROWS;
        const int tempo = stock + STOCK_ROWS;

        for (int place = 0; place < side.count; ++place) {
            const int own = side.snowmen[place], square = square_of(own), size = size_of(own) - 1;
            const int attack = nearness(board.ways[seats[role]][side.coins > 0][own] & targets);
            const int threat = nearness(danger & in_every_lane(bit(square)));
            const int kind = purses * FULL_SIZE + size;
            rows.push(fight + (kind * NEARNESSES + attack) * NEARNESSES + threat);
            const int tile = board.ground[seats[role]][square];
            rows.push(ground + (size * Board::GROUNDS + tile) * 2 + has(prey, square));
        }
        const int coins = std::min<int>(side.coins, MOST_COINS_TOLD);
        rows.push(stock + coins * SNOWMEN * FULL_SIZE + side.snow - 1);
        const Bits attacks = reach[role] & targets;
        const int choice = 2 * several(lane(attacks, FREE)) + several(lane(attacks, NEXT));
        // A duel is always judged for the mover, which frees a bit.
        const bool flag = Sides == 2 ? side.coins > 0 : seats[role] == position.mover;
        const int clock = 2 * side.clock + flag;
        rows.push(tempo + (clock * NEARNESSES + nearness(attacks)) * 4 + choice);
    }
    return rows;
}
