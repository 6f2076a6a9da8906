// Plain ways to play Snowball Fight. styles.hpp says what they are for. A master that has met only
// itself gains nothing on these, since a seat's fate lies in whom the others aim at.

#pragma once

inline Move at_random(const Game& game, Random& random) { return random.pick(game.legal()); }

// Builds what it can. It aims at the weakest, but at the strongest once it leads by so much.
template <int SafeLead>
Move by_rule(const Game& game, Random& random) {
    constexpr std::array PREFERENCE{3, 2, 1, 0, 4, 5};  // by card
    const Moves legal = random.shuffled(game.legal());
    const Move* weakest = std::ranges::min_element(legal, {}, [&](Move move) {
        return std::pair(PREFERENCE[move.card], move.target < 0 ? 0 : life(game, move.target));
    });
    if (weakest->target < 0 || life(game, game.actor) < life(game, weakest->target) + SafeLead)
        return *weakest;
    return *std::ranges::max_element(legal, {}, [&](Move move) {
        return move.card == weakest->card ? life(game, move.target) : -1;
    });
}

constexpr std::array<Style, 8> STYLES{by_rule<2>,  by_rule<2>, by_rule<2>, by_rule<2>,
                                      by_rule<99>, at_random,  nullptr,    nullptr};
