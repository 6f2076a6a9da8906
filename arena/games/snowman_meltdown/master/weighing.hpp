// A move beside the best one, both searched to the same depth.

#pragma once

#include "deepening.hpp"

// The networks learned amid slips, so between masters a lead is worth more: in hundredths, so much.
// training/snowman_meltdown/match.cpp fits it.
constexpr int TRUST = 242;

// The hero's score at each depth, if it chooses among these options.
using Scores = std::vector<int>;

inline Scores scores_after(Search& search, Game game, Move move, Random& random, int steps,
                           int depth) {
    std::vector<Option> options;
    add_options(options, game, move, move);
    if (move.verb != Verb::Holdup) return deepen(search, options, steps, random, 0, depth).scores;

    // The victim is taken to give the answer that is worse for the robber.
    game.apply(move);
    Scores worst(depth, Search::BEYOND);
    for (Move answer : game.legal()) {
        Game answered = game;
        answered.apply(answer);
        const Option only{move, Position(answered)};
        const Scores scores = deepen(search, {only}, steps / 2, random, 0, depth).scores;
        worst.resize(std::min(worst.size(), scores.size()));
        for (int index = 0; index < std::ssize(worst); ++index)
            worst[index] = std::min(worst[index], scores[index]);
    }
    return worst;
}

inline Weighing weigh_move(const Judge& judge, const Game& game, Move played, Random& random,
                           int steps) {
    constexpr int DEPTHS_COMPARED = 3;
    steps = steps * 2 / game.players;  // a larger table has more moves to weigh
    const Board board(game);
    Search search(judge, board, game.standing, game.actor, steps);
    // A search that ended early on a proof would say the same at any depth.
    const auto at = [&](const Scores& scores, int depth) {
        const int score = scores[std::clamp<int>(depth, 1, scores.size()) - 1];
        return search.prospects(score, TRUST);
    };

    const Verdict verdict = deepen(search, options_in(game, random), steps, random);
    int depth = verdict.scores.size();
    const int best = at(verdict.scores, depth);
    if (verdict.best.move == played) return {text(played), best, best, 0};

    const Scores scores = scores_after(search, game, played, random, steps, depth);
    if (!search.is_proven(scores.back())) depth = scores.size();
    const auto loss_at = [&](int each) { return at(verdict.scores, each) - at(scores, each); };
    const int loss = loss_at(depth);
    if (loss <= 0) return {text(played), best, best, 0};

    // The loss is as unsure as it has been unsteady, and never surer than the judge.
    int swing = 0;
    for (int back = 1; back <= DEPTHS_COMPARED; ++back)
        swing += std::abs(loss - loss_at(depth - back));
    const int doubt = best * (ALL_PAIRINGS - best) / ALL_PAIRINGS / 10;
    return {text(verdict.best.move), best, std::max(best - loss, 0),
            swing / DEPTHS_COMPARED + doubt};
}
