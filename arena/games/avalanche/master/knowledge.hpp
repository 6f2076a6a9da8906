// What a view tells of the others' hands: the moves that they have made since they last took ten.

#pragma once

#include <utility>

#include "clues.hpp"

// So many cards in all, of which none is still in the pile.
inline Hand padded(Hand cards, int size, const Hand::Pile& pile) {
    Hand spare = DECK;
    for (int card : pile) spare.remove(card);
    for (int card : spare.as_pile())
        if (cards.size() < size && cards.count(card) < spare.count(card)) cards.add(card);
    return cards;
}

inline Knowledge read_knowledge(const Json& view, Random& random) {
    constexpr int CLUES_A_SEAT = 4;
    const Game now = Guesser(view).guess(random);
    Knowledge known{Position(now.players), {}, now.pile, {}};
    known.certain[now.actor] = now.hands[now.actor];

    // The game again, in which only the numbers of hidden cards are right.
    Position& position = known.guess;
    position.deal(random);
    std::array<std::vector<Clue>, MOST_PLAYERS> by_seat;
    for (const Json& turn : view["history"].items) {
        const int seat = turn[0].integer(), size = position.game.hands[seat].size();
        const Hand set = cards_in(turn[1].text, RANKS);
        const Move move = set.empty() ? DRAW : best_set(set);
        by_seat[seat].push_back({position, move, {}});
        for (Clue& clue : by_seat[seat])
            clue.shed_since = joined(clue.shed_since, set), clue.drawn_since += move == DRAW;
        if (set.size() == size) {
            for (const Clue& clue : std::exchange(by_seat[seat], {}))
                if (seat != now.actor && clue.drawn_since <= 1) known.old_clues.push_back(clue);
        }
        position.game.hands[seat] = padded(set, size, position.game.pile);
        position.apply(move);
    }
    position.game = now;

    for (int seat = 0; seat < now.players; ++seat) {
        const auto& clues = by_seat[seat];
        for (int at = std::max<int>(0, clues.size() - CLUES_A_SEAT); at < std::ssize(clues); ++at)
            if (seat != now.actor && clues[at].drawn_since <= now.hands[seat].size())
                known.clues.push_back(clues[at]);
    }
    return known;
}
