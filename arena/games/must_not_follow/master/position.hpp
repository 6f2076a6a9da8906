// Must Not Follow, as its master's networks are told it. A change here needs new weights.

#pragma once

#include "features.hpp"
#include "rules.hpp"

constexpr int PLAYER_WIDTH = 64, JUDGE_WIDTH = 32, STAGES = 2 * 4 * 4;

// A game, and what everyone remembers of it.
struct Position {
    using Pile = Hand::Pile;

    Game game;
    std::array<int, MOST_PLAYERS> wilds_held{};
    Bits swapped = 0;  // the seats that have been given another's hand in this round

    explicit Position(int players) : game(players) {}

    void deal(Random& random) { game.deal(random), wilds_held = {}, swapped = 0; }

    void apply(Move move) {
        const bool may_swap = game.phase == Phase::Add && several(game.traders);
        game.apply(move);
        if (may_swap && game.phase == Phase::Declare) swapped |= game.traders;
        count_wilds();
    }

    void count_wilds() {
        for (int seat = 0; seat < game.players; ++seat)
            wilds_held[seat] =
                game.hands[seat].count(WILD + BLACK) + game.hands[seat].count(WILD + RED);
    }

    void hide(const Pile&) {}

    void unseal() {
        if (game.traders) game.actor = lowest(game.traders);
    }
};

inline int stage(const Position& position) {
    const Game& game = position.game;
    const int part = game.actor == CHANCE ? 0 : 1 + game.players - std::popcount(game.holders);
    return ((game.players - 3) * 4 + game.round) * 4 + part;
}

// A seat that still has cards is given the mean of what is left to win.
inline int points(const Position& position, int seat) {
    const Game& game = position.game;
    const bool holds = game.actor != CHANCE && has(game.holders, seat);
    return 192 * game.score(seat) + 96 * holds * (std::popcount(game.holders) - 1);
}

// A hand's natural cards by colour, as sets of values from 0, for 1 to 4 copies.
struct Suits {
    std::array<std::array<Bits, 4>, 2> values;

    explicit Suits(const Hand& hand) {
        for (int copies = 0; copies < 4; ++copies)
            for (int colour : {BLACK, RED}) {
                Bits every_other = hand.kinds(copies + 1) >> colour & 0x5555;
                every_other = (every_other | every_other >> 1) & 0x3333;
                every_other = (every_other | every_other >> 2) & 0x0f0f;
                values[colour][copies] = (every_other | every_other >> 4) & 0xff;
            }
    }
};

// How well a hand can be got rid of.
inline void describe_shape(const Hand& hand, bool applies, Facts& facts) {
    static constexpr auto COUNT = [] {
        std::array<std::uint8_t, 256> ones{};
        for (unsigned byte = 0; byte < 256; ++byte) ones[byte] = std::popcount(byte);
        return ones;
    }();
    const auto [black, red] = Suits(hand).values;
    const Bits red_twos = red[0] & red[0] >> 1, red_fours = red_twos & red_twos >> 2;
    const Bits triples = red[2] | (red[1] & black[0]);
    const Bits any = black[0] | red[0], twos = black[0] & black[0] >> 1;
    const Bits threes =
        (twos & any >> 2) | (twos >> 1 & any) | (black[0] & black[0] >> 2 & any >> 1);
    const Bits in_threes = threes | threes << 1 | threes << 2;
    const Bits lonely_reds =
        red[0] & ~(red_twos | red_twos << 1 | triples | (in_threes & ~black[0]));
    const Bits lonely_blacks = black[0] & ~(black[1] | in_threes | triples);
    const int wilds = hand.count(WILD + BLACK) + hand.count(WILD + RED);
    facts.add_pair_if(applies, hand.size(), 18, wilds, 4);
    facts.add_pair_if(applies, COUNT[lonely_reds], 4, COUNT[lonely_blacks], 4);
    facts.add_pair_if(applies, lowest(lonely_reds | 256), 9, lowest(lonely_blacks | 256), 9);
    facts.add_pair_if(applies, COUNT[triples] + 3 * (red_fours != 0), 6,
                      COUNT[threes] + 4 * (black[3] != 0), 8);
    facts.add_pair_if(applies, COUNT[any & 15], 5, COUNT[any >> 4], 5);
}

inline Facts describe(const Position& position, int seat) {
    const Game& game = position.game;
    const Hand& hand = game.hands[seat];
    const Trick& trick = game.trick;
    const bool dealt = game.actor != CHANCE, holds = dealt && !hand.empty();
    const bool trading = dealt && game.traders, in_trick = holds && trick.types_used;
    Facts facts;
    facts.add(stage(position), STAGES);
    facts.add_pair(game.players - 1 - game.round, 4,
                   3 * game.wilds[seat][BLACK] + game.wilds[seat][RED], 9);
    facts.add_pair_if(holds, int(game.phase), 5, seats_after(game.actor, seat, game.players), 4);
    facts.add_pair_if(trading, has(game.traders, seat) + 2 * has(position.swapped, seat), 4,
                      std::popcount(game.traders), 5);
    const Move own = game.choices[seat];
    facts.add_if(trading && seat < game.actor && has(game.traders, seat),
                 own.verb == Verb::Add ? 2 + own.what : own.verb == Verb::Trade, 11);

    facts.add_pair_if(in_trick, seats_after(seat, trick.last_seat, game.players), 4, trick.passes,
                      3);
    facts.add_pair_if(holds, trick.floor - LOWEST, 8, std::popcount(trick.types_used), 6);
    facts.add_if(in_trick, trick.types_used & 15, 16);
    facts.add_if(in_trick, trick.types_used >> 4, 16);
    for (int card = 0; card < WILD; card += 2)
        facts.add_pair_if(holds, hand.count(card + BLACK), 5, hand.count(card + RED), 4);
    facts.add_pair_if(holds, hand.count(WILD + BLACK), 4, hand.count(WILD + RED), 4);
    const auto [black, red] = Suits(hand).values;
    for (int low : {0, 3})
        facts.add_if(holds, black[0] >> low & 31, 32), facts.add_if(holds, red[0] >> low & 31, 32);
    describe_shape(hand, holds, facts);

    for (int step = 1; step < MOST_PLAYERS; ++step) {
        const int rival = (seat + step) % game.players;
        const bool seated = step < game.players;
        facts.add_pair_if(seated && holds, game.hands[rival].size(), 16, position.wilds_held[rival],
                          3);
        facts.add_if(seated, 6 + game.score(seat) - game.score(rival), 13);
        facts.add_pair_if(seated && (trading || !dealt), game.wilds_left(rival), 5,
                          trading && has(game.traders, rival), 2);
    }
    return facts;
}

inline Facts describe(const Position& position, Move move, int first) {
    const Game& game = position.game;
    const bool plays = move.verb == Verb::Play, adds = move.verb == Verb::Add;
    const bool discards = move.verb == Verb::Discard && move.what != NONE;
    const Meld& meld = MELDS[plays ? move.what : 0];
    Hand after = game.hands[game.actor];
    Facts facts(first);
    facts.add(int(move.verb), VERBS.size());
    facts.add_if(adds, move.what, 9);
    for (int place = 0; place < 4; ++place) {
        const bool sheds = plays ? place < meld.cards.size() : discards && place == 0;
        const int card = !sheds ? 0 : plays ? meld.cards[place] : move.what;
        if (sheds) after.remove(card);
        facts.add_pair_if(sheds, card, KINDS, after.count(card), 4);
        if (place < 3) facts.end -= KINDS * 4;  // Each card takes from the same block.
    }
    if (adds && !several(game.traders))
        for (int colour : {BLACK, RED}) after.add(WILD + colour, move.added(colour));
    const int floor = plays && meld.cards[0] < WILD ? value_of(meld.cards[0]) : game.trick.floor;
    facts.add_pair_if(plays, meld.type, 8, floor - LOWEST, 8);
    int playable = 0;
    for (int card : each(after.kinds() & from(card_of(floor, BLACK))))
        playable += after.count(card);
    facts.add_pair_if(plays, playable, 8, after.size() - playable, 7);
    describe_shape(after, plays || adds || discards, facts);
    return facts;
}
