// The rules of Snowball Fight, for a bot that looks ahead. RULES.md has them in words.

#pragma once

#include "kit.hpp"

enum Card : std::uint8_t { SINGLE, DOUBLE, WALL, FORT, PILE, SPLAT };
constexpr std::array CARDS{"single", "double", "wall", "fort", "pile", "splat"};
constexpr int HITS_TO_GO_OUT = 10, MOST_MOVES = 2000, MOST_PLAYERS = 7;

using Counts = std::array<int, 6>;  // how many there are of each card
using Hand = Cards<6, 3>;
using Pile = List<std::uint8_t, 100>;

constexpr Counts deck(int players) {
    return players == 2 ? Counts{54, 0, 5, 0, 0, 0} : Counts{54, 10, 5, 5, 16, 10};
}

inline Pile as_pile(const Counts& counts) {
    Pile pile;
    for (int card = SINGLE; card <= SPLAT; ++card)
        for (int copy = 0; copy < counts[card]; ++copy) pile.push(card);
    return pile;
}

// What a move has in place of a seat to throw at.
constexpr std::int8_t BUILD = -1, DISCARD = -2;

struct Move {
    Card card;
    std::int8_t target;
    bool operator==(const Move&) const = default;
};

using Moves = List<Move, 18>;

inline std::string text(Move move) {
    const std::string card = CARDS[move.card];
    if (move.target == DISCARD) return "discard " + card;
    return move.target == BUILD ? card : card + " " + std::to_string(move.target);
}

// What lies in front of a player.
struct Front {
    int hits = 0, walls = 0, forts = 0, singles = 0, doubles = 0;
    bool damaged = false;  // whether there is one more fort, with a single on it
    bool pile = false;
    bool operator==(const Front&) const = default;

    Counts cards() const { return {singles + damaged, doubles, walls, forts + damaged, pile, 0}; }

    void take_single(Counts& discards) {
        if (walls) --walls, ++discards[SINGLE], ++discards[WALL];
        else if (damaged) damaged = false, discards[SINGLE] += 2, ++discards[FORT];
        else if (forts) --forts, damaged = true;
        else ++hits, ++singles;
    }

    void take_double(Counts& discards) {
        if (!walls && !forts && !damaged) {
            hits += 2, ++doubles;
            return;
        }
        ++discards[DOUBLE];
        if (walls >= 2) {
            walls -= 2, discards[WALL] += 2;
        } else if (walls && damaged) {
            walls = 0, damaged = false, ++discards[SINGLE], ++discards[WALL], ++discards[FORT];
        } else if (forts) {
            --forts, ++discards[FORT];
        } else if (walls) {
            walls = 0, ++discards[WALL], ++hits;
            if (discards[SINGLE]) --discards[SINGLE], ++singles;  // to mark the hit
        } else {
            damaged = false, ++discards[FORT], ++hits, ++singles;
        }
    }
};

struct Game {
    int players;
    int hand_size;       // between turns
    int actor = CHANCE;  // a seat, CHANCE or OVER
    int turn = 0;        // whose it is, even while it waits for a reshuffle
    int moves_made = 0;
    std::array<Hand, MOST_PLAYERS> hands{};
    std::array<Front, MOST_PLAYERS> fronts{};
    Bits standing;                            // the seats that are not out
    std::array<int, MOST_PLAYERS> outlasted;  // how many went out before each
    Pile draw_pile;                           // its top card is last
    Counts discards{};

    explicit Game(int table_size, std::string_view variant = "strategic")
        : players(table_size), hand_size(variant == "classic" ? 0 : 2), standing(bit(players) - 1) {
        outlasted.fill(players);
    }
    bool operator==(const Game&) const = default;

    // When the actor is CHANCE: the deal, or a reshuffle.
    void deal(Random& random) {
        draw_pile = random.shuffled(as_pile(moves_made ? discards : deck(players)));
        for (int seat : each(standing))
            while (hands[seat].size() < hand_size) hands[seat].add(draw_pile.pop());
        discards = {};
        begin_turn();
    }

    // The same, from a replay's chance record.
    void deal(const Json& record) {
        int seat = 0;
        for (const Json& hand : record["hands"].items) {
            for (const Json& card : hand.items) hands[seat].add(number_of(card.text, CARDS));
            ++seat;
        }
        for (int place = record["pile"].items.size(); place--;)
            draw_pile.push(number_of(record["pile"][place].text, CARDS));
        discards = {};
        begin_turn();
    }

    // When the actor is a seat.
    Moves legal() const {
        Moves moves;
        const Bits held = hands[actor].kinds(), targets = standing ^ bit(actor);
        const bool has_pile = fronts[actor].pile;
        if (has(held, SINGLE))
            for (std::int8_t target : each(targets)) moves.push({SINGLE, target});
        if (has(held, DOUBLE) && has_pile)
            for (std::int8_t target : each(targets)) moves.push({DOUBLE, target});
        if (has(held, SPLAT))
            for (std::int8_t target : each(targets))
                if (fronts[target].pile) moves.push({SPLAT, target});
        for (int card : each(held & (bit(WALL) | bit(FORT) | (has_pile ? 0 : bit(PILE)))))
            moves.push({Card(card), BUILD});
        if (moves.empty())
            for (int card : each(held)) moves.push({Card(card), DISCARD});
        return moves;
    }

    // The move must be legal.
    void apply(Move move) {
        hands[actor].remove(move.card);
        if (move.target == DISCARD) ++discards[move.card];
        else if (move.target == BUILD) build(move.card);
        else throw_at(move.target, move.card);

        if (++moves_made == MOST_MOVES || !several(standing)) {
            actor = OVER;
            return;
        }
        turn = next_of(standing, turn);
        begin_turn();
    }

    int score(int seat) const { return std::max(0, HITS_TO_GO_OUT - fronts[seat].hits); }
    // Decides the places: see rank_of.
    std::array<int, 2> merit(int seat) const { return {outlasted[seat], score(seat)}; }

private:
    void begin_turn() {
        actor = draw_pile.empty() ? CHANCE : turn;
        if (actor != CHANCE) hands[actor].add(draw_pile.pop());
    }

    void build(Card card) {
        Front& front = fronts[actor];
        if (card == PILE) front.pile = true;
        else ++(card == WALL ? front.walls : front.forts);
    }

    void throw_at(int target, Card card) {
        Front& front = fronts[target];
        if (card == SINGLE) front.take_single(discards);
        else if (card == DOUBLE) front.take_double(discards);
        else front.pile = false, ++discards[PILE], ++discards[SPLAT];
        if (front.hits >= HITS_TO_GO_OUT) put_out(target);
    }

    void put_out(int seat) {
        for (int card = SINGLE; card <= SPLAT; ++card)
            discards[card] += hands[seat].count(card) + fronts[seat].cards()[card];
        hands[seat] = {}, fronts[seat] = {.hits = fronts[seat].hits};
        outlasted[seat] = players - std::popcount(standing);
        standing ^= bit(seat);
    }
};

// Reads the view of a turn once, and then makes whole games that would give that view.
class Guesser {
public:
    explicit Guesser(const Json& view) : known(view["players"].integer(), view["variant"].text) {
        known.actor = known.turn = view["actor"].integer();
        known.moves_made = view["moves"].integer();
        for (const Json& card : view["hand"].items)
            known.hands[known.actor].add(number_of(card.text, CARDS));
        for (int seat = 0; seat < known.players; ++seat)
            known.fronts[seat] = read_front(view["fronts"][seat]);
        int out = 0;
        for (const Json& seat : view["out"].items)
            known.outlasted[seat.integer()] = out++, known.standing ^= bit(seat.integer());

        Counts hidden = deck(known.players);
        for (int card = SINGLE; card <= SPLAT; ++card) {
            known.discards[card] = view["discards"][CARDS[card]].integer();
            hidden[card] -= known.discards[card] + known.hands[known.actor].count(card);
            for (const Front& front : known.fronts) hidden[card] -= front.cards()[card];
        }
        unseen = as_pile(hidden);
    }

    Game guess(Random& random) const {
        Game game = known;
        game.draw_pile = random.shuffled(unseen);
        for (int seat : each(game.standing))
            while (game.hands[seat].size() < game.hand_size)
                game.hands[seat].add(game.draw_pile.pop());
        return game;
    }

private:
    Game known;
    Pile unseen;

    static Front read_front(const Json& front) {
        return {
            .hits = front["hits"].integer(),
            .walls = front["walls"].integer(),
            .forts = front["forts"].integer(),
            .singles = front["singles"].integer(),
            .doubles = front["doubles"].integer(),
            .damaged = front["damaged"].integer() == 1,
            .pile = front["pile"].integer() == 1,
        };
    }
};
