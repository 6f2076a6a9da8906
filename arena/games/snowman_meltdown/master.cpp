// Alpha-beta, with positions judged by networks that have learned by self-play.

#include "master/weighing.hpp"
#include "master/weights.hpp"

constexpr Judge JUDGE{DUEL, CROWD};

std::string choose(const Json& view, Random& random, int steps) {
    return text(best_move(JUDGE, Guesser(view).guess(random), random, steps));
}

Weighing weigh(const Json& view, const std::string& played, Random& random, int steps) {
    const Game game = Guesser(view).guess(random);
    for (Move move : game.legal())
        if (text(move) == played) return weigh_move(JUDGE, game, move, random, steps);
    throw std::invalid_argument("Not legal here: " + played);
}
