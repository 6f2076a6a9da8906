// Teaches both networks by self-play, from nothing, and prints master/weights.hpp.
//
// A position's target blends the scores of the positions that followed it, and at last the result:
// TD(lambda). In a duel a score is the search's, so the network learns to foresee what that finds.

#include <cstdio>
#include <ctime>
#include <iostream>

#include "learner.hpp"
#include "master/deepening.hpp"

struct Stage {
    int players;  // 4 stands for three and four in turn
    int games, steps;
    float rate, lambda;
};

constexpr Stage STAGES[] = {
    {2, 10'000, 0, 0.002, 0.8},     {2, 30'000, 0, 0.001, 0.7},    {2, 50'000, 400, 0.0006, 0.7},
    {2, 6'000, 1'500, 0.0003, 0.7}, {2, 6'000, 400, 0.00005, 0.7}, {4, 4'000, 0, 0.002, 0.8},
    {4, 6'000, 0, 0.0007, 0.8},     {4, 4'000, 0, 0.0002, 0.8},
};
constexpr int ROUNDS = 20, REPEATS = 4, SLIPS_IN_100 = 8;

struct Moment {
    Position position;
    std::array<float, MOST_PLAYERS> prospects;
    bool slipped;  // so what follows says nothing of it
};

class School {
public:
    Random random{1};
    Learner<DuelNetwork> duel{random};
    Learner<CrowdNetwork> crowd{random};

    void run(const Stage& stage) {
        double errors[2] = {};
        for (int round = 0; round < ROUNDS; ++round) {
            for (int game = 0; game < stage.games / ROUNDS; ++game)
                play(stage, stage.players == 2 ? 2 : 3 + game % 2);
            errors[0] = duel.study(REPEATS, stage.rate, random);
            errors[1] = crowd.study(REPEATS, stage.rate, random);
        }
        std::fprintf(stderr, "%d steps: %zu and %zu examples, errors %.4f and %.4f, %ld s\n",
                     stage.steps, duel.seen, crowd.seen, errors[0], errors[1],
                     std::clock() / CLOCKS_PER_SEC);
    }

private:
    const Judge judge{*duel.rounded, *crowd.rounded};

    void play(const Stage& stage, int players) {
        Game game(players);
        game.deal(random);
        // Other bots spend their coins at other rates.
        if (random.below(3) == 0)
            for (int seat = 0; seat < players; ++seat) game.seats[seat].coins = random.below(9);
        const Board board(game);
        std::vector<Moment> moments;
        Position position(game);
        while (!position.is_over()) position = take_turn(board, position, stage.steps, moments);
        learn_from(board, moments, position, stage);
    }

    Position take_turn(const Board& board, const Position& position, int steps,
                       std::vector<Moment>& moments) {
        std::vector<Option> options;
        Turns(board, position, Breadth::All).any([&](Turn, const Position& next) {
            options.push_back({{}, next});
            return false;
        });
        Search search(judge, board, position.standing, position.mover, steps);
        const Verdict verdict = deepen(search, options, steps, random);
        Moment moment{position, {}, random.below(100) < SLIPS_IN_100};
        const bool is_duel = std::popcount(position.standing) == 2;
        for (int seat : each(position.standing)) {
            const int score = verdict.scores.back();
            const int prospects = is_duel
                                      ? search.prospects(seat == position.mover ? score : -score)
                                      : judge.prospects(board, verdict.best.then, seat);
            moment.prospects[seat] = 1.0f * prospects / ALL_PAIRINGS;
        }
        moments.push_back(moment);
        return moment.slipped ? random.pick(options).then : verdict.best.then;
    }

    void learn_from(const Board& board, const std::vector<Moment>& moments, Position next,
                    const Stage& stage) {
        std::array<float, MOST_PLAYERS> targets{};
        for (int index = std::ssize(moments) - 1; index >= 0; --index) {
            const auto& [position, prospects, slipped] = moments[index];
            const int rivals = std::popcount(position.standing) - 1;
            for (int seat : each(position.standing)) {
                float& target = targets[seat];
                if (next.is_over() || !has(next.standing, seat))
                    target = 1.0f * judge.prospects(board, next, seat) / ALL_PAIRINGS;
                target = std::lerp(prospects[seat], target, slipped ? 0 : stage.lambda);
                const float chance = 1 - (1 - target) * (board.players - 1) / rivals;
                if (rivals > 1) crowd.remember(board, position, seat, chance);
                else if (seat == position.mover && stage.players == 2)
                    duel.remember(board, position, seat, chance);
            }
            next = position;
        }
    }
};

int main() {
    School school;
    for (const Stage& stage : STAGES) school.run(stage);
    std::cout << "// Made by training/snowman_meltdown/train.cpp.\n\n"
                 "#pragma once\n\n#include \"judge.hpp\"\n";
    school.duel.write(std::cout, "DuelNetwork DUEL");
    school.crowd.write(std::cout, "CrowdNetwork CROWD");
}
