// Plain ways to play Avalanche. styles.hpp says what they are for.

#pragma once

// Plays its best set, or if that would fall, a card that it has few of.
inline Move bluntly(const Game& game, Random&) {
    const Hand& hand = game.hands[game.actor];
    if (const Move best = best_set(hand);
        best >= game.last || (best.size == game.last.size && best.size > 1))
        return best;
    const Bits alone = hand.kinds() & ~hand.kinds(2);
    return {1, std::uint8_t(lowest(alone ? alone : hand.kinds()))};
}

// Leads anything, or draws, and keeps an avalanche going with any set that will.
inline Move loosely(const Game& game, Random& random) {
    for (Move move : random.shuffled(game.legal()))
        if (move >= game.last) return move;
    return bluntly(game, random);
}

constexpr std::array<Style, 6> STYLES{bluntly, loosely, loosely, nullptr, nullptr, nullptr};
