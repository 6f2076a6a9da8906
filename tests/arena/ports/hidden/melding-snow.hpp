Game blurred(Game game, int viewer) {
    for (int seat = 0; seat < game.players; ++seat) {
        if (seat == viewer) continue;
        const int size = game.hands[seat].size();
        game.hands[seat] = {};
        for (int rank = 0; rank < size; ++rank) game.hands[seat].add(rank);
    }
    game.gift_points[0] = game.gift_points[1] = 0;
    game.spaces_chosen = {};
    return game;
}

bool is_possible(const Game& guess, const Json& view) {
    int points = guess.gift_points[0] + guess.gift_points[1];
    for (int rank = 0; rank < 13; ++rank) {
        int copies = 0;
        for (const Hand& hand : guess.hands) copies += hand.count(rank);
        for (const Json& card : view["trick"].items) copies += card.text == RANKS[rank];
        for (const Json& taken : view["taken"].items)
            for (const Json& card : taken.items) copies += card.text == RANKS[rank];
        if (copies > deck(guess.players).count(rank)) return false;
        points += copies * POINTS[rank];
    }
    for (int seat = 0; guess.phase == Phase::Write && seat < guess.actor; ++seat)
        if (guess.columns[seat][guess.spaces_chosen[seat]] != BLANK) return false;
    return guess.players == 2 ? points <= 24 : guess.players == 3 || points == 24;
}
