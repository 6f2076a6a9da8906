// How good a position is, by two small networks: one for a duel, and one for three or four sides.

#pragma once

#include "features.hpp"
#include "master.hpp"

// Odds are logarithmic: so much more doubles them. A proven win is WON plus the snow that is left.
constexpr int DOUBLING = 256, MOST_ODDS = 16 * DOUBLING, WON = 20000;

constexpr int prospects_at(int odds) {
    const int size = std::min(odds < 0 ? -odds : odds, MOST_ODDS), part = size % DOUBLING;
    // A parabola is within 0.3% of two to the power of a fraction.
    const std::int64_t power = (65536 + part * (168 * 256 + 88 * part) / 256LL) << size / DOUBLING;
    const int lesser = static_cast<int>(ALL_PAIRINGS * 65536LL / (65536 + power));
    return odds < 0 ? lesser : ALL_PAIRINGS - lesser;
}

// One hidden layer, whose sums are clipped and squared.
template <int Sides, int Width>
struct Network {
    static constexpr int SIDES = Sides, WIDTH = Width, ROWS = Sides * ROWS_A_SIDE;
    static constexpr int ONE = 127, OUTPUT_ONE = 64;
    std::int16_t output[Width];
    std::int16_t rows[ROWS][Width];

    // The odds on the seat, against any one of those that stand.
    int odds(const Board& board, const Position& position, int seat) const {
        std::int16_t sums[Width] = {};
        for (int row : features<Sides>(board, position, seat))
#pragma GCC unroll 64  // or GCC merges the two loops, and loses its vector instructions
            for (int unit = 0; unit < Width; ++unit) sums[unit] += rows[row][unit];
        for (std::int16_t& sum : sums) sum = sum < 0 ? 0 : sum;
        for (std::int16_t& sum : sums) sum = sum > ONE ? ONE : sum;
        for (std::int16_t& sum : sums) sum *= sum;
        int total = 0;
        for (int unit = 0; unit < Width; ++unit) total += sums[unit] * output[unit];
        return std::clamp(total / (ONE * ONE * OUTPUT_ONE / DOUBLING), -MOST_ODDS, MOST_ODDS);
    }
};

using DuelNetwork = Network<2, 32>;
using CrowdNetwork = Network<MOST_PLAYERS, 16>;

struct Judge {
    const DuelNetwork& duel;
    const CrowdNetwork& crowd;

    // Of a seat that stands, when at most one other does.
    int odds(const Board& board, const Position& position, int seat) const {
        if (position.is_over()) return outcome(position, seat);
        const int for_mover = duel.odds(board, position, position.mover);
        return seat == position.mover ? for_mover : -for_mover;
    }

    // The share of its pairings that a seat can expect. If it is out, it was the last to go.
    int prospects(const Board& board, const Position& position, int seat) const {
        const int rivals = std::popcount(position.standing) - 1;
        if (!has(position.standing, seat)) return overall(board, rivals + 1, 0);
        if (position.is_over()) return overall(board, 0, 0) - behind(board, position, seat);
        const int chance =
            rivals == 1 ? odds(board, position, seat) : crowd.odds(board, position, seat);
        return overall(board, rivals, prospects_at(chance));
    }

    // From the prospects against so many rivals, when the rest have been outlasted.
    static int overall(const Board& board, int rivals, int prospects) {
        const int pairings = board.players - 1;
        return ((pairings - rivals) * ALL_PAIRINGS + rivals * prospects) / pairings;
    }

private:
    static int merit(const Side& side) { return 32 * side.snow + side.coins; }

    static int outcome(const Position& position, int seat) {
        int lead = 0, snow = 0;
        for (int other : each(position.standing)) {
            lead += other == seat ? merit(position.sides[other]) : -merit(position.sides[other]);
            snow += position.sides[other].snow;
        }
        return ((lead > 0) - (lead < 0)) * (WON + snow);
    }

    static int behind(const Board& board, const Position& position, int seat) {
        int halves = 0;
        const int own = merit(position.sides[seat]);
        for (int other : each(position.standing ^ bit(seat)))
            halves += (merit(position.sides[other]) > own) + (merit(position.sides[other]) >= own);
        return halves * ALL_PAIRINGS / 2 / (board.players - 1);
    }
};
