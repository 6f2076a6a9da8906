// A bot for {{title}}. RULES.md has the rules, the moves and every field of the view.

#include <algorithm>
#include <iostream>
#include <random>
#include <string>
#include <vector>

#include "json.hpp"

// From bot.toml. A parameter may differ from game to game, as it does under `snowpit tune`.
int enough_words = 30;

// Return one of turn["legal"]. turn["view"] is all that your seat knows, as in
//     turn["view"]["seat"].integer()
// and turn["time_ms"] is the CPU time that you have left in this game. std::cerr is your log.
std::string choose(const Json& turn, std::mt19937& random) {
    // A first idea, for you to better: the move with the most words plays the most cards.
    std::vector<std::string> longest;
    int most = 0;
    for (const Json& move : turn["legal"].items) {
        const int spaces = std::count(move.text.begin(), move.text.end(), ' ');
        const int words = std::min(spaces + 1, enough_words);
        if (words > most) most = words, longest.clear();
        if (words == most) longest.push_back(move.text);
    }
    return longest[random() % longest.size()];
}

// One message a line. A process plays many games, and only a turn is answered.
int main() {
    std::ios::sync_with_stdio(false);
    std::mt19937 random;
    for (std::string line; std::getline(std::cin, line);) {
        const Json message = Json::parse(line);
        if (message["type"].text == "start") {
            // With the referee's seed, the same seed gives the same games.
            random.seed(message["bot_seed"].integer());
            const Json& given = message["parameters"]["enough_words"];
            if (!given.is_null()) enough_words = given.integer();
        } else if (message["type"].text == "turn") {
            const std::string move = Json::quote(choose(message, random));
            // std::endl flushes the line, or the referee would never see it.
            std::cout << "{\"id\":" << message["id"].integer() << ",\"move\":" << move << "}"
                      << std::endl;
        }
    }
}
