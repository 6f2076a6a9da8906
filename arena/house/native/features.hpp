// How a position is put to a network: as a list of facts, each of them one of a few values.

#pragma once

#include "kit.hpp"

// No more than this in a position and a move together, or a network's 16-bit sums could overflow.
constexpr int MOST_FACTS = 64;

// Each call takes the next block of numbers, so the same calls must be made in the same order.
class Facts {
public:
    List<std::uint16_t, MOST_FACTS> numbers;
    int end;  // the first number that is not taken

    explicit Facts(int first = 0) : end(first) {}

    // A value from 0 to values - 1. Those beyond count as the nearest.
    void add(int value, int values) { add_if(true, value, values); }

    void add_if(bool applies, int value = 0, int values = 1) {
        if (applies) numbers.push(end + std::clamp(value, 0, values - 1));
        end += values;
    }

    // Two values at once, each combination with a number of its own.
    void add_pair_if(bool applies, int one, int ones, int other, int others) {
        const int both = std::clamp(one, 0, ones - 1) * others + std::clamp(other, 0, others - 1);
        add_if(applies, both, ones * others);
    }

    void add_pair(int one, int ones, int other, int others) {
        add_pair_if(true, one, ones, other, others);
    }
};

// 0, 1, 2, 3, then two steps to each doubling: 4 for 4 and 5, 5 for 6 and 7, 6 for 8 to 11.
constexpr int roughly(unsigned number) {
    const int width = std::bit_width(number);
    return number < 4 ? number : 2 * width - 2 + (number >> (width - 2) & 1);
}

// The same for a lead, which may be negative, with 0 at `middle`.
constexpr int roughly_about(int middle, int lead) {
    return lead < 0 ? middle - roughly(-lead) : middle + roughly(lead);
}

// How many seats after `from` this one sits.
constexpr int seats_after(int from, int seat, int players) {
    return seat >= from ? seat - from : seat - from + players;
}
