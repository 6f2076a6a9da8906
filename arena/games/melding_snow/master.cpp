// The master of Melding Snow. arena/house/native/search.hpp says how it thinks.

#include "search.hpp"

constexpr Manner MANNER{.depth = 200,
                        .habit = 60,
                        .boldness = 384,
                        .expert_boldness = 40,
                        .swaps = 4,
                        .trust = 70,
                        .rivals_boldness = 96};

std::string choose(const Json& view, Random& random, int steps) {
    return choose_in(MANNER, view, random, steps);
}

Weighing weigh(const Json& view, const std::string& played, Random& random, int steps) {
    return weigh_in(MANNER, view, played, random, steps);
}
