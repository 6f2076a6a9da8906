// Follows games on its standard input, and scores each manner's moves. training/manners.py runs it.
//
//     manners STEPS [NAME=VALUE,...]...

#include <cmath>
#include <ctime>
#include <iostream>
#include <map>
#include <sstream>

#include "master.cpp"

struct Entry {
    std::string name;
    Manner manner;
    int steps;
    std::vector<double> gains{};  // by game
    std::clock_t spent = 0;
};

Entry entry_named(const std::string& changes, int steps) {
    Entry entry{changes, MANNER, steps};
    Manner& manner = entry.manner;
    const std::map<std::string, int*> fields{
        {"steps", &entry.steps},
        {"depth", &manner.depth},
        {"habit", &manner.habit},
        {"swaps", &manner.swaps},
        {"trust", &manner.trust},
        {"boldness", &manner.boldness},
        {"rivals_boldness", &manner.rivals_boldness},
    };
    std::istringstream words(changes);
    for (std::string name, value;
         std::getline(words, name, '=') && std::getline(words, value, ',');)
        *fields.at(name) = std::stoi(value);
    return entry;
}

// With the hands as they really are. Every move meets the same luck.
double true_worth(const Position& truth, const Position::Pile& elsewhere, Move move) {
    constexpr int PLAY_OUTS = 48, DEPTH = 60;
    double total = 0;
    for (int seed = 0; seed < PLAY_OUTS; ++seed) {
        Random luck(seed);
        Position position = truth;
        position.hide(luck.shuffled(elsewhere));
        position.apply(move);
        for (int made = 0; made < DEPTH && position.game.actor >= 0; ++made)
            position.apply(Opinion(position).pick(luck, 2 * ONE));
        total += prospects(position, truth.game.actor);
    }
    return total / PLAY_OUTS / ALL_PAIRINGS;
}

Position::Pile in_no_hand(const Knowledge& known, const Game& truth) {
    std::map<int, int> copies;
    for (int card : known.elsewhere) ++copies[card];
    for (int seat = 0; seat < truth.players; ++seat) {
        for (int card : known.guess.game.hands[seat].as_pile()) ++copies[card];
        for (int card : truth.hands[seat].as_pile()) --copies[card];
    }
    Position::Pile pile;
    for (auto [card, left] : copies)
        while (left-- > 0) pile.push(card);
    return pile;
}

void score_moves(const Game& game, const Json& view, std::vector<Entry>& entries, Random& random) {
    const Knowledge known = read_knowledge(view, random);
    Position truth = known.guess;
    truth.game = game;
    const Position::Pile elsewhere = in_no_hand(known, game);

    std::map<std::string, double> worths;
    const auto worth = [&](Move move) {
        if (!worths.contains(text(move))) worths[text(move)] = true_worth(truth, elsewhere, move);
        return worths[text(move)];
    };
    const Move favourite = Search(known, MANNER, random).candidates()[0].move;
    for (Entry& entry : entries) {
        Random same = random;
        const std::clock_t start = std::clock();
        const Move move = Search(known, entry.manner, same).best(entry.steps);
        entry.spent += std::clock() - start;
        if (move != favourite) entry.gains.back() += worth(move) - worth(favourite);
    }
}

void report(const Entry& entry, const Entry& own) {
    const double games = entry.gains.size();
    double total = 0, gap = 0, squares = 0;
    for (int game = 0; game < games; ++game) {
        const double more = entry.gains[game] - (&entry == &own ? 0 : own.gains[game]);
        total += entry.gains[game], gap += more, squares += more * more;
    }
    const double margin = 1.96 * std::sqrt((squares - gap * gap / games) / games / (games - 1));
    std::printf("%-36s gains %.3f (%+.3f ± %.3f), %.0f ms a game\n", entry.name.c_str(),
                total / games, gap / games, margin, 1000. * entry.spent / CLOCKS_PER_SEC / games);
}

int main(int count, char** arguments) {
    const int steps = std::stoi(arguments[1]);
    std::vector<Entry> entries{{"its own", MANNER, steps}};
    for (int at = 2; at < count; ++at) entries.push_back(entry_named(arguments[at], steps));

    Random random;
    Game game(MOST_PLAYERS);
    for (std::string line; std::getline(std::cin, line);) {
        const Json step = Json::parse(line);
        if (!step["players"].is_null()) {
            game = Game(step["players"].integer());
            for (Entry& entry : entries) entry.gains.push_back(0);
        } else if (!step["chance"].is_null()) {
            game.deal(step["chance"]);
        } else {
            if (!step["view"].is_null()) score_moves(game, step["view"], entries, random);
            game.apply(move_named(game, step["move"].text));
        }
    }
    for (const Entry& entry : entries) report(entry, entries[0]);
}
