// What a view tells of the others' hands: every play and pass of theirs since the deal.

#pragma once

#include "clues.hpp"

inline Knowledge read_knowledge(const Json& view, Random& random) {
    const Game now = Guesser(view).guess(random);
    Knowledge known{Position(now.players), {}, {}, {}};
    known.certain[now.actor] = now.hands[now.actor];

    // The hand again, from a deal that gives each seat what it has played and our guess at the
    // rest.
    Position& position = known.guess;
    position.game.columns = now.columns, position.game.hands_written = now.hands_written;
    position.deal(random);
    position.game.hands = now.hands;
    for (const Json& turn : view["history"].items) {
        Hand& hand = position.game.hands[turn[0].integer()];
        hand = joined(hand, cards_in(turn[1].text, RANKS));
    }
    for (const Json& turn : view["history"].items) {
        const int seat = position.game.actor;
        const Move move = move_named(position.game, turn[1].text);
        if (seat != now.actor && move.verb != Verb::Gift && !now.hands[seat].empty())
            known.clues.push_back(
                {position, move, without(position.game.hands[seat], now.hands[seat])});
        position.apply(move);
    }
    position.game = now;
    if (now.phase != Phase::Play) known.clues.clear();

    Hand rest = position.unplayed;
    for (const Hand& hand : now.hands) rest = without(rest, hand);
    known.elsewhere = rest.as_pile();
    return known;
}
