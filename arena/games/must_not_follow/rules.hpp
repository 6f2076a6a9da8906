// The rules of Must Not Follow, for a bot that looks ahead. RULES.md has them in words.

#pragma once

#include "kit.hpp"

// A card is its place here.
constexpr std::array CARDS{"B3", "R3", "B4", "R4", "B5", "R5",  "B6",  "R6", "B7",
                           "R7", "B8", "R8", "B9", "R9", "B10", "R10", "BW", "RW"};
constexpr int BLACK = 0, RED = 1, RED_THREE = 1, WILD = 16, KINDS = 18;
constexpr int LOWEST = 3, HIGHEST = 10, HAND_SIZE = 13, MOST_PLAYERS = 4;

constexpr int card_of(int value, int colour) { return 2 * (value - LOWEST) + colour; }
constexpr int value_of(int card) { return LOWEST + card / 2; }

using Hand = Cards<KINDS, 8>;

inline const Hand DECK = [] {
    Hand deck;
    for (int value = LOWEST; value <= HIGHEST; ++value)
        deck.add(card_of(value, BLACK), (value + 1) / 2), deck.add(card_of(value, RED), value / 2);
    return deck;
}();

// Melds

struct MeldType {
    int size, colour;
    int step;    // from one card's value to the next
    int strays;  // how many cards may be of the other colour
};
constexpr std::array<MeldType, 8> TYPES{{{1, RED, 0, 0}, {1, BLACK, 0, 0}, {2, RED, 1, 0},
                                         {2, BLACK, 0, 0}, {3, RED, 0, 1}, {3, BLACK, 1, 1},
                                         {4, RED, 1, 0}, {4, BLACK, 0, 0}}};
constexpr std::array TYPE_NAMES{"red single", "black single", "red run of two", "black pair",
                                "red triple", "black run of three", "red run of four",
                                "black four of a kind"};
constexpr int RED_RUN_OF_FOUR = 6, BLACK_FOUR = 7;

struct Meld {
    List<std::uint8_t, 4> cards;  // lowest first, and wilds last
    int type;
    int reach;  // the highest floor that it can be played on
};

// All 300 that can be spelled. One with wilds is met first at its highest value, and keeps that.
inline const auto MELDS = [] {
    List<Meld, 300> melds;
    const auto spell = [&](int type, int start, Bits strays, Bits wilds) {
        Meld meld{{}, type, start};
        for (int place = 0; place < TYPES[type].size; ++place) {
            const int colour = TYPES[type].colour ^ has(strays, place);
            const int natural = card_of(start + place * TYPES[type].step, colour);
            meld.cards.push(has(wilds, place) ? WILD + colour : natural);
            for (int at = place; at > 0 && meld.cards[at] < meld.cards[at - 1]; --at)
                std::swap(meld.cards[at], meld.cards[at - 1]);
        }
        for (const Meld& higher : melds)
            if (higher.cards == meld.cards) return;
        melds.push(meld);
    };
    for (int type = 0; type < 8; ++type) {
        const auto [size, colour, step, most_strays] = TYPES[type];
        for (int start = HIGHEST - step * (size - 1); start >= LOWEST; --start)
            for (Bits strays = 0; strays < bit(size); ++strays)
                for (Bits wilds = 0; wilds < bit(size); ++wilds)
                    if (std::popcount(strays) <= most_strays) spell(type, start, strays, wilds);
    }
    return melds;
}();

// Some of MELDS, one bit each. The legal ones are those that the hand, the floor and the types used
// all allow, which takes a few ANDs to find.
struct MeldSet {
    std::array<Bits, 5> words{};

    static MeldSet where(auto allowed) {
        MeldSet set;
        for (int meld = 0; meld < MELDS.size(); ++meld)
            if (allowed(MELDS[meld])) set.words[meld / 64] |= bit(meld % 64);
        return set;
    }

    void operator&=(const MeldSet& other) {
        for (int word = 0; word < 5; ++word) words[word] &= other.words[word];
    }
};

inline const struct Allowed {
    MeldSet by_copies[KINDS][9], by_floor[HIGHEST + 1], by_types_used[256];

    Allowed() {
        for (int card = 0; card < KINDS; ++card)
            for (int copies = 0; copies <= 8; ++copies)
                by_copies[card][copies] = MeldSet::where([=](const Meld& meld) {
                    return std::count(meld.cards.begin(), meld.cards.end(), card) <= copies;
                });
        for (int floor = LOWEST; floor <= HIGHEST; ++floor)
            by_floor[floor] = MeldSet::where([=](const Meld& meld) { return meld.reach >= floor; });
        for (int used = 0; used < 256; ++used)
            by_types_used[used] =
                MeldSet::where([=](const Meld& meld) { return !has(used, meld.type); });
    }
} ALLOWED;

// Moves

enum class Verb : std::int16_t { Play, Pass, Keep, Trade, Add, End, Continue, Discard };
constexpr std::array VERBS{"play", "pass", "keep", "trade", "add", "end", "continue", "discard"};
constexpr std::int16_t NONE = -1;

struct Move {
    Verb verb;
    std::int16_t what = 0;  // a place in MELDS, a card to discard or NONE, or the wilds to add
    bool operator==(const Move&) const = default;

    static Move adding(int black, int red) { return {Verb::Add, std::int16_t(3 * black + red)}; }
    int added(int colour) const { return colour == BLACK ? what / 3 : what % 3; }
};

using Moves = List<Move, 301>;

inline std::string text(Move move) {
    std::string cards;
    const auto name = [&](int card) { (cards += " ") += CARDS[card]; };
    if (move.verb == Verb::Play)
        for (int card : MELDS[move.what].cards) name(card);
    if (move.verb == Verb::Discard && move.what != NONE) name(move.what);
    if (move.verb == Verb::Add)
        for (int colour : {BLACK, RED})
            for (int copy = 0; copy < move.added(colour); ++copy) name(WILD + colour);
    if (cards.empty() && (move.verb == Verb::Add || move.verb == Verb::Discard)) cards = " none";
    return VERBS[static_cast<int>(move.verb)] + cards;
}

// The game

enum class Phase { Declare, Add, Play, Close, Discard };
constexpr std::array PHASES{"declare", "add", "play", "close", "discard"};

struct Trick {
    int floor = LOWEST, passes = 0, last_seat = 0;
    Bits types_used = 0;
    bool operator==(const Trick&) const = default;
};

struct Game {
    int players;
    int actor = CHANCE;  // a seat, CHANCE or OVER
    Phase phase = Phase::Declare;
    int round = 0;
    std::array<int, MOST_PLAYERS> totals{};
    std::array<std::array<int, 2>, MOST_PLAYERS> wilds;  // of each colour, not yet added to a hand

    std::array<Hand, MOST_PLAYERS> hands{};
    Bits holders = 0;  // the seats that have cards
    Bits traders = 0;
    std::array<Move, MOST_PLAYERS> choices{};  // sealed until every trader has chosen
    Trick trick;

    explicit Game(int table_size, std::string_view /* variant */ = "") : players(table_size) {
        wilds.fill({2, 2});
    }
    bool operator==(const Game&) const = default;

    // When the actor is CHANCE.
    void deal(Random& random) {
        static const Hand::Pile in_order = DECK.as_pile();
        Hand::Pile cards = random.shuffled(in_order);
        begin_round();
        for (int seat = 0; seat < players; ++seat)
            while (hands[seat].size() < HAND_SIZE) hands[seat].add(cards.pop());
    }

    // The same, from a replay's chance record.
    void deal(const Json& record) {
        begin_round();
        for (int seat = 0; seat < players; ++seat)
            for (const Json& card : record["hands"][seat].items)
                hands[seat].add(number_of(card.text, CARDS));
    }

    // When the actor is a seat.
    Moves legal() const {
        Moves moves;
        if (phase == Phase::Play) {
            if (trick.types_used) moves.push({Verb::Pass});
            list_melds(moves);
        } else if (phase == Phase::Declare) {
            moves.push({Verb::Keep});
            if (wilds_left(actor)) moves.push({Verb::Trade});
        } else if (phase == Phase::Add) {
            for (int black = 0; black <= wilds[actor][BLACK]; ++black)
                for (int red = 0; red <= wilds[actor][RED]; ++red)
                    if (black + red == 1 || !several(traders)) moves.push(Move::adding(black, red));
        } else if (phase == Phase::Close) {
            moves.push({Verb::End}), moves.push({Verb::Continue});
        } else {
            moves.push({Verb::Discard, NONE});
            for (std::int16_t card : each(hands[actor].kinds())) moves.push({Verb::Discard, card});
        }
        return moves;
    }

    // The move must be legal.
    void apply(Move move) {
        if (move.verb == Verb::Pass) return pass();
        if (move.verb == Verb::Play) return play(MELDS[move.what]);
        if (traders) return choose(move);
        if (move.verb == Verb::Discard && move.what != NONE) hands[actor].remove(move.what);
        phase = Phase::Play;
        if (move.verb == Verb::End) close_trick();
        else actor = next_of(holders, actor);
    }

    int score(int seat) const { return totals[seat]; }
    int wilds_left(int seat) const { return wilds[seat][BLACK] + wilds[seat][RED]; }
    // Decides the places: see rank_of. Having fewer wilds left breaks a tie.
    std::array<int, 2> merit(int seat) const { return {score(seat), -wilds_left(seat)}; }

private:
    void begin_round() {
        hands = {}, trick = {};
        holders = traders = bit(players) - 1;
        phase = Phase::Declare, actor = 0;
    }

    void choose(Move move) {
        choices[actor] = move;
        const int next = next_of(traders, actor);
        if (next > actor) {
            actor = next;
            return;
        }
        if (phase == Phase::Declare) show_declarations();
        else add_wilds();
        choices = {};
        if (traders) actor = lowest(traders);
        else phase = Phase::Play, actor = opener();
    }

    void show_declarations() {
        for (int seat : each(traders))
            if (choices[seat].verb == Verb::Keep) traders ^= bit(seat);
        phase = Phase::Add;
    }

    void add_wilds() {
        for (int seat : each(traders))
            for (int colour : {BLACK, RED}) {
                wilds[seat][colour] -= choices[seat].added(colour);
                hands[seat].add(WILD + colour, choices[seat].added(colour));
            }
        if (!several(traders)) traders = 0;
        const auto before = hands;
        for (int seat : each(traders)) hands[next_of(traders, seat)] = before[seat];
        phase = Phase::Declare;
    }

    // Whoever has the red three, or else whoever trails.
    int opener() const {
        int trailing = round % players;
        for (int step = 0; step < players; ++step) {
            const int seat = (round + step) % players;
            if (hands[seat].count(RED_THREE)) return seat;
            if (totals[seat] < totals[trailing]) trailing = seat;
        }
        return trailing;
    }

    void list_melds(Moves& moves) const {
        if (!(hands[actor].kinds() & from(card_of(trick.floor, BLACK)))) return;
        MeldSet legal = ALLOWED.by_floor[trick.floor];
        legal &= ALLOWED.by_types_used[trick.types_used];
        for (int card = 0; card < KINDS; ++card)
            legal &= ALLOWED.by_copies[card][hands[actor].count(card)];
        for (int word = 0; word < 5; ++word)
            for (int meld : each(legal.words[word]))
                moves.push({Verb::Play, std::int16_t(64 * word + meld)});
    }

    void play(const Meld& meld) {
        Hand& hand = hands[actor];
        for (int card : meld.cards) hand.remove(card);
        if (meld.cards[0] < WILD) trick.floor = value_of(meld.cards[0]);
        trick.passes = 0, trick.last_seat = actor, trick.types_used |= bit(meld.type);
        if (hand.empty()) holders ^= bit(actor), totals[actor] += std::popcount(holders);

        if (!several(holders)) actor = ++round < players ? CHANCE : OVER;
        else if (meld.type == BLACK_FOUR) phase = Phase::Close;
        else if (meld.type == RED_RUN_OF_FOUR && hand.size() >= 2) phase = Phase::Discard;
        else actor = next_of(holders, actor);
    }

    void pass() {
        const int rivals = std::popcount(holders & ~bit(trick.last_seat));
        if (++trick.passes < rivals) actor = next_of(holders, actor);
        else close_trick();
    }

    void close_trick() {
        actor = has(holders, trick.last_seat) ? trick.last_seat : next_of(holders, trick.last_seat);
        trick = {};
    }
};

// Reads the view of a turn once, and then makes whole games that would give that view.
class Guesser {
public:
    explicit Guesser(const Json& view) : known(view["players"].integer()) {
        known.actor = view["actor"].integer();
        known.phase = static_cast<Phase>(number_of(view["phase"].text, PHASES));
        known.round = view["round"].integer();
        for (const Json& seat : view["traders"].items) known.traders |= bit(seat.integer());
        known.trick.floor = view["floor"].integer();
        known.trick.passes = view["passes"].integer();
        for (const Json& played : view["trick"].items) {
            known.trick.types_used |= bit(number_of(played["meld"].text, TYPE_NAMES));
            known.trick.last_seat = played["seat"].integer();
        }
        for (int seat = 0; seat < known.players; ++seat) {
            known.totals[seat] = view["scores"][seat].integer();
            known.wilds[seat] = {};
            for (const Json& wild : view["wilds"][seat].items)
                ++known.wilds[seat][number_of(wild.text, CARDS) - WILD];
        }
        read_cards(view);
    }

    Game guess(Random& random) const {
        Game game = known;
        if (red_three_is_with != NONE) {
            const int room = sizes[red_three_is_with] - game.hands[red_three_is_with].size();
            const int undealt = DECK.size() - game.players * HAND_SIZE;
            if (random.below(room + undealt) < room) game.hands[red_three_is_with].add(RED_THREE);
        }
        Hand::Pile cards = random.shuffled(unseen);
        for (int seat = 0; seat < game.players; ++seat)
            while (game.hands[seat].size() < sizes[seat]) game.hands[seat].add(cards.pop());
        if (game.traders)
            for (game.actor = lowest(game.traders); game.actor < known.actor;)
                game.apply(random.pick(game.legal()));
        return game;
    }

private:
    Game known;
    std::array<int, MOST_PLAYERS> sizes{};
    Hand::Pile unseen;
    int red_three_is_with = NONE;  // the opener, unless it was never dealt

    void read_cards(const Json& view) {
        Hand hidden = DECK;
        const auto see = [&](const Json& name) {
            const int card = number_of(name.text, CARDS);
            if (card < WILD) hidden.remove(card);
            return card;
        };
        for (const Json& card : view["gone"].items) see(card);
        for (int seat = 0; seat < known.players; ++seat) {
            const Json& cards = seat == known.actor ? view["hand"] : view["known"][seat];
            for (const Json& card : cards.items) known.hands[seat].add(see(card));
            sizes[seat] = view["hand_sizes"][seat].integer();
            if (sizes[seat]) known.holders |= bit(seat);
        }
        if (!view["opener"].is_null() && hidden.count(RED_THREE))
            hidden.remove(RED_THREE), red_three_is_with = view["opener"].integer();
        unseen = hidden.as_pile();
    }
};
