"""How a game of Must Not Follow goes."""

from collections.abc import Sequence
from itertools import combinations
from random import Random
from typing import Self

from arena.games import deals
from arena.games.game import CHANCE, OVER, Game, Json, Place, Shuffler, rank_by
from arena.games.hands import holder_after
from arena.games.must_not_follow import words
from arena.games.must_not_follow.cards import (
    BLACK_FOUR,
    CARDS,
    DECK,
    HAND_SIZE,
    NATURALS,
    PLAY_MOVES,
    PLAYS,
    RED_RUN_OF_FOUR,
    RED_THREE,
    TYPE_NAMES,
    named,
    packed,
)
from arena.games.must_not_follow.guessing import guess_hands
from arena.games.must_not_follow.messages import Event, Phase, PlayedMeld, View
from arena.melds import shedding_classify, shedding_fits, shedding_playable
from arena.melds.shedding import LOWEST, MELDS, WILD, Meld


class MustNotFollow(Game):
    id = "must-not-follow"
    title = "Must Not Follow"
    table_sizes = range(3, 5)
    default_players = 4
    milestones = {"deal": "major", "trick": "minor"}
    view_type = View
    event_type = Event

    narrate = staticmethod(words.narrate)

    def __init__(self, players: int, variant: str | None = None) -> None:
        super().__init__(players, variant)
        self.phase: Phase = "deal"
        self.round = 0
        self.totals = [0] * players
        self.wilds = [["BW", "BW", "RW", "RW"] for _ in range(players)]
        self._lay_out([[]] * players)

    def _lay_out(self, hands: Sequence[list[str]]) -> None:
        self.hands = list(map(packed, hands))
        self.seen_by = [frozenset([seat]) for seat in range(self.players)]
        """Who has held each hand this round, and so knows all that is in it."""
        self.traders: list[int] = []
        self.choices: dict[int, str] = {}
        self.opener: int | None = None
        self.red_three: int | None = None
        """The opener, if everyone can tell that they had the red three."""
        self.gone: list[str] = []
        self.out: list[int] = []
        self.history: list[tuple[int, str]] = []
        self._clear_trick()

    def _clear_trick(self) -> None:
        self.trick: list[PlayedMeld] = []
        self.floor, self.used, self.passes = LOWEST, 0, 0

    # The deal

    def draw(self, rng: Shuffler) -> Json:
        hands, _ = deals.deal(DECK.elements(), self.players, HAND_SIZE, rng)
        return {"hands": hands}

    def _apply_chance(self, record: Json) -> None:
        hands = deals.hands(record, self.players, HAND_SIZE)
        deals.check_drawn_from(DECK, hands)

        self._lay_out(hands)
        self.log.append({"type": "deal", "round": self.round})
        self.traders = list(range(self.players))
        self._look_and_declare()

    # Moves

    def _list_moves(self) -> list[str]:
        hand = self.hands[self.actor]
        match self.phase:
            case "play":
                plays = shedding_playable(hand, self.floor, self.used, PLAY_MOVES)
                return ["pass", *plays] if self.trick else plays
            case "close":
                return ["end", "continue"]
            case "discard":
                return ["discard none", *(f"discard {card}" for card in named(dict.fromkeys(hand)))]
            case _:
                return self._trading_moves(self.actor)

    def _apply(self, move: str) -> None:
        seat = self.actor
        if self.opener is None:
            self._choose(seat, move)
            return
        self.history.append((seat, move))
        if move == "pass":
            self._pass(seat)
        elif self.phase == "play":
            self._play(seat, PLAYS[move])
        elif self.phase == "close":
            self._close_or_continue(seat, move)
        else:
            self._discard(seat, move.removeprefix("discard "))

    def _objection(self, move: str) -> str:
        verb, *cards = str(move).split(" ")
        if self.phase == "play" and verb == "play" and set(cards) <= set(CARDS):
            meld = shedding_classify(packed(cards))
            if meld is None:
                return "those cards are not a meld"
            if not shedding_fits(meld, LOWEST, self.used):
                return f"this trick has had its {TYPE_NAMES[MELDS[meld].type]}"
            if not shedding_fits(meld, self.floor, self.used):
                return f"it starts below the floor of {self.floor}"
        return super()._objection(move)

    # Trading

    def _look_and_declare(self) -> None:
        for seat in self.traders:
            self.log.append({"type": "hand", "only": seat, "cards": named(self.hands[seat])})
        self.phase, self.actor = "declare", self.traders[0]

    def _trading_moves(self, seat: int) -> list[str]:
        wilds = self.wilds[seat]
        if self.phase == "declare":
            return ["keep", "trade"] if wilds else ["keep"]
        counts = [1] if len(self.traders) > 1 else range(len(wilds) + 1)
        picks = dict.fromkeys(pick for count in counts for pick in combinations(wilds, count))
        return [f"add {' '.join(pick) or 'none'}" for pick in picks]

    def _choose(self, seat: int, move: str) -> None:
        self.choices[seat] = move
        self.log.append({"type": "choose", "only": seat, "move": move})
        if len(self.choices) < len(self.traders):
            self.actor = self.traders[len(self.choices)]
            return
        choices, self.choices = self.choices, {}
        self.history += choices.items()
        if self.phase == "declare":
            self._show_declarations(choices)
        else:
            self._add_wilds(choices)

    def _show_declarations(self, choices: dict[int, str]) -> None:
        self.traders = [seat for seat, move in choices.items() if move == "trade"]
        self.log.append({"type": "declare", "traders": self.traders})
        if self.traders:
            self.phase, self.actor = "add", self.traders[0]
        else:
            self._begin_shedding()

    def _add_wilds(self, choices: dict[int, str]) -> None:
        for seat, move in choices.items():
            cards = [] if move == "add none" else move.split()[1:]
            for card in cards:
                self.wilds[seat].remove(card)
            self.hands[seat] = bytearray(sorted(self.hands[seat] + packed(cards)))
            self.log.append({"type": "add", "seat": seat, "cards": cards})
        if len(self.traders) > 1:
            self._pass_hands()
        else:
            self._begin_shedding()

    def _pass_hands(self) -> None:
        hands, seen_by = self.hands.copy(), self.seen_by.copy()
        for place, seat in enumerate(self.traders):
            giver = self.traders[place - 1]
            self.hands[seat], self.seen_by[seat] = hands[giver], seen_by[giver] | {seat}
        self.log.append({"type": "swap", "traders": self.traders})
        self._look_and_declare()

    # Shedding

    def _begin_shedding(self) -> None:
        clockwise = [(self.round + step) % self.players for step in range(self.players)]
        trailing = min(clockwise, key=self.totals.__getitem__)
        opener = next((s for s in clockwise if RED_THREE in self.hands[s]), trailing)
        if opener != trailing or self.players * HAND_SIZE == DECK.total():
            self.red_three = opener
        self.phase, self.actor, self.opener, self.traders = "play", opener, opener, []
        self.log.append({"type": "open", "seat": opener})

    def _play(self, seat: int, meld: Meld) -> None:
        hand, name, cards = self.hands[seat], TYPE_NAMES[meld.type], named(meld.cards)
        for card in meld.cards:
            hand.remove(card)
        self.gone += cards
        self.trick.append({"seat": seat, "meld": name, "cards": cards})
        self.floor, self.passes = meld.floor_after(self.floor), 0
        self.used |= 1 << meld.type
        self.log.append(
            {"type": "play", "seat": seat, "meld": name, "cards": cards, "floor": self.floor}
        )
        if not hand:
            self._go_out(seat)
        if len(self.out) == self.players - 1:
            self._end_round()
        elif meld.type == BLACK_FOUR:
            self.phase = "close"
        elif meld.type == RED_RUN_OF_FOUR and len(hand) >= 2:
            self.phase = "discard"
        else:
            self.actor = holder_after(self.hands, seat)

    def _pass(self, seat: int) -> None:
        self.log.append({"type": "pass", "seat": seat})
        self.passes += 1
        last = self.trick[-1]["seat"]
        rivals = self.players - len(self.out) - (last not in self.out)
        if self.passes < rivals:
            self.actor = holder_after(self.hands, seat)
        else:
            self._close_trick(last)

    def _close_or_continue(self, seat: int, move: str) -> None:
        self.log.append({"type": move, "seat": seat})
        self.phase = "play"
        if move == "end":
            self._close_trick(seat)
        else:
            self.actor = holder_after(self.hands, seat)

    def _discard(self, seat: int, card: str) -> None:
        if card != "none":
            self.hands[seat].remove(CARDS.index(card))
            self.gone.append(card)
        self.log.append({"type": "discard", "seat": seat, "card": None if card == "none" else card})
        self.phase, self.actor = "play", holder_after(self.hands, seat)

    def _close_trick(self, last: int) -> None:
        self._clear_trick()
        self.actor = last if self.hands[last] else holder_after(self.hands, last)
        self.log.append({"type": "trick", "leader": self.actor})

    # Scoring

    def _go_out(self, seat: int) -> None:
        self.out.append(seat)
        points = self.players - len(self.out)
        self.totals[seat] += points
        self.log.append({"type": "out", "seat": seat, "points": points})

    def _end_round(self) -> None:
        self.log.append({"type": "score", "scores": self.scores()})
        self.round += 1
        self.phase, self.actor = ("deal", CHANCE) if self.round < self.players else ("over", OVER)

    def scores(self) -> list[int]:
        return self.totals.copy()

    def ranks(self) -> list[int]:
        return rank_by([(total, -len(self.wilds[s])) for s, total in enumerate(self.totals)])

    # What a seat knows

    def _known(self, holder: int, seat: int | None) -> list[str]:
        """The cards that `seat` can tell are in that hand. Every wild got there in the open."""
        hand = self.hands[holder]
        if seat is None or seat in self.seen_by[holder]:
            return named(hand)
        wilds = named(hand.lstrip(NATURALS)) if hand and hand[-1] >= WILD else []
        return ["R3", *wilds] if holder == self.red_three and RED_THREE in hand else wilds

    def view(self, seat: int) -> View:
        return {
            "seat": seat,
            "players": self.players,
            "actor": self.actor,
            "phase": self.phase,
            "round": self.round,
            "hand": named(self.hands[seat]),
            "hand_sizes": list(map(len, self.hands)),
            "known": [[] if s == seat else self._known(s, seat) for s in range(self.players)],
            "wilds": list(map(list.copy, self.wilds)),
            "traders": self.traders.copy(),
            "chosen": self.choices.get(seat),
            "opener": self.opener,
            "trick": self.trick.copy(),
            "floor": self.floor,
            "passes": self.passes,
            "gone": self.gone.copy(),
            "out": self.out.copy(),
            "history": self.history.copy(),
            "scores": self.totals.copy(),
        }

    @classmethod
    def sample(cls, view: View, rng: Random) -> Self:
        game, me = cls(view["players"]), view["seat"]
        game._lay_out(guess_hands(view, rng))
        for seat, known in enumerate(view["known"]):
            if len(known) == view["hand_sizes"][seat] > 0:
                game.seen_by[seat] |= {me}
            elif "R3" in known:
                game.red_three = seat
        game.phase, game.actor, game.round = view["phase"], view["actor"], view["round"]
        game.wilds = [list(wilds) for wilds in view["wilds"]]
        game.traders, game.opener = list(view["traders"]), view["opener"]
        game.trick, game.floor, game.passes = list(view["trick"]), view["floor"], view["passes"]
        game.used = sum(1 << TYPE_NAMES.index(played["meld"]) for played in game.trick)
        game.gone, game.out = list(view["gone"]), list(view["out"])
        game.history = [(seat, move) for seat, move in view["history"]]
        game.totals = list(view["scores"])
        for seat in game.traders:
            if seat < game.actor:
                own = view["chosen"] if seat == me else None
                game.choices[seat] = own or rng.choice(game._trading_moves(seat))
        return game

    def copy(self) -> Self:
        twin = self._shallow_copy()
        twin.hands = [hand.copy() for hand in self.hands]
        twin.wilds = [wilds.copy() for wilds in self.wilds]
        twin.seen_by = self.seen_by.copy()
        twin.choices = self.choices.copy()
        twin.trick = self.trick.copy()
        twin.gone = self.gone.copy()
        twin.out = self.out.copy()
        twin.history = self.history.copy()
        twin.totals = self.totals.copy()
        return twin

    def places(self) -> list[Place]:
        hands = [Place(named(hand), [seat]) for seat, hand in enumerate(self.hands)]
        return [*hands, *map(Place, [*self.wilds, self.gone])]

    def sealed(self) -> list[int]:
        return list(self.choices)

    # For people

    def frame(self, seat: int | None = None) -> Json:
        known = [self._known(holder, seat) for holder in range(self.players)]
        used = {played["meld"] for played in self.trick}
        return {
            "phase": self.phase,
            "round_number": self.round + (self.actor >= 0),
            "hands": [[None] * (len(self.hands[s]) - len(k)) + k for s, k in enumerate(known)],
            "wilds": [wilds.copy() for wilds in self.wilds],
            "traders": self.traders.copy(),
            "trick": self.trick.copy(),
            "types": [{"meld": name, "used": name in used} for name in TYPE_NAMES],
            "floor": self.floor,
            "out": self.out.copy(),
            "scores": self.scores(),
        }

    def text(self, names: Sequence[str], seat: int | None = None) -> str:
        return words.text(self.frame(seat), names)

    def explain_ranks(self, names: Sequence[str]) -> str:
        return words.explain_ranks(self.frame(), names)
