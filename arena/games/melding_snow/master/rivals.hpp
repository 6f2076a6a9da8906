// Plain ways to play Melding Snow. styles.hpp says what they are for.

#pragma once

// Leads a worthless single, and answers with the longest meld that it has.
inline Move bluntly(const Game& game, Random&) {
    return std::ranges::max(game.legal(), {}, [&](Move move) {
        if (move.verb == Verb::Gift) return std::array{2, 0, 1}[move.which];
        if (move.verb == Verb::Write)
            return -std::abs(40 * move.which - 3 * game.players * game.points[game.actor]);
        int worth = 0;
        for (int place = 0; place < move.size; ++place)
            worth += 256 + 16 * POINTS[move.card(place)];
        return (game.last == PASS ? -worth : worth) - move.which;
    });
}

// The same, but half of its melds are any that it has.
inline Move loosely(const Game& game, Random& random) {
    const bool whim = game.phase == Phase::Play && random.below(2);
    return whim ? random.pick(game.legal()) : bluntly(game, random);
}

constexpr std::array<Style, 6> STYLES{bluntly, loosely, loosely, nullptr, nullptr, nullptr};
