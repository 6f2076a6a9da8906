"""Icicles: a whole game, with a deal, hidden cards and choices made at the same time."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Self

from arena.games import OVER, Game, Json, Place, Shuffler, deals

DECK = [str(number) for number in range(1, 16)]
PRIZES = [1, 2, 4, 8, 16]
HAND_SIZE = len(PRIZES)


class Icicles(Game):
    id = "icicles"
    title = "Icicles"
    table_sizes = range(2, 4)
    default_players = 3

    def __init__(self, players: int, variant: str | None = None) -> None:
        super().__init__(players, variant)
        self.hands: list[list[str]] = [[] for _ in range(players)]
        self.choices: list[str] = []
        self.shown: list[str] = []
        self.points = [0] * players

    @property
    def round(self) -> int:
        return len(self.shown) // self.players

    def draw(self, rng: Shuffler) -> Json:
        hands, _ = deals.deal(DECK, self.players, HAND_SIZE, rng)
        return {"hands": hands}

    def _apply_chance(self, record: Json) -> None:
        hands = deals.hands(record, self.players, HAND_SIZE)
        deals.check_drawn_from(Counter(DECK), hands)
        self.hands, self.actor = [sorted(hand, key=int) for hand in hands], 0
        for seat, hand in enumerate(self.hands):
            self.log.append({"type": "deal", "only": seat, "cards": hand.copy()})

    def _list_moves(self) -> list[str]:
        return [f"play {card}" for card in self.hands[self.actor]]

    def _apply(self, move: str) -> None:
        self.choices.append(move.removeprefix("play "))
        self.log.append({"type": "choose", "only": self.actor, "card": self.choices[-1]})
        self.actor += 1
        if self.actor == self.players:
            self._show()

    def _show(self) -> None:
        cards, points, self.choices = self.choices, PRIZES[self.round], []
        for hand, card in zip(self.hands, cards, strict=True):
            hand.remove(card)
        self.shown += cards
        winner = cards.index(max(cards, key=int))
        self.points[winner] += points
        self.log.append({"type": "show", "seat": winner, "cards": cards, "points": points})
        self.actor = 0 if self.hands[0] else OVER

    def scores(self) -> list[int]:
        return self.points.copy()

    def view(self, seat: int) -> Json:
        return {
            "seat": seat,
            "players": self.players,
            "actor": self.actor,
            "hand": self.hands[seat].copy(),
            "choice": self.choices[seat] if seat < len(self.choices) else None,
            "shown": self.shown.copy(),
            "scores": self.scores(),
        }

    @classmethod
    def sample(cls, view: Json, rng: Random) -> Self:
        game = cls(view["players"])
        game.actor, game.shown, game.points = view["actor"], [*view["shown"]], [*view["scores"]]
        unseen = [card for card in DECK if card not in view["hand"] + view["shown"]]
        rng.shuffle(unseen)
        for seat in range(game.players):
            own = seat == view["seat"]
            hand = view["hand"] if own else [unseen.pop() for _ in view["hand"]]
            game.hands[seat] = sorted(hand, key=int)
            if seat < game.actor:
                game.choices.append(view["choice"] if own else rng.choice(hand))
        return game

    # The rest is optional. A terminal lists the frame, and table.py describes what is drawn.

    def frame(self, seat: int | None = None) -> Json:
        def seen(owner: int, card: str) -> str | None:
            return card if seat in (None, owner) else None

        rounds = [self.shown[n * self.players :][: self.players] for n in range(self.round)]
        return {
            "hands": [
                [seen(owner, card) for card in hand if card not in self.choices]
                for owner, hand in enumerate(self.hands)
            ],
            "chosen": [seen(owner, card) for owner, card in enumerate(self.choices)],
            "prizes": PRIZES,
            "winners": [cards.index(max(cards, key=int)) for cards in rounds],
            "scores": self.scores(),
        }

    @staticmethod
    def narrate(event: Json, names: Sequence[str]) -> str:
        if event["type"] == "deal":
            return f"{names[event['only']]} holds {' '.join(event['cards'])}."
        if event["type"] == "choose":
            return f"{names[event['only']]} chooses the {event['card']}."
        cards = ", ".join(event["cards"])
        return f"The cards are {cards}, so {names[event['seat']]} wins {event['points']}."

    def explain_ranks(self, names: Sequence[str]) -> str:
        # Each prize is worth more than all those before it.
        last = self.shown[-self.players :]
        taker = names[last.index(max(last, key=int))]
        return f"The most points win, and {taker} took the last icicle, which outweighs the rest."

    # With these two, the conformance suite can look for lost cards and leaks.

    def places(self) -> list[Place]:
        return [Place(self.shown), *(Place(hand, [seat]) for seat, hand in enumerate(self.hands))]

    def sealed(self) -> range:
        return range(len(self.choices))
