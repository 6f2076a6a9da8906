Game blurred(Game game, int viewer) {
    for (int seat = 0; seat < game.players; ++seat) {
        if (seat == viewer) continue;
        Hand same_size;
        for (int wild : {WILD, WILD + 1}) same_size.add(wild, game.hands[seat].count(wild));
        for (int card = 0; same_size.size() < game.hands[seat].size(); ++card) same_size.add(card);
        game.hands[seat] = same_size;
    }
    game.choices = {};
    return game;
}

bool is_possible(const Game& guess, const Json& view) {
    for (int card = 0; card < WILD; ++card) {
        int copies = 0;
        for (const Json& gone : view["gone"].items) copies += gone.text == CARDS[card];
        for (int seat = 0; seat < guess.players; ++seat) {
            int known = 0;
            for (const Json& held : view["known"][seat].items) known += held.text == CARDS[card];
            if (guess.hands[seat].count(card) < known) return false;
            copies += guess.hands[seat].count(card);
        }
        if (copies > DECK.count(card)) return false;
    }
    for (int seat = 0; seat < guess.players && !view["opener"].is_null(); ++seat)
        if (guess.hands[seat].count(RED_THREE) && seat != view["opener"].integer()) return false;
    return true;
}
