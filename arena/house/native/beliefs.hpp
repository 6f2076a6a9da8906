// Guesses at the hidden cards, each about as often as it explains what the others have played.
//
// It is a Metropolis chain: swap two hidden cards, and keep the swap by how much likelier it makes
// their holders' moves. The player network says how likely, and is trusted only so far.

#pragma once

#include "network.hpp"

class Beliefs {
public:
    int steps = 0;  // spent so far

    Beliefs(Knowledge what_is_known, const Manner& manner)
        : known(std::move(what_is_known)), manner(manner) {
        const Game& game = known.guess.game;
        for (int seat = 0; seat < game.players; ++seat) {
            for (int card : without(game.hands[seat], known.certain[seat]).as_pile())
                hidden.push_back({seat, card});
            starts[seat + 1] = hidden.size();
        }
        held = hidden.size();
        for (int card : known.elsewhere) hidden.push_back({NOBODY, card});
    }

    Position next(Random& random) {
        if (known.clues.empty() || manner.swaps == 0) {
            shuffle(random);
        } else if (!begun) {
            begun = true;
            shuffle(random);
            for (int seat = 0; seat < known.guess.game.players; ++seat)
                surprises[seat] = surprise_with(seat);
            for (int swap = 0; swap < SETTLING; ++swap) try_a_swap(random);
        } else {
            for (int swap = 0; swap < manner.swaps; ++swap) try_a_swap(random);
        }
        Position position = known.guess;
        for (int seat = 0; seat < position.game.players; ++seat)
            position.game.hands[seat] = hand_of(seat);
        Position::Pile rest;
        for (std::size_t place = held; place < hidden.size(); ++place) rest.push(hidden[place].card);
        position.hide(random.shuffled(rest));
        return position;
    }

private:
    static constexpr int NOBODY = -1, SETTLING = 60;

    struct HiddenCard {
        int holder, card;
    };

    const Knowledge known;
    const Manner& manner;
    std::vector<HiddenCard> hidden;  // seat by seat, and then those in no hand
    std::array<int, MOST_PLAYERS + 1> starts{};
    int held;
    std::array<int, MOST_PLAYERS> surprises{};
    bool begun = false;

    void shuffle(Random& random) {
        for (int place = 0; place < held; ++place)
            std::swap(hidden[place].card, hidden[place + random.below(hidden.size() - place)].card);
    }

    void try_a_swap(Random& random) {
        if (held == 0) return;
        HiddenCard& one = hidden[random.below(held)];
        HiddenCard& other = hidden[random.below(hidden.size())];
        if (one.card == other.card) return;
        std::swap(one.card, other.card);
        auto after = surprises;
        after[one.holder] = surprise_with(one.holder);
        if (other.holder != NOBODY && other.holder != one.holder)
            after[other.holder] = surprise_with(other.holder);
        int worse = 0;
        for (int seat = 0; seat < MOST_PLAYERS; ++seat) worse += after[seat] - surprises[seat];
        if (worse <= 0 || random.below(CERTAIN) < decay(worse)) surprises = after;
        else std::swap(one.card, other.card);
    }

    // Its first hidden cards are taken to be those that it drew last.
    Hand hand_of(int seat, int but_the_last = 0) const {
        Hand hand = known.certain[seat];
        for (int place = starts[seat] + but_the_last; place < starts[seat + 1]; ++place)
            hand.add(hidden[place].card);
        return hand;
    }

    int surprise_with(int seat) {
        int total = 0;
        for (const Clue& clue : known.clues) {
            if (clue.before.game.actor != seat) continue;
            Position then = clue.before;
            then.game.hands[seat] = joined(hand_of(seat, clue.drawn_since), clue.shed_since);
            const Opinion opinion(then);
            const int by_whim = CERTAIN / opinion.moves.size();
            const int by_reason = opinion.chance_of(clue.move, manner.rivals_boldness);
            total += surprise_at((manner.trust * by_reason + (100 - manner.trust) * by_whim) / 100);
            steps += 1 + opinion.cost();
        }
        return total;
    }
};
