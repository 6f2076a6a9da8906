// The master of a game with hidden cards: its networks, and play-outs in guessed deals.
//
// Every move that the player network thinks worth a look meets the same guesses and the same luck.
// In a play-out each seat moves as that network would, knowing only its own cards, and the judge
// says where it has led. The worse half of the moves is dropped after each round of guesses.

#pragma once

#include "beliefs.hpp"
#include "master/knowledge.hpp"

class Search {
public:
    struct Candidate {
        Move move;
        int score;               // the player network's
        std::int64_t total = 0;  // of its prospects, in all the guesses so far
    };

    Search(const Knowledge& known, const Manner& manner, Random& random)
        : manner(manner), random(random), now(known.guess), beliefs(known, manner) {}

    // The likeliest moves, the favourite first.
    std::vector<Candidate> candidates() const {
        const Opinion opinion(now);
        std::vector<Candidate> found;
        for (int index = 0; index < opinion.moves.size(); ++index)
            if (opinion.scores[index] > -UNLIKELY)
                found.push_back({opinion.moves[index], opinion.scores[index]});
        keep_best(found, MOST_CANDIDATES);
        return found;
    }

    Move best(int budget) {
        std::vector<Candidate> left = candidates();
        const int rounds = std::bit_width(left.size() - 1), begun = spent();
        for (int round = 1; round <= rounds; ++round) {
            while (spent() - begun < budget / rounds * round) {
                const Trial trial = next_trial();
                for (Candidate& candidate : left)
                    candidate.total += play_out(trial, candidate.move);
            }
            keep_best(left, (left.size() + 1) / 2);
        }
        return left[0].move;
    }

    // On new guesses, since those that chose the best move flatter it.
    Weighing compare(Move best, Move played, int budget) {
        // A guess is like the one before it, so the error is taken between batches of them.
        std::int64_t after_best = 0, after_played = 0, squares = 0;
        const int begun = spent();
        for (int batch = 1; batch <= BATCHES; ++batch) {
            std::int64_t with_best = 0, with_played = 0, trials = 0;
            do {
                const Trial trial = next_trial();
                const int reached = play_out(trial, best);
                with_best += reached, ++trials;
                with_played += played == best ? reached : play_out(trial, played);
            } while (spent() - begun < budget / BATCHES * batch);
            with_best /= trials, with_played /= trials;
            after_best += with_best, after_played += with_played;
            squares += (with_best - with_played) * (with_best - with_played);
        }
        const std::int64_t gap = after_best - after_played;
        const int error = root((squares - gap * gap / BATCHES) / (BATCHES * (BATCHES - 1)));
        if (gap < 0) best = played, after_best = after_played;
        return {text(best), int(after_best / BATCHES), int(after_played / BATCHES), error};
    }

private:
    static constexpr int MOST_CANDIDATES = 8, UNLIKELY = 10 * ONE, BATCHES = 16;

    struct Trial {
        Position guess;
        Styles styles;
        Random luck;
    };

    const Manner& manner;
    Random& random;
    const Position now;
    Beliefs beliefs;
    int steps = 0;

    int spent() const { return steps + beliefs.steps; }

    static int root(std::int64_t square) {
        int found = 0;
        while (std::int64_t{found} * found < square) ++found;
        return found;
    }

    // The network's opinion counts for a few play-outs, and so settles what they leave in doubt.
    void keep_best(std::vector<Candidate>& moves, std::size_t most) const {
        const auto worth = [&](const Candidate& candidate) {
            return candidate.total +
                   std::int64_t{manner.habit} * candidate.score * ALL_PAIRINGS / ONE / 100;
        };
        std::stable_sort(moves.begin(), moves.end(), [&](const auto& one, const auto& other) {
            return worth(one) > worth(other);
        });
        if (moves.size() > most) moves.erase(moves.begin() + most, moves.end());
    }

    Trial next_trial() {
        Position guess = beliefs.next(random);
        // Those who chose before us, in secret, choose again with the cards that we guess they
        // have.
        guess.unseal();
        while (guess.game.actor != now.game.actor) move_in(guess, beliefs.styles, random);
        steps += 6;
        return {guess, beliefs.styles, Random(random.below(1 << 30))};
    }

    void move_in(Position& position, const Styles& styles, Random& luck) {
        if (const Style style = styles[position.game.actor]) {
            steps += 2;
            return position.apply(style(position.game, luck));
        }
        const Opinion opinion(position);
        position.apply(opinion.pick(luck, manner.boldness));
        steps += opinion.cost();
    }

    int play_out(Trial trial, Move move) {
        Position& position = trial.guess;
        position.apply(move);
        for (int made = 0; made < manner.depth && position.game.actor >= 0; ++made)
            move_in(position, trial.styles, trial.luck);
        steps += 4 * position.game.players;
        return prospects(position, now.game.actor, trial.styles);
    }
};

inline std::string choose_in(const Manner& manner, const Json& view, Random& random, int steps) {
    const Knowledge known = read_knowledge(view, random);
    if (steps == 0) return text(Opinion(known.guess).pick(random, manner.expert_boldness));
    return text(Search(known, manner, random).best(steps));
}

// It takes every rival for a master, or all the seats would expect to win.
inline Weighing weigh_in(Manner manner, const Json& view, const std::string& played, Random& random,
                         int steps) {
    const Knowledge known = read_knowledge(view, random);
    const Move move = move_named(known.guess.game, played);
    manner.reads_styles = false;
    Search search(known, manner, random);
    const Move best = search.best(steps / 2);
    return search.compare(best, move, best == move ? steps / 4 : steps);
}
