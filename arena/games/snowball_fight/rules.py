"""How a game of Snowball Fight goes."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from random import Random
from typing import Self

from arena.games import deals
from arena.games.game import CHANCE, OVER, Game, Json, Place, Shuffler, rank_by
from arena.games.hands import shown
from arena.games.snowball_fight import words
from arena.games.snowball_fight.cards import (
    CARDS,
    bare_front,
    cards_in,
    deck,
    throw_double,
    throw_single,
)
from arena.games.snowball_fight.messages import Event, View

HITS_TO_GO_OUT = 10
MOST_MOVES = 2000

_AT = {card: [f"{card} {seat}" for seat in range(7)] for card in ("single", "double", "splat")}


class SnowballFight(Game):
    id = "snowball-fight"
    title = "Snowball Fight"
    table_sizes = range(2, 8)
    default_players = 4
    unrated_sizes = (2,)
    variants = ("strategic", "classic")
    milestones = {"deal": "major", "out": "major", "reshuffle": "minor"}
    view_type = View
    event_type = Event

    narrate = staticmethod(words.narrate)

    def __init__(self, players: int, variant: str | None = None) -> None:
        super().__init__(players, variant)
        self.hand_size = 2 if self.variant == "strategic" else 0
        self.turn: int | None = None
        """Whose turn it is, even while it waits for a reshuffle. None before the deal."""
        self.hands: list[list[str]] = [[] for _ in range(players)]
        self.fronts = [bare_front() for _ in range(players)]
        self.out: list[int] = []
        self.draw_pile: list[str] = []
        """Top card first."""
        self.discards = dict.fromkeys(CARDS, 0)
        self.thrown = [[0] * players for _ in range(players)]
        self.moves = 0

    # The deal, and reshuffles

    def draw(self, rng: Shuffler) -> Json:
        if self.turn is None:
            cards = deck(self.players).elements()
            hands, pile = deals.deal(cards, self.players, self.hand_size, rng)
            return {"hands": hands, "pile": pile}
        pile = self._discarded()
        rng.shuffle(pile)
        return {"pile": pile}

    def _apply_chance(self, record: Json) -> None:
        if self.turn is None:
            self._deal(record)
        else:
            self._reshuffle(record)
        self._begin_turn(self.turn or 0)

    def _deal(self, record: Json) -> None:
        hands = deals.hands(record, self.players, self.hand_size)
        left = deck(self.players).total() - self.players * self.hand_size
        pile = deals.pile(record, "pile", left, "The draw pile")
        deals.check_drawn_from(deck(self.players), [*hands, pile])

        self.hands, self.draw_pile = list(map(sorted, hands)), pile.copy()
        self.log.append({"type": "deal"})
        for seat, hand in enumerate(self.hands):
            if hand:
                self.log.append({"type": "receive", "only": seat, "cards": hand.copy()})

    def _reshuffle(self, record: Json) -> None:
        pile = deals.pile(record, "pile", sum(self.discards.values()), "The new draw pile")
        deals.check_drawn_from(Counter(self.discards), [pile], "the discard pile")

        self.draw_pile, self.discards = pile.copy(), dict.fromkeys(CARDS, 0)
        self.log.append({"type": "reshuffle", "count": len(pile)})

    def _discarded(self) -> list[str]:
        return list(Counter(self.discards).elements())

    # A turn

    def _begin_turn(self, seat: int) -> None:
        self.turn = seat
        if not self.draw_pile:
            self.actor = CHANCE
            return
        card = self.draw_pile.pop(0)
        self.hands[seat].append(card)
        self.log.append({"type": "receive", "only": seat, "cards": [card]})
        self.actor = seat

    def _list_moves(self) -> list[str]:
        seat, fronts = self.actor, self.fronts
        hand, has_pile = self.hands[seat], fronts[seat]["pile"]
        targets = [s for s in range(self.players) if s != seat and s not in self.out]
        moves: list[str] = []
        if "single" in hand:
            moves += map(_AT["single"].__getitem__, targets)
        if "double" in hand and has_pile:
            moves += map(_AT["double"].__getitem__, targets)
        if "wall" in hand:
            moves.append("wall")
        if "fort" in hand:
            moves.append("fort")
        if "pile" in hand and not has_pile:
            moves.append("pile")
        if "splat" in hand:
            moves += [_AT["splat"][target] for target in targets if fronts[target]["pile"]]
        return moves or [f"discard {card}" for card in CARDS if card in hand]

    def _apply(self, move: str) -> None:
        seat = self.actor
        verb, _, rest = move.partition(" ")
        if verb == "discard":
            self._discard(seat, rest)
        elif rest:
            self._throw(seat, verb, int(rest))
        else:
            self._build(seat, verb)

        self.moves += 1
        if len(self.out) == self.players - 1 or self.moves == MOST_MOVES:
            self.actor = OVER
            return
        while (seat := (seat + 1) % self.players) in self.out:
            pass
        self._begin_turn(seat)

    def _discard(self, seat: int, card: str) -> None:
        self.hands[seat].remove(card)
        self.discards[card] += 1
        self.log.append({"type": "discard", "seat": seat, "card": card})

    def _build(self, seat: int, card: str) -> None:
        self.hands[seat].remove(card)
        if card == "pile":
            self.fronts[seat]["pile"] = True
        else:
            self.fronts[seat]["walls" if card == "wall" else "forts"] += 1
        self.log.append({"type": "build", "seat": seat, "card": card})

    def _throw(self, seat: int, card: str, target: int) -> None:
        self.hands[seat].remove(card)
        self.thrown[seat][target] += 1
        front = self.fronts[target]
        hits_before = front["hits"]
        if card == "single":
            discarded = throw_single(front)
        elif card == "double":
            discarded = throw_double(front, self.discards)
        else:
            front["pile"], discarded = False, ["pile", "splat"]
        for spent in discarded:
            self.discards[spent] += 1
        self.log.append(
            {
                "type": "throw",
                "seat": seat,
                "card": card,
                "target": target,
                "hits": front["hits"] - hits_before,
                "discarded": discarded,
            }
        )
        if front["hits"] >= HITS_TO_GO_OUT:
            self._put_out(target)

    def _put_out(self, seat: int) -> None:
        hand = sorted(self.hands[seat])
        for card in hand + cards_in(self.fronts[seat]):
            self.discards[card] += 1
        self.hands[seat], self.fronts[seat] = [], bare_front(self.fronts[seat]["hits"])
        self.out.append(seat)
        self.log.append({"type": "out", "seat": seat, "hand": hand})

    # The result

    def scores(self) -> list[int]:
        return [max(0, HITS_TO_GO_OUT - front["hits"]) for front in self.fronts]

    def ranks(self) -> list[int]:
        lasted = [self.out.index(s) if s in self.out else self.players for s in range(self.players)]
        return rank_by(list(zip(lasted, self.scores(), strict=True)))

    # What a seat knows

    def view(self, seat: int) -> View:
        return {
            "seat": seat,
            "players": self.players,
            "variant": self.variant,
            "actor": self.actor,
            "turn": self.turn,
            "hand": sorted(self.hands[seat]),
            "hand_sizes": list(map(len, self.hands)),
            "fronts": [front.copy() for front in self.fronts],
            "out": self.out.copy(),
            "draw_pile": len(self.draw_pile),
            "discards": self.discards.copy(),
            "thrown": list(map(list.copy, self.thrown)),
            "moves": self.moves,
        }

    @classmethod
    def sample(cls, view: View, rng: Random) -> Self:
        game = cls(view["players"], view["variant"])
        seen = Counter(chain(view["hand"], *map(cards_in, view["fronts"])))
        unseen = list((deck(game.players) - seen - Counter(view["discards"])).elements())
        rng.shuffle(unseen)
        game.hands = [
            list(view["hand"]) if seat == view["seat"] else [unseen.pop() for _ in range(size)]
            for seat, size in enumerate(view["hand_sizes"])
        ]
        game.draw_pile, game.discards = unseen[: view["draw_pile"]], dict(view["discards"])
        game.actor, game.turn, game.moves = view["actor"], view["turn"], view["moves"]
        game.fronts = [front.copy() for front in view["fronts"]]
        game.out = list(view["out"])
        game.thrown = [list(counts) for counts in view["thrown"]]
        return game

    def copy(self) -> Self:
        twin = self._shallow_copy()
        twin.hands = [hand.copy() for hand in self.hands]
        twin.fronts = [front.copy() for front in self.fronts]
        twin.thrown = [counts.copy() for counts in self.thrown]
        twin.out = self.out.copy()
        twin.draw_pile = self.draw_pile.copy()
        twin.discards = self.discards.copy()
        return twin

    def places(self) -> list[Place]:
        return [
            *(Place(sorted(hand), [seat]) for seat, hand in enumerate(self.hands)),
            *(Place(cards_in(front)) for front in self.fronts),
            Place(self.draw_pile, []),
            Place(self._discarded()),
        ]

    # For people

    def frame(self, seat: int | None = None) -> Json:
        return {
            "hands": [shown(sorted(hand), seat in (None, s)) for s, hand in enumerate(self.hands)],
            "fronts": [front.copy() for front in self.fronts],
            "out": self.out.copy(),
            "draw_pile": shown(self.draw_pile, seat is None),
            "discards": self.discards.copy(),
            "scores": self.scores(),
        }

    def text(self, names: Sequence[str], seat: int | None = None) -> str:
        return words.text(self.frame(seat), names)

    def explain_ranks(self, names: Sequence[str]) -> str:
        return words.explain_ranks(self.frame(), self.moves, names)
