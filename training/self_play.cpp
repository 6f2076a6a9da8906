// Teaches a game's two networks by self-play, and prints their weights. training/learn.py runs it.
//
//     self_play GAMES SEED DEFAULT_PLAYERS FEWEST_PLAYERS
//
// It is an actor-critic method. The player is nudged towards the moves after which the judge's
// opinion of its seat rose, and the judge towards what it came to think later in the game.

#include <cstdio>
#include <cstdlib>
#include <span>

#include "learner.hpp"
#include "styles.hpp"
#ifdef GO_ON
#include "master/weights.hpp"
#endif

constexpr float PATIENCE = 0.88;  // how much of each later surprise a move answers for: lambda
constexpr int MOVES_IN_A_BATCH = 4000;

using Player = Learner<PLAYER_WIDTH>;
using Judge = Learner<JUDGE_WIDTH>;
using BySeat = std::array<float, MOST_PLAYERS>;

// A position in which somebody had a choice, or a deal was due.
struct Moment {
    int actor, stage;
    std::array<Facts, MOST_PLAYERS> facts;
    std::array<Judge::Sums, MOST_PLAYERS> judged;
    BySeat ratings, prospects;
    int first_option, options, chosen;
};

struct Option {
    Facts facts;
    Player::Sums sums;
    float score, chance;
};

inline float logistic(float x) { return 1 / (1 + std::exp(-x)); }

class School {
public:
    Player player;
    Judge judge;
    Weights log_sharpness{(STAGES + 7) / 8};
    float curiosity = 0;  // the reward for keeping an open mind, beside an advantage of usual size
    double moves = 0, doubt = 0, squared_advantage = 0;

    School(int facts, int facts_with_moves, Random& random)
        : player(facts_with_moves, random), judge(facts + 1, random), random(random) {}

    void play_and_learn(int players) {
        moments.clear(), options.clear();
        for (Style& style : styles) style = random.pick(STYLES);
        styles[random.below(players)] = nullptr;
        Position position(players);
        while (position.game.actor != OVER) {
            if (position.game.actor == CHANCE) {
                look_at(position);
                position.deal(random);
            } else if (const Moves legal = position.game.legal(); legal.size() == 1) {
                position.apply(legal[0]);
            } else if (const Style style = styles[position.game.actor]) {
                position.apply(style(position.game, random));
            } else {
                position.apply(legal[choose(position, legal, look_at(position))]);
            }
        }
        learn_from(position.game);
    }

    void update(float rate) {
        player.weights.update(rate), judge.weights.update(rate), log_sharpness.update(rate);
    }

private:
    Random& random;
    Styles styles;
    std::vector<Moment> moments;
    std::vector<Option> options;
    float usual_square = 0.002;  // of an advantage

    float sharpness(int stage) const { return std::exp(log_sharpness.value(stage)); }

    float beats(const Moment& moment, int seat, int rival) const {
        return logistic(sharpness(moment.stage) * (moment.ratings[seat] - moment.ratings[rival]));
    }

    Moment& look_at(const Position& position) {
        const int players = position.game.players;
        Moment& moment = moments.emplace_back();
        moment.actor = position.game.actor, moment.stage = stage(position);
        for (int seat = 0; seat < players; ++seat) {
            moment.facts[seat] = describe_to_judge(position, seat, styles);
            moment.judged[seat] = judge.add({}, moment.facts[seat]);
            moment.ratings[seat] =
                points(position, seat) / 256.f + judge.output(moment.judged[seat]);
        }
        for (int seat = 0; seat < players; ++seat)
            for (int rival = 0; rival < seat; ++rival) {
                const float chance = beats(moment, seat, rival);
                moment.prospects[seat] += chance / (players - 1);
                moment.prospects[rival] += (1 - chance) / (players - 1);
            }
        return moment;
    }

    int choose(const Position& position, const Moves& legal, Moment& moment) {
        const Facts& known = moment.facts[moment.actor];
        const int first_of_move = known.end - 1;  // less the judge's own fact
        const Player::Sums shared = player.add({}, known);
        moment.first_option = options.size(), moment.options = legal.size();
        float top = -1e9, total = 0;
        for (Move move : legal) {
            const Facts facts = describe(position, move, first_of_move);
            const Player::Sums sums = player.add(shared, facts);
            options.push_back({facts, sums, player.output(sums), 0});
            top = std::max(top, options.back().score);
        }
        for (Option& option : options_in(moment)) total += std::exp(option.score -= top);
        const float log_total = std::log(total);
        for (Option& option : options_in(moment))
            option.chance = std::exp(option.score -= log_total);

        float ticket = random.below(1 << 24) / float(1 << 24);
        int index = 0;
        while (index + 1 < legal.size() && (ticket -= options_in(moment)[index].chance) >= 0)
            ++index;
        return moment.chosen = index;
    }

    std::span<Option> options_in(const Moment& moment) {
        return std::span(options).subspan(moment.first_option, moment.options);
    }

    void learn_from(const Game& game) {
        BySeat outcome{};
        for (int seat = 0; seat < game.players; ++seat)
            for (int rival = 0; rival < game.players; ++rival) {
                const auto mine = game.merit(seat), theirs = game.merit(rival);
                if (rival != seat)
                    outcome[seat] +=
                        ((mine > theirs) + (mine >= theirs)) / 2.f / (game.players - 1);
            }
        for (auto moment = moments.rbegin(); moment != moments.rend(); ++moment) {
            // One position is much like the next, so the judge need not study them all.
            if (moment->actor == CHANCE || random.below(2))
                teach_judge(*moment, outcome, game.players);
            if (moment->actor >= 0)
                teach_player(*moment, outcome[moment->actor] - moment->prospects[moment->actor]);
            // What follows a deal is luck, as far as the moves before it go.
            const float later = moment->actor == CHANCE ? 0 : PATIENCE;
            for (int seat = 0; seat < game.players; ++seat)
                outcome[seat] = later * outcome[seat] + (1 - later) * moment->prospects[seat];
        }
    }

    void teach_judge(const Moment& moment, const BySeat& outcome, int players) {
        float mean = 0;
        for (int seat = 0; seat < players; ++seat) mean += moment.ratings[seat] / players;
        for (int seat = 0; seat < players; ++seat) {
            const float pull = sharpness(moment.stage) * (outcome[seat] - moment.prospects[seat]);
            judge.credit(moment.facts[seat], judge.pull_output(moment.judged[seat], pull));
            log_sharpness.pull(moment.stage, pull * (moment.ratings[seat] - mean));
        }
    }

    void teach_player(const Moment& moment, float advantage) {
        usual_square += (advantage * advantage - usual_square) * 1e-5f;
        float entropy = 0;
        for (const Option& option : options_in(moment)) entropy -= option.chance * option.score;
        ++moves, doubt += entropy, squared_advantage += advantage * advantage;
        advantage /= std::sqrt(usual_square);

        Player::Sums shared{};
        for (int index = 0; const Option& option : options_in(moment)) {
            const float pull = advantage * ((index++ == moment.chosen) - option.chance) -
                               curiosity * option.chance * (option.score + entropy);
            if (std::abs(pull) < 1e-4f) continue;
            const Player::Sums pulls = player.pull_output(option.sums, pull);
            player.credit(option.facts, pulls);
            for (int at = 0; at < Player::EIGHTS; ++at) shared[at] += pulls[at];
        }
        player.credit(moment.facts[moment.actor], shared);
    }
};

void print_weights(const School& school) {
    std::printf("// Made by training/learn.py.\n\n#pragma once\n\n#include <cstdint>\n\n");
    std::printf("inline constexpr int SHARPNESS[]{");
    for (int stage = 0; stage < STAGES; ++stage)
        std::printf("%ld,", std::lround(256 * std::exp(school.log_sharpness.value(stage))));
    std::printf("};\n");
    school.player.print("PLAYER_WEIGHTS");
    school.judge.print("JUDGE_WEIGHTS");
}

int main(int, char** arguments) {
    const long games = std::atol(arguments[1]);
    Random random(std::atoi(arguments[2]));
    const int usual_table = std::atoi(arguments[3]), fewest = std::atoi(arguments[4]);

    Position sample(usual_table);
    sample.deal(random);
    const int facts = describe(sample, 0).end;
    School school(facts, describe(sample, sample.game.legal()[0], facts).end, random);

    float left_at_first =
        1;  // of the course: it learns more slowly, and tries less, as that runs out
#ifdef GO_ON
    school.player.load(PLAYER_WEIGHTS), school.judge.load(JUDGE_WEIGHTS);
    for (int stage = 0; stage < STAGES; ++stage)
        school.log_sharpness.set(stage, std::log(SHARPNESS[stage] / 256.f));
    left_at_first = 0.6;
#endif

    double learned_from = 0;
    for (long game = 1; game <= games; ++game) {
        const float left = left_at_first * (1 - float(game) / games);
        school.curiosity = 0.015f + 0.06f * left * left;
        const bool usual = random.below(3) > 0;
        school.play_and_learn(usual ? usual_table
                                    : fewest + random.below(MOST_PLAYERS - fewest + 1));
        if (school.moves - learned_from >= MOVES_IN_A_BATCH)
            school.update(0.003f * left + 0.00005f), learned_from = school.moves;
        if (game % (games / 10) == 0) {
            std::fprintf(stderr, "%ld games, %.0f moves: entropy %.2f, advantage %.4f\n", game,
                         school.moves, school.doubt / school.moves,
                         std::sqrt(school.squared_advantage / school.moves));
            school.moves = school.doubt = school.squared_advantage = learned_from = 0;
        }
    }
    print_weights(school);
}
