// Avalanche, as its master's networks are told it. A change here needs new weights.

#pragma once

#include "features.hpp"
#include "rules.hpp"

constexpr int PLAYER_WIDTH = 64, JUDGE_WIDTH = 64, STAGES = 5 * 12;

// A game, and what everyone remembers of it.
struct Position {
    using Pile = Hand::Pile;

    Game game;
    Hand unplayed = DECK;
    std::array<Move, MOST_PLAYERS> failed_at{};  // the last set that this hand let fall
    std::array<int, MOST_PLAYERS> drawn{};       // since this hand last played a set of several

    explicit Position(int players) : game(players) {}

    void deal(Random& random) { game.deal(random); }

    void apply(Move move) {
        const int seat = game.actor;
        if (move == DRAW) ++drawn[seat];
        else if (move.size > 1) drawn[seat] = 0;
        if (move != DRAW && move < game.last) failed_at[seat] = game.last;
        if (move.size == game.hands[seat].size()) failed_at[seat] = {}, drawn[seat] = 0;
        unplayed.remove(move.rank, move.size);
        game.apply(move);
    }

    void hide(const Pile& cards) { game.pile = cards; }
    void unseal() {}
};

inline int stage(const Position& position) {
    return (position.game.players - 2) * 12 +
           std::min(roughly(position.unplayed.size()), 13) * 11 / 13;
}

inline int points(const Position& position, int seat) { return 32 * position.game.score(seat); }

inline Move best_set(const Hand& hand) {
    std::uint8_t size = 0;
    while (size < 8 && hand.kinds(size + 1)) ++size;
    return {size, std::uint8_t(size ? std::bit_width(hand.kinds(size)) - 1 : 0)};
}

inline int previous_of(Bits seats, int seat) {
    const Bits earlier = seats & ~from(seat);
    return std::bit_width(earlier ? earlier : seats) - 1;
}

inline Facts describe(const Position& position, int seat) {
    const Game& game = position.game;
    const Hand& hand = game.hands[seat];
    Facts facts;
    facts.add_pair(game.players - 2, 5, std::popcount(game.holders) - 2, 5);
    facts.add(roughly(game.pile.size()), 13);
    const Bits to_move = game.actor < 0 ? 0 : from(game.actor) ^ from(seat);
    const int waits = std::popcount(game.holders & (game.actor > seat ? ~to_move : to_move));
    facts.add_pair(waits, 6, game.last.size, 6);
    facts.add_pair(waits, 3, roughly(game.table), 10);
    facts.add_pair_if(game.table > 0, game.last.size - 1, 5, game.last.rank, 14);
    facts.add_pair_if(game.table > 0 && game.last_seat == seat, game.last.size - 1, 5,
                      roughly(game.table), 10);

    facts.add(hand.size(), 24);
    const Move best = best_set(hand);
    facts.add_pair(best.size, 7, best.rank, 14);
    facts.add_pair_if(game.table > 0, waits, 3, (best >= game.last) + (best.size >= game.last.size),
                      3);
    for (int size = 1; size <= 4; ++size) facts.add(std::popcount(hand.kinds(size)), 10);
    for (int rank = 0; rank <= JOKER; ++rank)
        facts.add_pair(hand.count(rank), 5,
                       (position.unplayed.count(rank) - hand.count(rank) + 1) / 2, 4);

    const Bits rivals = game.holders & ~bit(seat);
    const int next = rivals ? next_of(rivals, seat) : seat;
    const int previous = rivals ? previous_of(rivals, seat) : seat;
    for (int rival : {next, previous}) {
        facts.add_pair(game.pile.empty(), 2, game.hands[rival].size(), 20);
        facts.add_pair(position.failed_at[rival].size, 5, position.failed_at[rival].rank / 4, 4);
        facts.add(position.drawn[rival], 6);
        facts.add(roughly_about(11, game.score(seat) - game.score(rival)), 23);
    }
    return facts;
}

// How many ways the cards that the actor has not seen could match or better a set.
inline int threats_to(const Position& position, Move set) {
    static constexpr auto CHOOSE = [] {
        std::array<std::array<int, 10>, 9> ways{{{1}}};
        for (int of = 1; of <= 8; ++of)
            for (int some = 0; some <= of; ++some)
                ways[of][some] = ways[of - 1][some] + (some ? ways[of - 1][some - 1] : 0);
        return ways;
    }();
    const Hand& hand = position.game.hands[position.game.actor];
    int ways = 0;
    for (int rank = 0; rank <= JOKER; ++rank) {
        const auto& of_unseen = CHOOSE[position.unplayed.count(rank) - hand.count(rank)];
        ways += rank >= set.rank ? 4 * of_unseen[set.size] : of_unseen[set.size + 1];
    }
    return ways;
}

inline Facts describe(const Position& position, Move move, int first) {
    const Game& game = position.game;
    Hand after = game.hands[game.actor];
    after.remove(move.rank, move.size);
    enum { DRAWS, LEADS, GROWS, STOPS, FALLS };
    const int effect = move == DRAW                                   ? DRAWS
                       : game.table == 0                              ? LEADS
                       : move >= game.last                            ? GROWS
                       : move.size == game.last.size && move.size > 1 ? STOPS
                                                                      : FALLS;
    const bool stands = effect == LEADS || effect == GROWS;
    const Move best = best_set(after);
    Facts facts(first);
    facts.add_pair(effect, 5, move.size, 6);
    facts.add_pair_if(stands, move.size - 1, 5, move.rank, 14);
    facts.add_pair_if(stands, move.size - 1, 4, stands ? roughly(threats_to(position, move)) : 0,
                      22);
    facts.add_pair_if(move != DRAW, move.rank, 14, after.count(move.rank), 3);
    facts.add_pair_if(move != DRAW, after.count(move.rank) + move.size - 1, 4,
                      position.unplayed.count(move.rank) - after.count(move.rank) - move.size, 8);
    facts.add_pair(best.size, 6, best.rank / 2, 7);
    facts.add_pair(game.pile.empty(), 2, after.size(), 12);
    return facts;
}
