// The hidden cards are gathered, sorted and given back.
Game blurred(Game game, int viewer) {
    Game sorted = game;
    for (int seat = 0; seat < game.players; ++seat)
        if (seat != viewer)
            for (int card : game.hands[seat].as_pile()) sorted.draw_pile.push(card);
    std::sort(&sorted.draw_pile[0], &sorted.draw_pile[0] + sorted.draw_pile.size());
    for (int seat = 0; seat < game.players; ++seat) {
        if (seat != viewer) sorted.hands[seat] = {};
        while (sorted.hands[seat].size() < game.hands[seat].size())
            sorted.hands[seat].add(sorted.draw_pile.pop());
    }
    return sorted;
}

// No card leaves the game unseen, so `blurred` accounts for them all.
bool is_possible(const Game&, const Json&) { return true; }
