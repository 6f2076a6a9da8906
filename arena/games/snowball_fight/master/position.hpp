// Snowball Fight, as its master's networks are told it. A change here needs new weights.

#pragma once

#include "features.hpp"
#include "rules.hpp"

constexpr int PLAYER_WIDTH = 32, JUDGE_WIDTH = 32, STAGES = 6 * 8;

struct Position {
    using Pile = ::Pile;

    Game game;

    explicit Position(int players) : game(players) {}

    void deal(Random& random) { game.deal(random); }
    void apply(Move move) { game.apply(move); }
    void hide(const Pile& cards) { game.draw_pile = cards; }
    void unseal() {}
};

// How many more snowballs a seat can take.
inline int life(const Game& game, int seat) {
    const Front& front = game.fronts[seat];
    return game.score(seat) + front.walls + 2 * front.forts + front.damaged;
}

inline int stage(const Position& position) {
    const Game& game = position.game;
    int total = 0;
    for (int seat : each(game.standing)) total += life(game, seat);
    const int standing = std::popcount(game.standing);
    return (standing - 2) * 8 + std::min(7, total * 2 / 3 / standing);
}

// Those who are out are far behind, and the first out the furthest.
inline int points(const Position& position, int seat) {
    const Game& game = position.game;
    return has(game.standing, seat) ? 64 * life(game, seat)
                                    : 2048 * (game.outlasted[seat] - game.players);
}

inline Facts describe(const Position& position, int seat) {
    const Game& game = position.game;
    const bool stands = has(game.standing, seat);
    Facts facts;
    facts.add(stage(position), STAGES);
    facts.add_pair_if(stands, life(game, seat), 14, game.fronts[seat].pile, 2);
    for (int card = SINGLE; card <= SPLAT; ++card)
        facts.add_if(stands, game.hands[seat].count(card), 4);
    int rival = seat, weaker = 0, waits = 0;
    for (int step = 1; step < MOST_PLAYERS; ++step) {
        const bool there = stands && step < std::popcount(game.standing);
        if (there) rival = next_of(game.standing, rival);
        facts.add_pair_if(there, life(game, rival), 14, game.fronts[rival].pile, 2);
        facts.add_if(there, 6 + life(game, seat) - life(game, rival), 13);
        weaker += there && life(game, rival) < life(game, seat);
        if (there && rival == game.turn) waits = step;
    }
    facts.add_pair_if(stands, weaker, 7, waits, 7);
    return facts;
}

inline Facts describe(const Position& position, Move move, int first) {
    const Game& game = position.game;
    const bool throws = move.target >= 0;
    const int target = throws ? move.target : game.actor;
    int weaker = 0, place = 0;
    for (int seat : each(game.standing ^ bit(game.actor))) {
        weaker += life(game, seat) < life(game, target);
        place += seats_after(game.actor, seat, game.players) <
                 seats_after(game.actor, target, game.players);
    }
    Facts facts(first);
    facts.add_pair(move.card, 6, move.target == DISCARD, 2);
    facts.add_pair_if(throws, move.card, 3, life(game, target), 14);
    facts.add_if(throws, 8 + life(game, game.actor) - life(game, target), 17);
    facts.add_pair_if(throws, weaker, 6, place, 6);
    facts.add_if(throws, game.fronts[target].pile, 2);
    return facts;
}
