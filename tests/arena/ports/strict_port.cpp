// A port that also holds its own guesses and random deals to the game that it is following.
// hidden.hpp says, for one game, what a seat cannot see.

#include <cassert>
#include <iostream>

#include "port.hpp"

#include "hidden.hpp"

int main() {
    Port port;
    Random random;
    for (std::string line; std::getline(std::cin, line);) {
        const Json message = Json::parse(line);
        const std::optional<Game> before = port.game;
        if (message["type"].text == "port-view") {
            const Game guess = Guesser(message["view"]).guess(random);
            assert(blurred(guess, guess.actor) == blurred(*before, before->actor));
            assert(is_possible(guess, message["view"]));
        }
        port.answer(message, std::cout);
        if (message["type"].text == "port-chance") {
            Game dealt = *before;
            dealt.deal(random);
            assert(blurred(dealt, CHANCE) == blurred(*port.game, CHANCE));
        }
    }
}
