// What a seat knows of the cards that it cannot see. Each game reads this from its view.

#pragma once

#include <vector>

#include "master/position.hpp"

// A move that another seat made, which was likelier with some hands than with others.
struct Clue {
    Position before;  // whose hidden cards mean nothing
    Move move;
    Hand shed_since;      // what that seat has given up, from this move on
    int drawn_since = 0;  // how many of the cards that it now holds came later
};

struct Knowledge {
    Position guess;                          // with the hidden cards dealt at random
    std::array<Hand, MOST_PLAYERS> certain;  // the part of each hand that is no guess
    Position::Pile elsewhere;                // the hidden cards that the guess put in no hand
    std::vector<Clue> clues;
    std::vector<Clue> old_clues{};  // from hands that are gone, which tell only of a rival's style
};

inline Hand joined(Hand cards, const Hand& more) {
    for (int card : each(more.kinds())) cards.add(card, more.count(card));
    return cards;
}

inline Hand without(Hand cards, const Hand& some) {
    for (int card : each(some.kinds())) cards.remove(card, some.count(card));
    return cards;
}

// A history's move, by its text. The position's cards may be a guess, but must allow it.
inline Move move_named(const Game& game, const std::string& name) {
    for (Move move : game.legal())
        if (text(move) == name) return move;
    throw std::invalid_argument("Not legal here: " + name);
}

// The cards that a move such as "play 5 6 7" gives up.
template <std::size_t Count>
Hand cards_in(std::string_view move, const std::array<const char*, Count>& names) {
    Hand cards;
    if (!move.starts_with("play ") && !move.starts_with("discard ")) return cards;
    while (move.find(' ') != move.npos) {
        move.remove_prefix(move.find(' ') + 1);
        const std::string_view word = move.substr(0, move.find(' '));
        if (word != "none") cards.add(number_of(word, names));
    }
    return cards;
}
