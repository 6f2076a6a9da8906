// What a view tells of the others' hands: what is known, and their moves since the trading ended.

#pragma once

#include "clues.hpp"

// The position in which the first card was played, if the hands are now as we guess.
inline Position first_lead(Position position, const Json& view) {
    Game& game = position.game;
    for (const Json& turn : view["history"].items) {
        Hand& hand = game.hands[turn[0].integer()];
        hand = joined(hand, cards_in(turn[1].text, CARDS));
    }
    for (int rivals = game.players - 1; const Json& seat : view["out"].items)
        game.totals[seat.integer()] -= rivals--;
    game.holders = bit(game.players) - 1, game.trick = {};
    game.phase = Phase::Play, game.actor = view["opener"].integer();
    position.count_wilds();
    return position;
}

// Those who were given another's hand: all who took a wild at the same time as somebody else.
inline Bits who_swapped(const Json& history) {
    Bits swapped = 0;
    for (std::size_t at = 1; at < history.items.size(); ++at)
        if (history[at][1].text.starts_with("add") && history[at - 1][1].text.starts_with("add"))
            swapped |= bit(history[at][0].integer()) | bit(history[at - 1][0].integer());
    return swapped;
}

inline Knowledge read_knowledge(const Json& view, Random& random) {
    const Game now = Guesser(view).guess(random);
    Knowledge known{Position(now.players), {}, {}, {}};
    known.guess.game = now, known.guess.swapped = who_swapped(view["history"]);
    known.guess.count_wilds();

    Hand rest = DECK;
    const auto take = [&](int card) {
        if (card < WILD) rest.remove(card);
    };
    for (const Json& card : view["gone"].items) take(number_of(card.text, CARDS));
    for (int seat = 0; seat < now.players; ++seat) {
        for (int card : now.hands[seat].as_pile()) take(card);
        for (const Json& card : view["known"][seat].items)
            known.certain[seat].add(number_of(card.text, CARDS));
    }
    known.certain[now.actor] = now.hands[now.actor];
    if (!now.traders && rest.count(RED_THREE)) rest.remove(RED_THREE);
    known.elsewhere = rest.as_pile();
    if (now.traders) return known;

    // Only the opener can have the red three, so it stays where the guess has it.
    const int opener = view["opener"].integer();
    if (now.hands[opener].count(RED_THREE) > known.certain[opener].count(RED_THREE))
        known.certain[opener].add(RED_THREE);

    Position position = first_lead(known.guess, view);
    for (const Json& turn : view["history"].items) {
        const std::string& name = turn[1].text;
        if (name == "keep" || name == "trade" || name.starts_with("add")) continue;
        const int seat = position.game.actor;
        const Move move = move_named(position.game, name);
        if (seat != now.actor && now.hands[seat].size() > known.certain[seat].size())
            known.clues.push_back(
                {position, move, without(position.game.hands[seat], now.hands[seat])});
        position.apply(move);
    }
    return known;
}
