// Melding Snow, as its master's networks are told it. A change here needs new weights.

#pragma once

#include "features.hpp"
#include "rules.hpp"

constexpr int PLAYER_WIDTH = 64, JUDGE_WIDTH = 32, STAGES = 3 * HANDS * 4;

// A game, and what everyone remembers of it.
struct Position {
    using Pile = Hand::Pile;

    Game game;
    Hand unplayed;

    explicit Position(int players) : game(players) {}

    void deal(Random& random) { game.deal(random), unplayed = deck(game.players); }

    void apply(Move move) {
        for (int place = 0; place < move.size; ++place) unplayed.remove(move.card(place));
        game.apply(move);
    }

    void hide(Pile cards) { game.wrap_gifts(cards); }

    void unseal() {
        if (game.phase == Phase::Write) game.actor = 0;
    }
};

inline int stage(const Position& position) {
    const Game& game = position.game;
    const int part = game.actor == CHANCE         ? 0
                     : game.phase == Phase::Write ? 3
                     : game.gifts_left == 7       ? 1
                                                  : 2;
    return ((game.players - 2) * HANDS + game.hands_written) * 4 + part;
}

// The judge is also told what is in the gifts, which the player is not.
inline int points(const Position& position, int seat) {
    const Game& game = position.game;
    int total = game.score(seat) + (game.actor == CHANCE ? 0 : game.points[seat]);
    if (game.phase != Phase::Write)
        for (int gift : each(7 & ~game.gifts_left))
            if (game.gift_owners[gift] == seat) total += game.gift_points[gift];
    return 48 * total;
}

// The lowest rank of each run that is as long as can be.
constexpr Bits run_starts(Bits ranks) { return ranks & ~(ranks << 1); }

// How well a hand can be got rid of, and what it can win with.
inline void describe_shape(const Hand& hand, bool applies, Facts& facts) {
    const Bits ranks = hand.kinds();
    int runs = 0, biggest = 0, longest = 0;
    while (biggest < 4 && hand.kinds(biggest + 1))
        runs += std::popcount(run_starts(hand.kinds(++biggest)));
    Bits last_starts = 0;
    for (Bits starts = ranks; starts; starts &= starts >> 1) last_starts = starts, ++longest;
    const Bits lonely = run_starts(ranks) & ~(ranks >> 1) & ~hand.kinds(2);
    facts.add_pair_if(applies, runs, 7, std::popcount(ranks), 8);
    facts.add_pair_if(applies, std::popcount(lonely), 4, hand.size(), 11);
    facts.add_pair_if(applies && ranks, biggest - 1, 4,
                      std::bit_width(hand.kinds(std::max(biggest, 1))) - 1, 13);
    facts.add_pair_if(applies && ranks, longest - 1, 7,
                      (std::bit_width(last_starts) + longest - 2) / 2, 7);
}

inline Facts describe(const Position& position, int seat) {
    const Game& game = position.game;
    const Hand& hand = game.hands[seat];
    const bool dealt = game.actor != CHANCE, playing = dealt && game.phase != Phase::Write;
    const bool in_trick = playing && game.last != PASS, holds = playing && !hand.empty();
    Facts facts;
    facts.add(stage(position), STAGES);
    for (int space = 0; space < HANDS; ++space) facts.add(game.columns[seat][space] + 1, 18);
    facts.add_pair_if(dealt, playing, 2, game.points[seat], 20);
    facts.add_if(dealt && !playing && seat < game.actor, game.spaces_chosen[seat], HANDS);
    const int leader = playing ? game.actor : game.hands_written % game.players;
    facts.add_pair(seats_after(leader, seat, game.players), 4, in_trick ? 1 + game.passes : 0, 4);
    int own_gift = 0;
    for (int gift : each(7 & ~game.gifts_left))
        if (game.gift_owners[gift] == seat) own_gift = 1 + gift;
    facts.add_pair_if(playing, game.gifts_left, 8, own_gift, 4);

    facts.add_pair_if(in_trick, seats_after(seat, game.last_seat, game.players), 4,
                      game.trick_points, 12);
    facts.add_pair_if(in_trick,
                      game.last.verb == Verb::Run ? 2 + game.last.size : game.last.size - 1, 9,
                      game.last.which, 13);
    for (int rank = 0; rank < 13; ++rank)
        facts.add_pair_if(holds, hand.count(rank), 5,
                          position.unplayed.count(rank) - hand.count(rank), 5);
    for (int low = 0; low < 12; low += 3) facts.add_if(holds, hand.kinds() >> low & 15, 16);
    describe_shape(hand, holds, facts);

    const auto standing = [&](int whose) { return game.score(whose) + dealt * game.points[whose]; };
    for (int step = 1; step < MOST_PLAYERS; ++step) {
        const int rival = (seat + step) % game.players;
        const bool seated = step < game.players;
        facts.add_if(seated && playing, game.hands[rival].size(), 11);
        facts.add_if(seated, roughly_about(8, standing(seat) - standing(rival)), 17);
    }
    return facts;
}

// How many melds of its kind, as long and higher or else one longer, the unseen cards could make.
inline int threats_to(const Position& position, Move meld) {
    const Hand& hand = position.game.hands[position.game.actor];
    std::array<int, 13> unseen;
    for (int rank = 0; rank < 13; ++rank)
        unseen[rank] = position.unplayed.count(rank) - hand.count(rank);
    int ways = 0;
    for (int low = 0; low < 13; ++low) {
        const int size = meld.size + (low <= meld.which);
        if (meld.verb == Verb::Set) {
            ways += std::max(0, unseen[low] - size + 1) * (low > meld.which ? 2 : 1);
        } else if (low + size <= 13) {
            ways +=
                *std::min_element(&unseen[low], &unseen[low] + size) * (low > meld.which ? 2 : 1);
        }
    }
    return ways;
}

// Whether a score would rise from the space above it, or to the one below.
inline int rise(int upper, int lower) {
    return upper == BLANK || lower == BLANK ? 0 : 1 + (upper < lower);
}

inline Facts describe(const Position& position, Move move, int first) {
    const Game& game = position.game;
    const bool meld = move.size > 0, run = move.verb == Verb::Run;
    Hand after = game.hands[game.actor];
    int given = 0;
    for (int place = 0; place < move.size; ++place)
        after.remove(move.card(place)), given += POINTS[move.card(place)];
    Facts facts(first);
    facts.add_pair_if(move == PASS, game.passes, 3, game.trick_points, 10);
    facts.add_if(move.verb == Verb::Gift, move.which, 3);
    facts.add_pair_if(meld, run ? 2 + move.size : move.size - 1, 9, move.which, 13);
    facts.add_pair_if(meld, given, 6, game.trick_points, 8);
    facts.add_pair_if(meld, run ? 2 + move.size : move.size - 1, 7,
                      meld ? roughly(threats_to(position, move)) : 0, 11);
    describe_shape(after, meld, facts);

    const bool writes = move.verb == Verb::Write;
    const auto& column = game.columns[game.actor];
    const int score = game.points[game.actor], space = writes ? move.which : 0;
    facts.add_pair_if(writes, space, HANDS, score, 18);
    facts.add_pair_if(writes, space > 0 ? rise(column[space - 1], score) : 3, 4,
                      space < HANDS - 1 ? rise(score, column[space + 1]) : 3, 4);
    return facts;
}
