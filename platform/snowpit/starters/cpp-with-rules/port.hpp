// Answers `snowpit check-port`, which holds rules.hpp to the referee's rules. Run it after any
// change to them. A match never sends these messages.

#pragma once

#include <optional>
#include <ostream>

#include "rules.hpp"

class Port {
public:
    // Marked cold, so that each build spends less time on optimising it.
    [[gnu::cold]] void answer(const Json& message, std::ostream& out) {
        const std::string& type = message["type"].text;
        if (type == "port-view")
            return describe(message, Guesser(message["view"]).guess(random), out);
        if (type == "port-start")
            game.emplace(message["players"].integer(), message["variant"].text);
        else if (type == "port-chance") game->deal(message["record"]);
        else if (type == "port-move") game->apply(move_named(message["move"].text));
        else return;
        describe(message, *game, out);
    }

    std::optional<Game> game;

private:
    Random random;

    [[gnu::cold]] Move move_named(const std::string& name) const {
        for (Move move : game->legal())
            if (text(move) == name) return move;
        throw std::invalid_argument("Not legal here: " + name);
    }

    [[gnu::cold]] static void describe(const Json& message, const Game& game, std::ostream& out) {
        const Moves legal = game.actor >= 0 ? game.legal() : Moves();
        const auto list = [&](const char* name, int count, auto item) {
            out << ",\"" << name << "\":[";
            for (int index = 0; index < count; ++index) out << (index ? "," : "") << item(index);
            out << "]";
        };
        out << "{\"id\":" << message["id"].integer() << ",\"actor\":" << game.actor;
        list("legal", legal.size(), [&](int index) { return Json::quote(text(legal[index])); });
        list("scores", game.players, [&](int seat) { return game.score(seat); });
        list("ranks", game.players, [&](int seat) { return rank_of(game, seat); });
        out << "}" << std::endl;
    }
};
