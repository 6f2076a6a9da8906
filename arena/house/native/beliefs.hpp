// Guesses at the hidden cards and the rivals' styles, each as often as it explains their moves.
//
// It is a Metropolis chain: swap two hidden cards, or change a style, and keep the change by how
// much likelier it makes those moves. No style is trusted to explain them all.

#pragma once

#include <utility>

#include "clues.hpp"
#include "manner.hpp"
#include "network.hpp"

class Beliefs {
public:
    Styles styles{};  // of the latest guess
    int steps = 0;    // spent so far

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
        if ((known.clues.empty() && known.old_clues.empty()) || manner.swaps == 0) {
            shuffle(random);
            for (int seat : each(styled_seats())) styles[seat] = random.pick(STYLES);
        } else if (!begun) {
            begun = true;
            shuffle(random);
            weigh_old_clues();
            for (int seat = 0; seat < known.guess.game.players; ++seat)
                surprises[seat] = surprise_with(seat);
            for (int done = 0; done < SETTLING; done += manner.swaps) move_on(random);
        } else {
            move_on(random);
        }
        Position position = known.guess;
        for (int seat = 0; seat < position.game.players; ++seat)
            position.game.hands[seat] = hand_of(seat);
        Position::Pile rest;
        for (std::size_t place = held; place < hidden.size(); ++place)
            rest.push(hidden[place].card);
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
    std::array<std::array<int, STYLES.size()>, MOST_PLAYERS> old_surprises{};  // by seat and style
    bool begun = false;

    Bits styled_seats() const {
        const Game& game = known.guess.game;
        return manner.reads_styles && STYLES.size() > 1 ? (bit(game.players) - 1) ^ bit(game.actor)
                                                        : 0;
    }

    static int place_of(Style style) { return std::ranges::find(STYLES, style) - STYLES.begin(); }

    static bool is_kept(int worse, Random& random) {
        return worse <= 0 || random.below(CERTAIN) < decay(worse);
    }

    void weigh_old_clues() {
        if (!styled_seats()) return;
        for (const Clue& clue : known.old_clues)
            for (int place = 0; place < std::ssize(STYLES); ++place)
                if (place_of(STYLES[place]) == place)
                    old_surprises[clue.before.game.actor][place] +=
                        surprise(clue, {}, STYLES[place]);
    }

    void move_on(Random& random) {
        for (int swap = 0; swap < manner.swaps; ++swap) try_a_swap(random);
        const int seat = random.below(known.guess.game.players);
        if (has(styled_seats(), seat)) try_a_style(seat, random);
    }

    void try_a_style(int seat, Random& random) {
        const Style before = std::exchange(styles[seat], random.pick(STYLES));
        if (styles[seat] == before) return;
        const int after = surprise_with(seat);
        if (is_kept(after - surprises[seat], random)) surprises[seat] = after;
        else styles[seat] = before;
    }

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
        if (is_kept(worse, random)) surprises = after;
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
        int total = old_surprises[seat][place_of(styles[seat])];
        for (const Clue& clue : known.clues)
            if (clue.before.game.actor == seat)
                total += surprise(clue, hand_of(seat, clue.drawn_since), styles[seat]);
        return total;
    }

    int surprise(const Clue& clue, const Hand& kept, Style style) {
        Position then = clue.before;
        then.game.hands[then.game.actor] = joined(kept, clue.shed_since);
        const int by_reason = chance_of(clue.move, then, style);
        const int by_whim = CERTAIN / then.game.legal().size();
        return surprise_at((manner.trust * by_reason + (100 - manner.trust) * by_whim) / 100);
    }

    int chance_of(Move move, const Position& position, Style style) {
        if (!style) {
            const Opinion opinion(position);
            steps += 2 + opinion.cost();
            return opinion.chance_of(move, manner.rivals_boldness);
        }
        constexpr int TRIES = 8;
        Random luck;
        int times = 0;
        for (int tried = 0; tried < TRIES; ++tried) times += style(position.game, luck) == move;
        steps += 2 * TRIES;
        return CERTAIN * times / TRIES;
    }
};
