// What a game's master.cpp defines. module.cpp gives it to Python.
//
// A master sees only the view, keeps nothing between calls, and uses only integers. Its budget is
// counted in steps, whose size is its own affair. So one seed gives one game on any machine.

#pragma once

#include "kit.hpp"

// A seat's prospects are the share of its pairings that it can expect to win, out of this.
constexpr int ALL_PAIRINGS = 10000;

struct Weighing {
    std::string best;
    int after_best, after_played;  // the prospects
    int error;                     // the standard error of their difference
};

std::string choose(const Json& view, Random& random, int steps);

// Throws std::invalid_argument if `played` is not legal.
Weighing weigh(const Json& view, const std::string& played, Random& random, int steps);
