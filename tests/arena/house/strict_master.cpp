// A master as a program, for the sanitizers. For each view it prints its move, and the best move.

#include <iostream>

#include "master.cpp"

int main() {
    Random random;
    for (std::string line; std::getline(std::cin, line);) {
        const Json view = Json::parse(line);
        const std::string move = choose(view, random, 600);
        std::cout << move << "\n" << weigh(view, move, random, 200).best << "\n";
    }
}
