// From the moves of the rules to the search: each way to finish the turn, searched ever deeper.

#pragma once

#include "search.hpp"

constexpr int MOST_DEPTH = 60;

struct Option {
    Move move;      // the first
    Position then;  // once the actor has nothing more to choose
    int seems = 0;  // at the first depth
    int bonus = 0;
};

inline void add_options(std::vector<Option>& options, Game game, Move first, Move move) {
    if (move.verb == Verb::Holdup) return;
    const int actor = game.actor;
    game.apply(move);
    if (game.actor != actor || game.phase == Phase::Move)
        return options.push_back({first, Position(game)});
    for (Move next : game.legal()) add_options(options, game, first, next);
}

// In an order drawn by lot, which settles ties.
inline std::vector<Option> options_in(const Game& game, Random& random) {
    std::vector<Option> options;
    for (Move move : random.shuffled(game.legal())) add_options(options, game, move, move);
    return options;
}

struct Verdict {
    Option best;
    std::vector<int> scores;  // at each depth, from 1
};

// Each option gets a bonus of up to `whim`, so that close choices vary with the seed.
inline Verdict deepen(Search& search, std::vector<Option> options, int steps, Random& random,
                      int whim = 0, int most_depth = MOST_DEPTH) {
    search.steps_left = Search::BEYOND;  // the first depth is free
    for (Option& option : options) {
        option.seems = search.score(option.then, 1, 0, 0, -Search::BEYOND);
        option.bonus = random.below(whim + 1);
    }
    search.steps_left = steps - options.size();
    std::ranges::stable_sort(options, std::greater(), &Option::seems);
    const int top = options[0].seems;
    Verdict verdict{options[0], {top}};

    // A proof may rest on a turn that was left out, so it has to last for several depths.
    for (int depth = 2, proofs = 0; depth <= most_depth && proofs < 4; ++depth) {
        int best = -Search::BEYOND;
        for (int rank = 0; rank < std::ssize(options); ++rank) {
            const Option option = options[rank];
            const int bar = rank ? best + options[0].bonus - option.bonus : best;
            const int score = search.score(option.then, depth, rank, top - option.seems, bar);
            if (search.steps_left < 0) return verdict;
            if (score <= bar) continue;
            best = score, verdict.best = option;
            std::rotate(options.begin(), options.begin() + rank, options.begin() + rank + 1);
        }
        verdict.scores.push_back(best);
        proofs = search.is_proven(best) ? proofs + 1 : 0;
    }
    return verdict;
}

inline Move best_move(const Judge& judge, const Game& game, Random& random, int steps) {
    constexpr int WHIM = 4;
    const std::vector<Option> options = options_in(game, random);
    const auto is_first = [&](const Option& option) { return option.move == options[0].move; };
    if (std::ranges::all_of(options, is_first)) return options[0].move;
    // The rest of a turn has fewer options, and has been thought about once.
    if (game.phase != Phase::Move) steps /= 3;
    if (std::popcount(game.standing) > 2) steps = steps * 2 / 3;  // each takes longer
    const Board board(game);
    Search search(judge, board, game.standing, game.actor, steps);
    return deepen(search, options, steps, random, WHIM).best.move;
}
