// A bot for {{title}}. RULES.md has the rules, the moves and every field of the view.
// rules.hpp has the same rules as code, so that you can look ahead.

#include <iostream>
#include <string>
#include <vector>

#include "port.hpp"
#include "rules.hpp"

// From bot.toml. A parameter may differ from game to game, as it does under `snowpit tune`.
int most_guesses = 10;

int worth(Game game, Move move, Random& random) {
    // A first idea, for you to better: play on at random until the next deal, and see who leads.
    const int me = game.actor;
    game.apply(move);
    while (game.actor >= 0) game.apply(random.pick(game.legal()));
    int lead = 0;
    for (int seat = 0; seat < game.players; ++seat) lead += game.score(me) - game.score(seat);
    return lead;
}

// Return one of turn["legal"]. turn["view"] is all that your seat knows, as in
//     turn["view"]["seat"].integer()
// and turn["time_ms"] is the CPU time that you have left in this game. std::cerr is your log.
std::string choose(const Json& turn, Random& random) {
    // Try every move in several guesses at the hidden cards, and take the best in all.
    const Guesser guesser(turn["view"]);
    const Moves moves = guesser.guess(random).legal();
    const int guesses = turn["time_ms"].integer() > 100 ? most_guesses : 1;
    std::vector<int> worths(moves.size());
    for (int tried = 0; tried < guesses; ++tried) {
        const Game game = guesser.guess(random);
        for (int i = 0; i < moves.size(); ++i) worths[i] += worth(game, moves[i], random);
    }
    return text(moves[std::max_element(worths.begin(), worths.end()) - worths.begin()]);
}

// One message a line. A process plays many games, and only a turn is answered.
int main() {
    std::ios::sync_with_stdio(false);
    Random random;
    Port port;
    for (std::string line; std::getline(std::cin, line);) {
        const Json message = Json::parse(line);
        if (message["type"].text == "start") {
            // With the referee's seed, the same seed gives the same games.
            random = Random(message["bot_seed"].integer());
            const Json& given = message["parameters"]["most_guesses"];
            if (!given.is_null()) most_guesses = given.integer();
        } else if (message["type"].text == "turn") {
            const std::string move = Json::quote(choose(message, random));
            // std::endl flushes the line, or the referee would never see it.
            std::cout << "{\"id\":" << message["id"].integer() << ",\"move\":" << move << "}"
                      << std::endl;
        } else {
            port.answer(message, std::cout);
        }
    }
}
