// What a view tells of the others' hands: only which cards are unseen, since it has no history.

#pragma once

#include "clues.hpp"

inline Knowledge read_knowledge(const Json& view, Random& random) {
    const Game now = Guesser(view).guess(random);
    Knowledge known{Position(now.players), {}, now.draw_pile, {}};
    known.guess.game = now;
    known.certain[now.actor] = now.hands[now.actor];
    return known;
}
