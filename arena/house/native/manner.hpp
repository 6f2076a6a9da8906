// How a master that has learned its game searches. Each game sets these in its master.cpp.

#pragma once

struct Manner {
    int depth;            // a play-out stops after so many moves, or at the next deal
    int habit;            // what log odds of 1 are worth, in whole pairings over all the play-outs
    int boldness;         // of the moves in a play-out: see Opinion::pick
    int expert_boldness;  // of house:expert, which does not search
    int swaps;            // of hidden cards, between one guess and the next; 0 ignores all clues
    int trust;            // the percentage of rivals' moves that are put down to reason
    int rivals_boldness;  // of those moves
    bool reads_styles = true;  // or takes every rival to play as it does
};
