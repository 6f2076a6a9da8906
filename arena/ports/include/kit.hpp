// What the rules are made of. Nothing here allocates, so a game is copied with a plain `=`.

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "json.hpp"

// What `actor` is when it is not a seat.
constexpr int CHANCE = -1, OVER = -2;

// A vector with a fixed capacity.
template <class Item, int Capacity>
class List {
public:
    List() {}
    int size() const { return length; }
    bool empty() const { return length == 0; }
    Item& operator[](int index) { return items[index]; }
    const Item& operator[](int index) const { return items[index]; }
    const Item* begin() const { return items; }
    const Item* end() const { return items + length; }
    void push(Item item) { items[length++] = item; }
    Item pop() { return items[--length]; }
    bool operator==(const List& other) const {
        return std::equal(begin(), end(), other.begin(), other.end());
    }

private:
    union {  // so that they are not cleared, which would cost more than listing the moves
        Item items[Capacity];
    };
    int length = 0;
};

// SplitMix64. Unlike <random>'s distributions, it gives the same numbers with every compiler.
class Random {
public:
    explicit Random(std::uint64_t seed = 0) : state(seed) {}

    // From 0 to stop - 1.
    int below(int stop) {
        std::uint64_t mixed = state += 0x9e3779b97f4a7c15;
        mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
        mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
        return static_cast<int>((mixed >> 32) * stop >> 32);
    }

    auto pick(const auto& items) { return items[below(items.size())]; }

    auto shuffled(auto items) {
        for (int left = items.size(); left > 1; --left)
            std::swap(items[left - 1], items[below(left)]);
        return items;
    }

private:
    std::uint64_t state;
};

// A set of numbers below 64, one bit each: seats, ranks or squares.
using Bits = std::uint64_t;

constexpr Bits bit(int number) { return Bits{1} << number; }
constexpr bool has(Bits set, int number) { return set >> number & 1; }
constexpr Bits from(int number) { return ~Bits{0} << number; }
constexpr int lowest(Bits set) { return std::countr_zero(set); }
constexpr bool several(Bits set) { return set & (set - 1); }

// The next of these seats, clockwise. There must be one.
constexpr int next_of(Bits seats, int seat) {
    const Bits later = seats & from(seat + 1);
    return lowest(later ? later : seats);
}

// A set's members, lowest first: for (int seat : each(seats))
struct each {
    Bits left;
    constexpr explicit each(Bits set) : left(set) {}
    constexpr each begin() const { return *this; }
    constexpr each end() const { return each(0); }
    constexpr int operator*() const { return lowest(left); }
    constexpr void operator++() { left &= left - 1; }
    constexpr bool operator==(const each&) const = default;
};

// Cards in no order, of so many kinds, with at most so many copies of each.
template <int Kinds, int Copies>
class Cards {
public:
    int size() const { return total; }
    bool empty() const { return total == 0; }
    int count(int card) const { return counts[card]; }
    // The kinds of which there are at least so many.
    Bits kinds(int copies = 1) const { return with_copies[copies - 1]; }

    void add(int card, int copies = 1) {
        for (total += copies; copies > 0; --copies) with_copies[counts[card]++] |= bit(card);
    }

    void remove(int card, int copies = 1) {
        for (total -= copies; copies > 0; --copies) with_copies[--counts[card]] ^= bit(card);
    }

    using Pile = List<std::uint8_t, Kinds * Copies>;

    Pile as_pile() const {
        Pile pile;
        for (Bits level : with_copies)
            for (int card : each(level)) pile.push(card);
        return pile;
    }

    bool operator==(const Cards&) const = default;

private:
    std::array<Bits, Copies> with_copies{};
    std::array<std::uint8_t, Kinds> counts{};
    int total = 0;
};

// The place of a name in a list of names.
template <std::size_t Count>
int number_of(std::string_view name, const std::array<const char*, Count>& names) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) throw std::invalid_argument("Unknown here: " + std::string(name));
    return static_cast<int>(found - names.begin());
}

// A seat's place once the game is over, from 1. Ties are shared.
int rank_of(const auto& game, int seat) {
    int rank = 1;
    for (int other = 0; other < game.players; ++other) rank += game.merit(other) > game.merit(seat);
    return rank;
}
