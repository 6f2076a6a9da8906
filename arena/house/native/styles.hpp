// The ways in which a rival may play: as the player network does, or by one of a game's plain
// rules. A master trains against them all, and in a game it works out which one each rival is most
// like.

#pragma once

#include "master/position.hpp"

// None stands for the player network.
using Style = Move (*)(const Game&, Random&);
using Styles = std::array<Style, MOST_PLAYERS>;

// A game's STYLES has each as many times as it is to be expected.
#if __has_include("master/rivals.hpp")
#include "master/rivals.hpp"
#else
constexpr std::array<Style, 1> STYLES{};
#endif

// The judge is told one thing more than the player: whether a seat plays by a plain rule.
inline Facts describe_to_judge(const Position& position, int seat, const Styles& styles) {
    Facts facts = describe(position, seat);
    facts.add_if(styles[seat] != nullptr);
    return facts;
}
