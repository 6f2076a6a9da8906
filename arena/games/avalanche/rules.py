"""How a game of Avalanche goes."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from random import Random
from typing import Self

from arena.games import deals
from arena.games.avalanche import words
from arena.games.avalanche.cards import DECK, MOVES_BY_RANK, SETS, Set, named, packed
from arena.games.avalanche.messages import Event, PlayedSet, View
from arena.games.game import OVER, Game, Json, Place, Shuffler
from arena.games.hands import holder_after, shown

HAND_SIZE = 10


class Avalanche(Game):
    id = "avalanche"
    title = "Avalanche"
    table_sizes = range(2, 7)
    default_players = 3
    milestones = {"deal": "major", "stop": "minor", "fall": "minor"}
    view_type = View
    event_type = Event
    is_in_the_tutorial = True

    narrate = staticmethod(words.narrate)

    def __init__(self, players: int, variant: str | None = None) -> None:
        super().__init__(players, variant)
        self.hands = [bytearray() for _ in range(players)]
        self.pile: list[str] = []
        """Top card first."""
        self.table: list[str] = []
        self.last: Set | None = None
        self.last_seat = 0
        self.collected: list[list[str]] = [[] for _ in range(players)]
        self.neutral: list[str] = []
        self.history: list[tuple[int, str]] = []

    # The deal

    def draw(self, rng: Shuffler) -> Json:
        hands, pile = deals.deal(DECK.elements(), self.players, HAND_SIZE, rng)
        return {"hands": hands, "pile": pile}

    def _apply_chance(self, record: Json) -> None:
        hands = deals.hands(record, self.players, HAND_SIZE)
        pile = deals.pile(record, "pile", DECK.total() - self.players * HAND_SIZE, "The draw pile")
        deals.check_drawn_from(DECK, [*hands, pile])

        self.hands, self.pile, self.actor = list(map(packed, hands)), pile.copy(), 0
        self.log.append({"type": "deal"})
        for seat, hand in enumerate(self.hands):
            self.log.append({"type": "receive", "only": seat, "cards": named(hand)})

    # A turn

    def _list_moves(self) -> list[str]:
        moves = ["draw"] if self.pile and not self.table else []
        hand = self.hands[self.actor]
        for rank in dict.fromkeys(hand):
            moves += MOVES_BY_RANK[rank][: hand.count(rank)]
        return moves

    def _apply(self, move: str) -> None:
        seat = self.actor
        self.history.append((seat, move))
        if move == "draw":
            self._draw_cards(seat, 1)
        else:
            self._play(seat, SETS[move])
        if not self.hands[seat]:
            self._run_out(seat)
        if self.actor != OVER:
            self.actor = holder_after(self.hands, seat)

    def _draw_cards(self, seat: int, most: int) -> None:
        cards, self.pile = packed(self.pile[:most]), self.pile[most:]
        self.hands[seat] = bytearray(sorted(self.hands[seat] + cards))
        self.log.append({"type": "draw", "seat": seat, "count": len(cards)})
        self.log.append({"type": "receive", "only": seat, "cards": named(cards)})

    def _play(self, seat: int, played: Set) -> None:
        first = self.hands[seat].index(played.rank)
        del self.hands[seat][first : first + played.size]
        self.table += played.cards
        self.log.append({"type": "play", "seat": seat, "cards": played.cards})

        effect = played.effect_on(self.last) if self.last else "grow"
        if effect == "grow":
            self.last, self.last_seat = played, seat
            return
        if effect == "stop":
            self.neutral += self.table
            self.log.append({"type": "stop", "count": len(self.table)})
        else:
            self.collected[self.last_seat] += self.table
            self.log.append({"type": "fall", "seat": self.last_seat, "count": len(self.table)})
        self.table, self.last = [], None

    def _run_out(self, seat: int) -> None:
        if self.pile:
            self._draw_cards(seat, HAND_SIZE)
            return
        self.log.append({"type": "out", "seat": seat})
        if sum(map(bool, self.hands)) <= 1:
            self.actor = OVER

    def scores(self) -> list[int]:
        return list(map(len, self.collected))

    # What a seat knows

    def view(self, seat: int) -> View:
        return {
            "seat": seat,
            "players": self.players,
            "actor": self.actor,
            "hand": named(self.hands[seat]),
            "hand_sizes": list(map(len, self.hands)),
            "pile": len(self.pile),
            "last": {"seat": self.last_seat, "cards": self.last.cards} if self.last else None,
            "table": self.table.copy(),
            "collected": list(map(list.copy, self.collected)),
            "neutral": self.neutral.copy(),
            "history": self.history.copy(),
        }

    @classmethod
    def sample(cls, view: View, rng: Random) -> Self:
        game = cls(view["players"])
        seen = Counter(chain(view["hand"], view["table"], view["neutral"], *view["collected"]))
        unseen = list((DECK - seen).elements())
        rng.shuffle(unseen)
        game.hands = [
            packed(view["hand"] if seat == view["seat"] else [unseen.pop() for _ in range(size)])
            for seat, size in enumerate(view["hand_sizes"])
        ]
        game.actor, game.pile = view["actor"], unseen[: view["pile"]]
        game.table, game.neutral = list(view["table"]), list(view["neutral"])
        if last := view["last"]:
            game.last, game.last_seat = SETS[" ".join(["play", *last["cards"]])], last["seat"]
        game.collected = [list(cards) for cards in view["collected"]]
        game.history = [(seat, move) for seat, move in view["history"]]
        return game

    def copy(self) -> Self:
        twin = self._shallow_copy()
        twin.hands = [hand.copy() for hand in self.hands]
        twin.collected = [cards.copy() for cards in self.collected]
        twin.pile = self.pile.copy()
        twin.table = self.table.copy()
        twin.neutral = self.neutral.copy()
        twin.history = self.history.copy()
        return twin

    def places(self) -> list[Place]:
        return [
            *(Place(named(hand), [seat]) for seat, hand in enumerate(self.hands)),
            Place(self.pile, []),
            *map(Place, [self.table, self.neutral, *self.collected]),
        ]

    # For people

    def frame(self, seat: int | None = None) -> Json:
        return {
            "hands": [shown(named(hand), seat in (None, s)) for s, hand in enumerate(self.hands)],
            "pile": shown(self.pile, seat is None),
            "table": self._sets_on_the_table(),
            "neutral": len(self.neutral),
            "scores": self.scores(),
        }

    def _sets_on_the_table(self) -> list[PlayedSet]:
        sets: list[PlayedSet] = []
        moves, left = reversed(self.history), len(self.table)
        while left:
            seat, move = next(moves)
            sets.insert(0, {"seat": seat, "cards": SETS[move].cards})
            left -= SETS[move].size
        return sets

    def text(self, names: Sequence[str], seat: int | None = None) -> str:
        return words.text(self.frame(seat), names)

    def explain_ranks(self, names: Sequence[str]) -> str:
        return words.explain_ranks(self.scores(), names)
