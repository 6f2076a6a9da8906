// Plays the master against itself on another budget, on duplicate deals:
//
//     match PLAYERS DEALS STEPS RIVALS_STEPS
//
// Between two equals it also fits TRUST, of master/weighing.hpp, to how the games ended.

#include <cmath>
#include <cstdio>

#include "master/deepening.hpp"
#include "master/weights.hpp"

constexpr Judge JUDGE{DUEL, CROWD};

struct Forecast {
    int odds;
    bool won;
};

class Match {
public:
    Match(int steps, int rivals_steps) : steps(steps), rivals_steps(rivals_steps) {}

    // The share of its pairings that the hero won.
    double play(Game game, int hero) {
        std::vector<int> odds;
        while (game.actor != OVER) {
            const bool heros = game.actor == hero;
            if (heros && game.players == 2 && game.phase == Phase::Move)
                odds.push_back(odds_in(game));
            game.apply(best_move(JUDGE, game, random, heros ? steps : rivals_steps));
        }
        for (int each : odds) forecasts.push_back({each, rank_of(game, hero) == 1});
        double won = -0.5;  // its tie with itself
        for (int seat = 0; seat < game.players; ++seat)
            won += (game.merit(hero) > game.merit(seat)) +
                   0.5 * (game.merit(hero) == game.merit(seat));
        return won / (game.players - 1);
    }

    int fitted_trust() const {
        int best = 1;
        for (int trust = 2; trust <= 300; ++trust)
            if (squared_error(trust) < squared_error(best)) best = trust;
        return best;
    }

private:
    int steps, rivals_steps;
    Random random{1};
    std::vector<Forecast> forecasts;

    // Only a match between equals says what odds are worth.
    int odds_in(const Game& game) {
        if (steps != rivals_steps) return 0;
        const Board board(game);
        Search search(JUDGE, board, game.standing, game.actor, steps);
        return deepen(search, options_in(game, random), steps, random).scores.back();
    }

    double squared_error(int trust) const {
        double sum = 0;
        for (auto [odds, won] : forecasts)
            sum += std::pow(1.0 * prospects_at(odds * trust / 100) / ALL_PAIRINGS - won, 2);
        return sum;
    }
};

int main(int count, char** arguments) {
    if (count != 5) return std::fputs("Usage: match PLAYERS DEALS STEPS RIVALS_STEPS\n", stderr), 2;
    const int players = std::atoi(arguments[1]), deals = std::atoi(arguments[2]);
    const int steps = std::atoi(arguments[3]), rivals_steps = std::atoi(arguments[4]);
    Match match(steps, rivals_steps);
    Random dealer(2);
    double mean = 0, mean_square = 0;
    for (int deal = 0; deal < deals; ++deal) {
        Game game(players);
        game.deal(dealer);
        double share = 0;
        for (int hero = 0; hero < players; ++hero) share += match.play(game, hero) / players;
        mean += share / deals, mean_square += share * share / deals;
    }
    const double margin = 1.96 * std::sqrt((mean_square - mean * mean) / (deals - 1));
    std::printf("%.3f ± %.3f of pairings\n", mean, margin);
    if (players == 2 && steps == rivals_steps) std::printf("TRUST = %d\n", match.fitted_trust());
}
