// The rules of Avalanche, for a bot that looks ahead. RULES.md has them in words.

#pragma once

#include "kit.hpp"

// A card is its place here.
constexpr std::array RANKS{"2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "JK"};
constexpr int JOKER = 13, HAND_SIZE = 10, MOST_PLAYERS = 6;

using Hand = Cards<14, 8>;

inline const Hand DECK = [] {
    Hand deck;
    for (int rank = 0; rank <= JOKER; ++rank) deck.add(rank, rank == JOKER ? 6 : 8);
    return deck;
}();

// A set of equal cards. The bigger is the greater, and of two of a size the higher.
struct Move {
    std::uint8_t size, rank;
    auto operator<=>(const Move&) const = default;
};
constexpr Move DRAW{0, 0};

using Moves = List<Move, 111>;

inline std::string text(Move move) {
    if (move == DRAW) return "draw";
    std::string words = "play";
    for (int card = 0; card < move.size; ++card) (words += " ") += RANKS[move.rank];
    return words;
}

struct Game {
    int players;
    int actor = CHANCE;  // a seat, CHANCE or OVER
    std::array<Hand, MOST_PLAYERS> hands{};
    Bits holders = 0;  // the seats that have cards
    Hand::Pile pile;   // its top card is last
    int table = 0;     // how many cards the avalanche has
    Move last{};       // the set on top of it
    int last_seat = 0;
    std::array<int, MOST_PLAYERS> collected{};

    explicit Game(int table_size, std::string_view /* variant */ = "") : players(table_size) {}
    bool operator==(const Game&) const = default;

    // When the actor is CHANCE.
    void deal(Random& random) {
        pile = random.shuffled(DECK.as_pile());
        for (int seat = 0; seat < players; ++seat) draw(seat, HAND_SIZE);
        begin();
    }

    // The same, from a replay's chance record.
    void deal(const Json& record) {
        for (int seat = 0; seat < players; ++seat)
            for (const Json& card : record["hands"][seat].items)
                hands[seat].add(number_of(card.text, RANKS));
        for (int place = record["pile"].items.size(); place--;)
            pile.push(number_of(record["pile"][place].text, RANKS));
        begin();
    }

    // When the actor is a seat.
    Moves legal() const {
        Moves moves;
        if (!pile.empty() && table == 0) moves.push(DRAW);
        for (std::uint8_t size = 1; size <= 8 && hands[actor].kinds(size); ++size)
            for (std::uint8_t rank : each(hands[actor].kinds(size))) moves.push({size, rank});
        return moves;
    }

    // The move must be legal.
    void apply(Move move) {
        if (move == DRAW) draw(actor, 1);
        else play(move);
        if (hands[actor].empty()) draw(actor, HAND_SIZE);
        if (hands[actor].empty()) holders ^= bit(actor);
        actor = several(holders) ? next_of(holders, actor) : OVER;
    }

    int score(int seat) const { return collected[seat]; }
    // Decides the places: see rank_of.
    int merit(int seat) const { return score(seat); }

private:
    void begin() { actor = 0, holders = bit(players) - 1; }

    void draw(int seat, int most) {
        for (; most > 0 && !pile.empty(); --most) hands[seat].add(pile.pop());
    }

    void play(Move set) {
        hands[actor].remove(set.rank, set.size);
        table += set.size;
        if (set >= last) {
            last = set, last_seat = actor;
            return;
        }
        const bool stops = set.size == last.size && set.size > 1;
        if (!stops) collected[last_seat] += table;
        table = 0, last = {}, last_seat = 0;
    }
};

// Reads the view of a turn once, and then makes whole games that would give that view.
class Guesser {
public:
    explicit Guesser(const Json& view) : known(view["players"].integer()) {
        Hand hidden = DECK;
        const auto see = [&](const Json& cards) {
            for (const Json& card : cards.items) hidden.remove(number_of(card.text, RANKS));
            return static_cast<int>(cards.items.size());
        };
        known.actor = view["actor"].integer();
        for (const Json& card : view["hand"].items)
            known.hands[known.actor].add(number_of(card.text, RANKS));
        see(view["hand"]), see(view["neutral"]);
        known.table = see(view["table"]);
        for (int seat = 0; seat < known.players; ++seat) {
            known.collected[seat] = see(view["collected"][seat]);
            sizes[seat] = view["hand_sizes"][seat].integer();
            if (sizes[seat]) known.holders |= bit(seat);
        }
        if (const Json& last = view["last"]; !last.is_null()) {
            known.last.size = last["cards"].items.size();
            known.last.rank = number_of(last["cards"][0].text, RANKS);
            known.last_seat = last["seat"].integer();
        }
        unseen = hidden.as_pile();
    }

    Game guess(Random& random) const {
        Game game = known;
        game.pile = random.shuffled(unseen);
        for (int seat = 0; seat < game.players; ++seat)
            while (game.hands[seat].size() < sizes[seat]) game.hands[seat].add(game.pile.pop());
        return game;
    }

private:
    Game known;
    std::array<int, MOST_PLAYERS> sizes{};
    Hand::Pile unseen;
};
