// The two small networks of a master that has learned its game. training/ makes their weights.
//
// Each adds up one row of weights for every fact, drops what is negative, and takes a weighted sum.
// The player scores moves. The judge rates each seat, and the gaps give the seats' prospects.
//
// The game's master/position.hpp supplies Position, describe(), points(), stage() and the widths.

#pragma once

#include "master.hpp"
#include "master/weights.hpp"
#include "styles.hpp"

// Weights, scores and logarithms are counted in 256ths, and chances in 65,536ths.
constexpr int ONE = 256, CERTAIN = 1 << 16;

inline constexpr auto DECAY = [] {
    constexpr std::uint64_t ONE_STEP = 4278222805;  // 2^32 e^(-1/256)
    std::array<int, 11 * ONE> table{};
    std::uint64_t left = std::uint64_t{1} << 32;
    for (int& entry : table) entry = left >> 16, left = left * ONE_STEP >> 32;
    return table;
}();

// e^-x, and its inverse.
inline int decay(int x) { return DECAY[std::min<int>(x, DECAY.size() - 1)]; }
inline int surprise_at(int chance) {
    return std::lower_bound(DECAY.begin(), DECAY.end(), chance, std::greater()) - DECAY.begin();
}

template <int WIDTH>
struct Network {
    const std::int16_t (*rows)[WIDTH];  // the last is the output's
    int count;

    using Sums = std::array<std::int16_t, WIDTH>;

    Sums add(Sums sums, const Facts& facts) const {
        for (int fact : facts.numbers) {
#pragma GCC unroll 16  // which keeps the sums in registers
            for (int unit = 0; unit < WIDTH; ++unit) sums[unit] += rows[fact][unit];
        }
        return sums;
    }

    int output(const Sums& sums) const {
        int total = 0;
        for (int unit = 0; unit < WIDTH; ++unit)
            total += std::max<std::int16_t>(sums[unit], 0) * rows[count - 1][unit];
        return total / ONE;
    }
};

inline constexpr Network<PLAYER_WIDTH> PLAYER{PLAYER_WEIGHTS, std::size(PLAYER_WEIGHTS)};
inline constexpr Network<JUDGE_WIDTH> JUDGE{JUDGE_WEIGHTS, std::size(JUDGE_WEIGHTS)};

// What the player makes of the actor's moves. It is told only what that seat knows.
class Opinion {
public:
    Moves moves;
    List<int, sizeof(Moves) / sizeof(Move)> scores;  // log odds; the favourite's is 0

    explicit Opinion(const Position& position) : moves(position.game.legal()) {
        if (moves.size() == 1) {
            scores.push(0);
            return;
        }
        const Facts known = describe(position, position.game.actor);
        const auto shared = PLAYER.add({}, known);
        for (Move move : moves)
            scores.push(PLAYER.output(PLAYER.add(shared, describe(position, move, known.end))));
        const int top = *std::max_element(scores.begin(), scores.end());
        for (int index = 0; index < moves.size(); ++index) scores[index] -= top;
    }

    // In steps, which take about the same time whatever the position.
    int cost() const { return moves.size() == 1 ? 1 : 4 + moves.size(); }

    // A move at random. A `boldness` of ONE follows the odds, and more favours the favourite.
    Move pick(Random& random, int boldness) const {
        int ticket = random.below(total_odds(boldness)), index = 0;
        while ((ticket -= odds(index, boldness)) >= 0) ++index;
        return moves[index];
    }

    int chance_of(Move move, int boldness) const {
        const int index = std::find(moves.begin(), moves.end(), move) - moves.begin();
        if (index == moves.size()) return 0;
        return std::int64_t{CERTAIN} * odds(index, boldness) / total_odds(boldness);
    }

private:
    int odds(int index, int boldness) const { return decay(-scores[index] * boldness / ONE); }

    int total_odds(int boldness) const {
        int total = 0;
        for (int index = 0; index < moves.size(); ++index) total += odds(index, boldness);
        return total;
    }
};

// The share of its pairings that a seat has won, or that the judge expects it to win.
inline int prospects(const Position& position, int seat, const Styles& styles = {}) {
    const Game& game = position.game;
    const auto rating = [&](int whose) {
        const Facts facts = describe_to_judge(position, whose, styles);
        return points(position, whose) + JUDGE.output(JUDGE.add({}, facts));
    };
    const int own = game.actor == OVER ? 0 : rating(seat);
    const auto against = [&](int rival) {
        if (game.actor == OVER) {
            const auto mine = game.merit(seat), theirs = game.merit(rival);
            return ALL_PAIRINGS * ((mine > theirs) + (mine >= theirs)) / 2;
        }
        const int lead = (own - rating(rival)) * SHARPNESS[stage(position)] / ONE;
        const int leader = ALL_PAIRINGS * CERTAIN / (CERTAIN + decay(std::abs(lead)));
        return lead >= 0 ? leader : ALL_PAIRINGS - leader;
    };
    int total = 0;
    for (int rival = 0; rival < game.players; ++rival)
        if (rival != seat) total += against(rival);
    return total / (game.players - 1);
}
