// The rules of Snowman Meltdown, for a bot that looks ahead. RULES.md has them in words.

#pragma once

#include "kit.hpp"

// A square, a suit or a tile is its place here. The squares are in reading order.
constexpr std::array SQUARES{"a4", "b4", "c4", "d4", "a3", "b3", "c3", "d3",
                             "a2", "b2", "c2", "d2", "a1", "b1", "c1", "d1"};
constexpr std::array SUITS{"suns", "moons", "crowns", "arms"};
constexpr std::array TILES{"suns-0",   "suns-1",   "suns-2",   "suns-5",   "moons-0", "moons-1",
                           "moons-2",  "moons-5",  "crowns-0", "crowns-1", "crowns-2", "crowns-5",
                           "arms-0",   "arms-1",   "arms-2",   "arms-5"};
constexpr int COINS = 6, FULL_SIZE = 3, QUIET_TURNS = 3, TURNS_EACH = 200, MOST_PLAYERS = 4;
constexpr std::uint8_t NOWHERE = 16;

constexpr int suit_of(int tile) { return tile / 4; }
constexpr int value_of(int tile) { return std::array{0, 1, 2, 5}[tile % 4]; }

// The board wraps round at its edges.
constexpr Bits shifted(int square, int east, int north) {
    return bit(((square / 4 - north) & 3) * 4 + ((square + east) & 3));
}

constexpr Bits along(int square, int suit, int distance) {
    const int east = std::array{0, 1, 1, 1}[suit] * distance;
    const int north = std::array{1, 0, -1, 1}[suit] * distance;
    return distance < 1 ? 0 : shifted(square, east, north) | shifted(square, -east, -north);
}

// Where a snowman can go.
struct Reach {
    Bits free = 0, with_a_coin = 0;
};

constexpr Reach reach_from(int square, int tile, bool own_suit) {
    const int suit = suit_of(tile), value = value_of(tile);
    const Bits exact = along(square, suit, value);
    const Bits near = exact | along(square, suit, value - 1) | along(square, suit, value + 1);
    Bits steps = 0;
    for (int axis = 0; axis < 4; ++axis) steps |= along(square, axis, 1);
    return {own_suit ? near : exact, near | steps};
}

inline const auto REACHES = [] {
    std::array<std::array<std::array<Reach, 2>, 16>, 16> reaches;
    for (int square = 0; square < 16; ++square)
        for (int tile = 0; tile < 16; ++tile)
            for (bool own : {false, true})
                reaches[square][tile][own] = reach_from(square, tile, own);
    return reaches;
}();

// A snowman is one number, made of its square and its size.
constexpr int snowman(int square, int size) { return 4 * square + size; }
constexpr int square_of(int snowman) { return snowman / 4; }
constexpr int size_of(int snowman) { return snowman % 4; }

using Snowmen = Cards<64, 4>;

enum class Verb : std::uint8_t { Move, Melt, Blast, Holdup, Pay, Refuse, Field };
constexpr std::array VERBS{"move", "melt", "blast", "holdup", "pay", "refuse", "field"};

struct Move {
    Verb verb;
    std::uint8_t snowman = 0;  // that moves, melts or is attacked
    std::uint8_t square = 0;   // to move to, or to raise a field on
    std::uint8_t owner = 0;    // of a snowman that is attacked
    bool operator==(const Move&) const = default;
};

using Moves = List<Move, 68>;

inline std::string text(Move move) {
    const std::string verb = VERBS[static_cast<int>(move.verb)];
    const std::string size = " " + std::to_string(size_of(move.snowman));
    const std::string square = move.square == NOWHERE ? "none" : SQUARES[move.square];
    switch (move.verb) {
        case Verb::Move: return "move " + (SQUARES[square_of(move.snowman)] + size) + " " + square;
        case Verb::Melt: return "melt " + (SQUARES[square_of(move.snowman)] + size);
        case Verb::Blast:
        case Verb::Holdup: return verb + " " + std::to_string(move.owner) + size;
        case Verb::Field: return "field " + square;
        default: return verb;
    }
}

enum class Phase { Move, Attack, Answer, Field };
constexpr std::array PHASES{"move", "attack", "answer", "field"};

struct Player {
    Snowmen snowmen;
    int suit = 0, snow = 0, coins = COINS;
    int clock = 0;  // its quiet turns
    int field = NOWHERE;
    int outlasted = MOST_PLAYERS;  // how many went out before it
    bool operator==(const Player&) const = default;

    void add(int square, int size) { snowmen.add(snowman(square, size)), snow += size; }
    Bits snowmen_on(int square) const { return snowmen.kinds() & Bits{15} << snowman(square, 0); }
};

struct Game {
    int players;
    int actor = CHANCE;  // a seat, CHANCE or OVER
    Phase phase = Phase::Move;
    int turn = 0;  // whose it is, even while another seat answers a holdup
    int turns_left;
    std::array<std::uint8_t, 16> tiles{};  // by square
    std::array<Player, MOST_PLAYERS> seats{};
    Bits standing;         // the seats that are not out
    int landed = NOWHERE;  // the square of an attack
    int held_up = 0;       // the size of the snowman there

    explicit Game(int table_size, std::string_view /* variant */ = "")
        : players(table_size), turns_left(TURNS_EACH * players), standing(bit(players) - 1) {}
    bool operator==(const Game&) const = default;

    // When the actor is CHANCE.
    void deal(Random& random) {
        for (int square = 0; square < 16; ++square) tiles[square] = square;
        tiles = random.shuffled(tiles);
        const auto suits = random.shuffled(std::array{0, 1, 2, 3});
        for (int seat = 0; seat < players; ++seat) seats[seat].suit = suits[seat];
        begin();
    }

    // The same, from a replay's chance record.
    void deal(const Json& record) {
        for (int square = 0; square < 16; ++square)
            tiles[square] = number_of(record["tiles"][square].text, TILES);
        for (int seat = 0; seat < players; ++seat)
            seats[seat].suit = number_of(record["suits"][seat].text, SUITS);
        begin();
    }

    // When the actor is a seat.
    Moves legal() const {
        Moves moves;
        if (phase == Phase::Move) {
            list_moves_and_melts(moves);
        } else if (phase == Phase::Field) {
            Bits squares = bit(NOWHERE);
            for (int own : each(seats[actor].snowmen.kinds())) squares |= bit(square_of(own));
            for (std::uint8_t square : each(squares)) moves.push({Verb::Field, 0, square});
        } else if (phase == Phase::Attack) {
            for (std::uint8_t owner : each(standing ^ bit(turn)))
                for (std::uint8_t victim : each(seats[owner].snowmen_on(landed)))
                    for (Verb verb : {Verb::Blast, Verb::Holdup})
                        moves.push({verb, victim, 0, owner});
        } else {
            if (seats[actor].coins) moves.push({Verb::Pay});
            moves.push({Verb::Refuse});
        }
        return moves;
    }

    // The move must be legal.
    void apply(Move move) {
        Player& mover = seats[turn];
        switch (move.verb) {
            case Verb::Move: return travel(move.snowman, move.square);
            case Verb::Field: return raise_field(move.square);
            case Verb::Holdup:
                phase = Phase::Answer, actor = move.owner, held_up = size_of(move.snowman);
                return;
            case Verb::Melt:
                mover.clock = mover.clock == QUIET_TURNS ? 0 : mover.clock + 1;
                melt(turn, move.snowman);
                break;
            case Verb::Blast: melt(move.owner, move.snowman); break;
            case Verb::Refuse: melt(actor, snowman(landed, held_up)); break;
            case Verb::Pay: --seats[actor].coins, ++mover.coins; break;
        }
        offer_field();
    }

    int score(int seat) const { return seats[seat].snow; }
    // Decides the places: see rank_of.
    std::array<int, 3> merit(int seat) const {
        return {seats[seat].outlasted, score(seat), seats[seat].coins};
    }

    const Reach& reach(int seat, int square) const {
        return REACHES[square][tiles[square]][suit_of(tiles[square]) == seats[seat].suit];
    }

private:
    void begin() {
        for (int seat = 0; seat < players; ++seat)
            for (int square = 0; square < 16; ++square)
                if (suit_of(tiles[square]) == seats[seat].suit) seats[seat].add(square, FULL_SIZE);
        actor = 0;
    }

    void list_moves_and_melts(Moves& moves) const {
        const Player& mover = seats[actor];
        Bits open = mover.clock < QUIET_TURNS ? from(0) : 0;
        for (const Player& player : seats) open &= ~bit(player.field);
        for (std::uint8_t own : each(mover.snowmen.kinds())) {
            const Reach& squares = reach(actor, square_of(own));
            for (std::uint8_t to : each(open & (mover.coins ? squares.with_a_coin : squares.free)))
                moves.push({Verb::Move, own, to});
            moves.push({Verb::Melt, own});
        }
    }

    void travel(int own, int to) {
        Player& mover = seats[turn];
        mover.coins -= !has(reach(turn, square_of(own)).free, to);
        mover.snowmen.remove(own);
        mover.snowmen.add(snowman(to, size_of(own)));
        Bits victims = 0;
        for (int seat : each(standing ^ bit(turn))) victims |= seats[seat].snowmen_on(to);
        if (victims) phase = Phase::Attack, landed = to, mover.clock = 0;
        else ++mover.clock, offer_field();
    }

    void melt(int seat, int victim) {
        Player& owner = seats[seat];
        owner.snowmen.remove(victim), --owner.snow;
        if (size_of(victim) > 1) owner.snowmen.add(victim - 1);
        if (owner.snow > 0) return;
        owner.coins = 0, owner.field = NOWHERE, owner.outlasted = players - std::popcount(standing);
        standing ^= bit(seat);
    }

    void offer_field() {
        landed = NOWHERE, held_up = 0;
        if (!several(standing)) actor = OVER;
        else if (seats[turn].coins) phase = Phase::Field, actor = turn;
        else end_turn();
    }

    void raise_field(int square) {
        seats[turn].field = square, seats[turn].coins -= square != NOWHERE;
        end_turn();
    }

    void end_turn() {
        if (--turns_left == 0) {
            actor = OVER;
            return;
        }
        actor = turn = next_of(standing, turn);
        phase = Phase::Move, seats[turn].field = NOWHERE;
    }
};

// Reads the view of a turn. Nothing in this game is hidden, so its guess is always right.
class Guesser {
public:
    explicit Guesser(const Json& view) : known(view["players"].integer()) {
        known.actor = view["actor"].integer();
        known.phase = static_cast<Phase>(number_of(view["phase"].text, PHASES));
        known.turn = view["turn"].integer();
        known.turns_left = view["turns_left"].integer();
        known.landed = square_in(view["landed"]);
        known.held_up = view["held_up"].integer();
        for (int square = 0; square < 16; ++square)
            known.tiles[square] = number_of(view["tiles"][SQUARES[square]].text, TILES);
        for (int seat = 0; seat < known.players; ++seat) {
            Player& player = known.seats[seat];
            player.suit = number_of(view["suits"][seat].text, SUITS);
            player.coins = view["coins"][seat].integer();
            player.clock = view["clocks"][seat].integer();
            player.field = square_in(view["fields"][seat]);
            for (const Json& own : view["snowmen"][seat].items)
                player.add(square_in(own[0]), own[1].integer());
        }
        int out = 0;
        for (const Json& seat : view["out"].items)
            known.seats[seat.integer()].outlasted = out++, known.standing ^= bit(seat.integer());
    }

    Game guess(Random&) const { return known; }

private:
    Game known;

    static int square_in(const Json& name) {
        return name.is_null() ? NOWHERE : number_of(name.text, SQUARES);
    }
};
