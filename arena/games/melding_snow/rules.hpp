// The rules of Melding Snow, for a bot that looks ahead. RULES.md has them in words.

#pragma once

#include "kit.hpp"

// A card is its place here.
constexpr std::array RANKS{"2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"};
constexpr std::array POINTS{0, 0, 0, 0, 1, 0, 2, 1, 1, 0, 1, 0, 0};
constexpr std::array GIFTS{"8", "4", "jokers"};
constexpr int HANDS = 4, HAND_SIZE = 10, MOST_PLAYERS = 4;
constexpr int JOKERS_POINTS = 2, RISING_BONUS = 5, BLANK = -1;

using Hand = Cards<13, 4>;

inline const Hand& deck(int players) {
    static const auto ranks_from = [](int first) {
        Hand cards;
        for (int rank = first; rank < 13; ++rank) cards.add(rank, 4);
        return cards;
    };
    static const Hand whole = ranks_from(0), without_twos_and_threes = ranks_from(2);
    return players == 4 ? whole : without_twos_and_threes;
}

enum class Verb : std::uint16_t { Pass, Set, Run, Gift, Write };  // A single is a set of one.

struct Move {
    Verb verb;
    std::uint8_t which;     // a meld's lowest rank, a place in GIFTS, or a space from 0
    std::uint8_t size = 0;  // of a meld
    bool operator==(const Move&) const = default;
    int card(int place) const { return which + (verb == Verb::Run) * place; }
};
constexpr Move PASS{Verb::Pass, 0};

using Moves = List<Move, 56>;

inline std::string text(Move move) {
    if (move.verb == Verb::Pass) return "pass";
    if (move.verb == Verb::Gift) return std::string("gift ") + GIFTS[move.which];
    if (move.verb == Verb::Write) return "write " + std::to_string(move.which + 1);
    std::string words = "play";
    for (int place = 0; place < move.size; ++place) (words += " ") += RANKS[move.card(place)];
    return words;
}

enum class Phase { Play, Gift, Write };
constexpr std::array PHASES{"play", "gift", "write"};

struct Game {
    int players;
    int actor = CHANCE;  // a seat, CHANCE or OVER
    Phase phase = Phase::Play;

    std::array<Hand, MOST_PLAYERS> hands{};
    Bits holders = 0;  // the seats that have cards
    Move last = PASS;  // the meld to beat, or PASS for a lead
    int last_seat = 0, passes = 0, trick_points = 0;
    std::array<int, MOST_PLAYERS> points{};  // in this hand's tricks, and its gifts once opened
    std::array<int, 3> gift_points{}, gift_owners{};
    Bits gifts_left = 0;

    int hands_written = 0;
    std::array<std::array<int, HANDS>, MOST_PLAYERS> columns;
    std::array<int, MOST_PLAYERS> spaces_chosen{};  // sealed until all have chosen

    explicit Game(int table_size, std::string_view /* variant */ = "") : players(table_size) {
        for (auto& column : columns) column.fill(BLANK);
    }
    bool operator==(const Game&) const = default;

    // When the actor is CHANCE.
    void deal(Random& random) {
        Hand::Pile cards = random.shuffled(deck(players).as_pile());
        begin_hand();
        for (int seat = 0; seat < players; ++seat)
            while (hands[seat].size() < HAND_SIZE) hands[seat].add(cards.pop());
        wrap_gifts(cards);
    }

    // The same, from a replay's chance record.
    void deal(const Json& record) {
        begin_hand();
        for (int seat = 0; seat < players; ++seat)
            for (const Json& card : record["hands"][seat].items)
                hands[seat].add(number_of(card.text, RANKS));
        Hand::Pile cards;
        for (const char* gift : {"gift4", "gift8"})
            for (const Json& card : record[gift].items) cards.push(number_of(card.text, RANKS));
        wrap_gifts(cards);
    }

    // Makes the two hidden gifts from the last twelve of these cards.
    void wrap_gifts(Hand::Pile& cards) {
        gift_points = {0, 0, JOKERS_POINTS};
        for (int card = 0; card < 12; ++card) gift_points[card >= 8] += POINTS[cards.pop()];
    }

    // When the actor is a seat.
    Moves legal() const {
        Moves moves;
        if (phase == Phase::Play) {
            if (last != PASS) moves.push(PASS);
            if (last.verb != Verb::Run) list_sets(moves);
            if (last.verb == Verb::Run || last.size <= 1) list_runs(moves);
        } else if (phase == Phase::Gift) {
            for (std::uint8_t gift : each(gifts_left)) moves.push({Verb::Gift, gift});
        } else {
            for (std::uint8_t space = 0; space < HANDS; ++space)
                if (columns[actor][space] == BLANK) moves.push({Verb::Write, space});
        }
        return moves;
    }

    // The move must be legal.
    void apply(Move move) {
        if (move.size) play(move);
        else if (move.verb == Verb::Pass) pass();
        else if (move.verb == Verb::Gift) take_gift(move.which);
        else choose_space(move.which);
    }

    int score(int seat) const {
        int total = 0, above = BLANK;
        for (int space : columns[seat]) {
            if (space != BLANK) total += space + RISING_BONUS * (above != BLANK && above < space);
            above = space;
        }
        return total;
    }

    // Decides the places: see rank_of. The last hand breaks a tie.
    std::array<int, 2> merit(int seat) const { return {score(seat), points[seat]}; }

private:
    void begin_hand() {
        hands = {}, points = {}, gift_owners = {};
        holders = bit(players) - 1, gifts_left = bit(GIFTS.size()) - 1;
        clear_trick();
        phase = Phase::Play, actor = hands_written % players;
    }

    void clear_trick() { last = PASS, last_seat = passes = trick_points = 0; }

    // A meld of the same size must start higher. A longer one may start anywhere.
    Bits starts_allowed(int size) const {
        return size > last.size ? from(0) : size == last.size ? from(last.which + 1) : 0;
    }

    void list_sets(Moves& moves) const {
        for (std::uint8_t size = 1; size <= 4; ++size)
            for (std::uint8_t rank : each(hands[actor].kinds(size) & starts_allowed(size)))
                moves.push({Verb::Set, rank, size});
    }

    void list_runs(Moves& moves) const {
        Bits starts = hands[actor].kinds();
        for (std::uint8_t size = 2; starts &= starts >> 1; ++size)
            for (std::uint8_t rank : each(starts & starts_allowed(size)))
                moves.push({Verb::Run, rank, size});
    }

    void play(Move meld) {
        for (int place = 0; place < meld.size; ++place) {
            hands[actor].remove(meld.card(place));
            trick_points += POINTS[meld.card(place)];
        }
        last = meld, last_seat = actor, passes = 0;
        if (hands[actor].empty()) holders ^= bit(actor), phase = Phase::Gift;
        else actor = next_of(holders, actor);
    }

    void pass() {
        if (++passes < std::popcount(holders & ~bit(last_seat))) {
            actor = next_of(holders, actor);
            return;
        }
        points[last_seat] += trick_points;
        actor = has(holders, last_seat) ? last_seat : next_of(holders, last_seat);
        clear_trick();
    }

    void take_gift(int gift) {
        gift_owners[gift] = actor, gifts_left ^= bit(gift);
        if (several(holders)) phase = Phase::Play, actor = next_of(holders, actor);
        else if (!has(holders, actor) && gifts_left) actor = lowest(holders);
        else open_gifts();
    }

    void open_gifts() {
        for (int gift = 0; gift < 3; ++gift)
            if (!has(gifts_left, gift)) points[gift_owners[gift]] += gift_points[gift];
        phase = Phase::Write, actor = 0;
    }

    void choose_space(int space) {
        spaces_chosen[actor] = space;
        if (++actor < players) return;
        for (int seat = 0; seat < players; ++seat)
            columns[seat][spaces_chosen[seat]] = points[seat];
        spaces_chosen = {};
        actor = ++hands_written < HANDS ? CHANCE : OVER;
    }
};

// Reads the view of a turn once, and then makes whole games that would give that view.
class Guesser {
public:
    explicit Guesser(const Json& view) : known(view["players"].integer()) {
        known.actor = view["actor"].integer();
        known.phase = static_cast<Phase>(number_of(view["phase"].text, PHASES));
        read_cards(view);
        read_last(view);
        for (int gift = 0; gift < 3; ++gift) {
            const Json& owner = view["gifts"][GIFTS[gift]];
            if (owner.is_null()) known.gifts_left |= bit(gift);
            else known.gift_owners[gift] = owner.integer();
        }
        read_scores(view);
    }

    Game guess(Random& random) const {
        Game game = known;
        Hand::Pile cards = random.shuffled(unseen);
        for (int seat = 0; seat < game.players; ++seat)
            while (game.hands[seat].size() < sizes[seat]) game.hands[seat].add(cards.pop());
        game.wrap_gifts(cards);
        if (game.phase == Phase::Write)
            for (game.actor = 0; game.actor < known.actor;) game.apply(random.pick(game.legal()));
        return game;
    }

private:
    Game known;
    std::array<int, MOST_PLAYERS> sizes{};
    Hand::Pile unseen;

    void read_cards(const Json& view) {
        Hand hidden = deck(known.players);
        const auto see = [&](const Json& cards) {
            int points = 0;
            for (const Json& card : cards.items) {
                const int rank = number_of(card.text, RANKS);
                hidden.remove(rank), points += POINTS[rank];
            }
            return points;
        };
        see(view["hand"]);
        for (const Json& card : view["hand"].items)
            known.hands[known.actor].add(number_of(card.text, RANKS));
        known.trick_points = see(view["trick"]);
        for (int seat = 0; seat < known.players; ++seat) {
            known.points[seat] = see(view["taken"][seat]);
            sizes[seat] = view["hand_sizes"][seat].integer();
            if (sizes[seat]) known.holders |= bit(seat);
        }
        unseen = hidden.as_pile();
    }

    void read_last(const Json& view) {
        if (view["last"].is_null()) return;
        const auto& cards = view["last"]["cards"].items;
        known.last.verb = cards.front().text == cards.back().text ? Verb::Set : Verb::Run;
        known.last.which = number_of(cards.front().text, RANKS);
        known.last.size = cards.size();
        known.last_seat = view["last"]["seat"].integer();
        known.passes = view["passes"].integer();
    }

    void read_scores(const Json& view) {
        const auto& scored = view["hand_scores"].items;
        const bool writing = known.phase == Phase::Write;
        known.hands_written = scored.size() - writing;
        for (int seat = 0; seat < known.players; ++seat) {
            if (writing) known.points[seat] = scored.back()[seat].integer();
            for (int space = 0; space < HANDS; ++space)
                if (const Json& written = view["columns"][seat][space]; !written.is_null())
                    known.columns[seat][space] = written.integer();
        }
    }
};
