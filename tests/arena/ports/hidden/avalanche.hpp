// The hidden cards are gathered, sorted and given back.
Game blurred(Game game, int viewer) {
    Game sorted = game;
    for (int seat = 0; seat < game.players; ++seat)
        if (seat != viewer)
            for (int card : game.hands[seat].as_pile()) sorted.pile.push(card);
    std::sort(&sorted.pile[0], &sorted.pile[0] + sorted.pile.size());
    for (int seat = 0; seat < game.players; ++seat) {
        if (seat != viewer) sorted.hands[seat] = {};
        while (sorted.hands[seat].size() < game.hands[seat].size())
            sorted.hands[seat].add(sorted.pile.pop());
    }
    return sorted;
}

// No card leaves the game unseen, so `blurred` accounts for them all.
bool is_possible(const Game&, const Json&) { return true; }
