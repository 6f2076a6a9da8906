// Nothing is hidden from a seat. Before the deal, nobody knows the layout.
Game blurred(Game game, int viewer) {
    if (viewer != CHANCE) return game;
    std::sort(game.tiles.begin(), game.tiles.end());
    for (Player& player : game.seats) player.snowmen = {}, player.suit = 0;
    return game;
}

bool is_possible(const Game&, const Json&) { return true; }
