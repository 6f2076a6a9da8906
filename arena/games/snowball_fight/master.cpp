// The master of Snowball Fight. arena/house/native/search.hpp says how it thinks.

#include "search.hpp"

constexpr Manner MANNER{.depth = 12,
                        .habit = 100,
                        .boldness = 384,
                        .expert_boldness = 150,
                        .swaps = 0,
                        .trust = 0,
                        .rivals_boldness = 0};

std::string choose(const Json& view, Random& random, int steps) {
    return choose_in(MANNER, view, random, steps);
}

Weighing weigh(const Json& view, const std::string& played, Random& random, int steps) {
    return weigh_in(MANNER, view, played, random, steps);
}
