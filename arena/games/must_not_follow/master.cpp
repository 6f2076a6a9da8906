// The master of Must Not Follow. arena/house/native/search.hpp says how it thinks.

#include "search.hpp"

constexpr Manner MANNER{.depth = 200,
                        .habit = 30,
                        .boldness = 384,
                        .expert_boldness = 42,
                        .swaps = 4,
                        .trust = 80,
                        .rivals_boldness = 192};

std::string choose(const Json& view, Random& random, int steps) {
    return choose_in(MANNER, view, random, steps);
}

Weighing weigh(const Json& view, const std::string& played, Random& random, int steps) {
    return weigh_in(MANNER, view, played, random, steps);
}
