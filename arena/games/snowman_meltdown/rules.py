"""How a game of Snowman Meltdown goes."""

from bisect import insort
from collections import Counter
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any, Self

from arena.games import deals
from arena.games.game import OVER, Game, Json, Place, Shuffler, rank_by
from arena.games.hands import holder_after
from arena.games.snowman_meltdown import words
from arena.games.snowman_meltdown.board import AXES, SQUARES, SUITS, TILES, fares, journeys
from arena.games.snowman_meltdown.messages import Event, Phase, Snowman, View

COINS = 6
SNOWMEN = 4
FULL_SIZE = 3
QUIET_TURNS = 3
TURNS_EACH = 200

_BOX_OF_TILES, _BOX_OF_SUITS = Counter(TILES.keys()), Counter(SUITS)
_FIELDS = {square: f"field {square}" for square in SQUARES}
_MELTS = {(square, size): f"melt {square} {size}" for square in SQUARES for size in (1, 2, 3)}


@cache
def _parsed(move: str) -> tuple[str, tuple[Any, ...]]:
    """A legal move's verb, and its squares and numbers."""
    verb, *parts = move.split()
    return verb, tuple(int(part) if part.isdigit() else part for part in parts)


class SnowmanMeltdown(Game):
    id = "snowman-meltdown"
    title = "Snowman Meltdown"
    table_sizes = range(2, 5)
    default_players = 2
    milestones = {"deal": "major", "out": "major", "blast": "minor", "holdup": "minor"}
    view_type = View
    event_type = Event

    narrate = staticmethod(words.narrate)

    def __init__(self, players: int, variant: str | None = None) -> None:
        super().__init__(players, variant)
        self.phase: Phase = "deal"
        self.turn = 0
        """Whose turn it is, even while another seat answers a holdup."""
        self.turns_left = TURNS_EACH * players
        self.tiles: dict[str, str] = {}
        self.suits: list[str] = []
        self.snowmen: list[list[Snowman]] = [[] for _ in range(players)]
        self.coins = [COINS] * players
        self.fields: list[str | None] = [None] * players
        self.clocks = [0] * players
        self.landed: str | None = None
        self.held_up: int | None = None
        self.out: list[int] = []
        self.bank = 0
        self.slush = 0
        """The coins and the snow that have left the game."""

    # The board

    def draw(self, rng: Shuffler) -> Json:
        tiles, suits = list(TILES), list(SUITS)
        rng.shuffle(tiles)
        rng.shuffle(suits)
        return {"tiles": tiles, "suits": suits[: self.players]}

    def _apply_chance(self, record: Json) -> None:
        tiles = deals.pile(record, "tiles", len(TILES), "The board")
        suits = deals.pile(record, "suits", self.players, "The suits")
        deals.check_drawn_from(_BOX_OF_TILES, [tiles], "the box")
        deals.check_drawn_from(_BOX_OF_SUITS, [suits], "the box")

        self.tiles, self.suits = dict(zip(SQUARES, tiles, strict=True)), suits.copy()
        for square, tile in self.tiles.items():
            if (suit := TILES[tile][0]) in suits:
                insort(self.snowmen[suits.index(suit)], (square, FULL_SIZE))
        self.log.append({"type": "deal", "tiles": self.tiles, "suits": self.suits})
        self.phase, self.actor = "move", 0

    # Moves

    def _list_moves(self) -> Sequence[str]:
        seat = self.actor
        if self.phase == "move":
            return self._moves_and_melts(seat)
        if self.phase == "field":
            return ["field none", *map(_FIELDS.__getitem__, dict(self.snowmen[seat]))]
        if self.phase == "attack":
            return [
                f"{attack} {owner} {size}"
                for owner, size in dict.fromkeys(self._victims(self.landed))
                for attack in ("blast", "holdup")
            ]
        return ["pay", "refuse"] if self.coins[seat] else ["refuse"]

    def _moves_and_melts(self, seat: int) -> list[str]:
        snowmen = {snowman: _MELTS[snowman] for snowman in self.snowmen[seat]}
        moves: list[str] = []
        if self.clocks[seat] < QUIET_TURNS:
            suit, can_pay = self.suits[seat], self.coins[seat] > 0
            fields = set(filter(None, self.fields))  # The mover's own has just been removed.
            for square, size in snowmen:
                reach = journeys(square, size, self.tiles[square], suit, can_pay)
                moves += reach.values()
                for field in fields:
                    if field in reach:
                        moves.remove(reach[field])
        moves += snowmen.values()
        return moves

    def _victims(self, landed: str | None) -> list[tuple[int, int]]:
        """The owner and size of each snowman there that the mover could attack."""
        return [
            (owner, size)
            for owner, snowmen in enumerate(self.snowmen)
            if owner != self.turn
            for square, size in snowmen
            if square == landed
        ]

    def _apply(self, move: str) -> None:
        verb, parts = _parsed(move)
        if verb == "move":
            self._move(*parts)
        elif verb == "field":
            self._raise_field(*parts)
        elif verb == "melt":
            self._melt_own(*parts)
        elif self.phase == "attack":
            self._attack(verb, *parts)
        else:
            self._answer(verb)

    # A turn

    def _move(self, square: str, size: int, to: str) -> None:
        seat = self.turn
        fare = fares(square, self.tiles[square], self.suits[seat])[to]
        self._spend(seat, fare)
        self.snowmen[seat].remove((square, size))
        insort(self.snowmen[seat], (to, size))
        self.log.append(
            {"type": "move", "seat": seat, "square": square, "size": size, "to": to, "paid": fare}
        )
        if self._victims(to):
            self.phase, self.landed, self.clocks[seat] = "attack", to, 0
        else:
            self.clocks[seat] += 1
            self._offer_field()

    def _melt_own(self, square: str, size: int) -> None:
        seat = self.turn
        self.clocks[seat] = 0 if self.clocks[seat] == QUIET_TURNS else self.clocks[seat] + 1
        self._melt(seat, square, size)
        self._offer_field()

    def _attack(self, attack: str, owner: int, size: int) -> None:
        assert self.landed
        self.log.append(
            {
                "type": attack,
                "seat": self.turn,
                "target": owner,
                "square": self.landed,
                "size": size,
            }
        )
        if attack == "holdup":
            self.phase, self.actor, self.held_up = "answer", owner, size
        else:
            self._melt(owner, self.landed, size)
            self._offer_field()

    def _answer(self, answer: str) -> None:
        assert self.landed
        assert self.held_up
        self.log.append({"type": answer, "seat": self.actor, "robber": self.turn})
        if answer == "pay":
            self.coins[self.actor] -= 1
            self.coins[self.turn] += 1
        else:
            self._melt(self.actor, self.landed, self.held_up)
        self._offer_field()

    def _offer_field(self) -> None:
        self.landed = self.held_up = None
        if len(self.out) == self.players - 1:
            self.phase, self.actor = "over", OVER
        elif self.coins[self.turn]:  # A player with no snowman has lost their coins too.
            self.phase, self.actor = "field", self.turn
        else:
            self._end_turn()

    def _raise_field(self, choice: str) -> None:
        if square := None if choice == "none" else choice:
            self._spend(self.turn, 1)
            self.fields[self.turn] = square
        self.log.append({"type": "field", "seat": self.turn, "square": square})
        self._end_turn()

    def _end_turn(self) -> None:
        self.turns_left -= 1
        if self.turns_left:
            self.turn = self.actor = holder_after(self.snowmen, self.turn)
            self.phase, self.fields[self.turn] = "move", None
        else:
            self.phase, self.actor = "over", OVER

    def _spend(self, seat: int, coins: int) -> None:
        self.coins[seat] -= coins
        self.bank += coins

    def _melt(self, seat: int, square: str, size: int) -> None:
        self.log.append({"type": "melt", "seat": seat, "square": square, "size": size})
        self.snowmen[seat].remove((square, size))
        self.slush += 1
        if size > 1:
            insort(self.snowmen[seat], (square, size - 1))
        elif not self.snowmen[seat]:
            self._spend(seat, self.coins[seat])
            self.fields[seat] = None
            self.out.append(seat)
            self.log.append({"type": "out", "seat": seat})

    # The result

    def scores(self) -> list[int]:
        return [sum([size for _, size in snowmen]) for snowmen in self.snowmen]

    def ranks(self) -> list[int]:
        lasted = [self.out.index(s) if s in self.out else self.players for s in range(self.players)]
        return rank_by(list(zip(lasted, self.scores(), self.coins, strict=True)))

    # What a seat knows, which is everything

    def view(self, seat: int) -> View:
        return {
            "seat": seat,
            "players": self.players,
            "actor": self.actor,
            "phase": self.phase,
            "turn": self.turn,
            "turns_left": self.turns_left,
            "tiles": self.tiles.copy(),
            "suits": self.suits.copy(),
            "snowmen": list(map(list.copy, self.snowmen)),
            "coins": self.coins.copy(),
            "fields": self.fields.copy(),
            "clocks": self.clocks.copy(),
            "landed": self.landed,
            "held_up": self.held_up,
            "out": self.out.copy(),
        }

    @classmethod
    def sample(cls, view: View, rng: Random) -> Self:
        game = cls(view["players"])
        game.actor, game.phase = view["actor"], view["phase"]
        game.turn, game.turns_left = view["turn"], view["turns_left"]
        game.tiles, game.suits = dict(view["tiles"]), list(view["suits"])
        game.snowmen = [[(square, size) for square, size in own] for own in view["snowmen"]]
        game.coins, game.fields = list(view["coins"]), list(view["fields"])
        game.clocks, game.out = list(view["clocks"]), list(view["out"])
        game.landed, game.held_up = view["landed"], view["held_up"]
        game.bank = COINS * game.players - sum(game.coins)
        game.slush = SNOWMEN * FULL_SIZE * len(game.suits) - sum(game.scores())
        return game

    def copy(self) -> Self:
        twin = self._shallow_copy()
        twin.snowmen = [snowmen.copy() for snowmen in self.snowmen]
        twin.coins = self.coins.copy()
        twin.fields = self.fields.copy()
        twin.clocks = self.clocks.copy()
        twin.out = self.out.copy()
        return twin

    def places(self) -> list[Place]:
        return [
            Place([*self.tiles.values(), *self.suits]),
            *(Place(["coin"] * coins) for coins in [*self.coins, self.bank]),
            *(Place(["snow"] * snow) for snow in [*self.scores(), self.slush]),
        ]

    # For people

    def frame(self, seat: int | None = None) -> Json:
        return {
            "phase": self.phase,
            "turn": self.turn,
            "turns_left": self.turns_left,
            "board": [self._square(square) for square in self.tiles],
            "landed": self.landed,
            "suits": self.suits.copy(),
            "coins": self.coins.copy(),
            "clocks": self.clocks.copy(),
            "out": self.out.copy(),
            "scores": self.scores(),
        }

    def _square(self, square: str) -> Json:
        suit, value = TILES[self.tiles[square]]
        return {
            "square": square,
            "suit": suit,
            "value": value,
            "axis": list(AXES[suit]),
            "snowmen": [
                {"seat": seat, "size": size}
                for seat, snowmen in enumerate(self.snowmen)
                for at, size in snowmen
                if at == square
            ],
            "fields": [seat for seat, field in enumerate(self.fields) if field == square],
        }

    def text(self, names: Sequence[str], seat: int | None = None) -> str:
        return words.text(self.frame(seat), names)

    def explain_ranks(self, names: Sequence[str]) -> str:
        return words.explain_ranks(self.frame(), TURNS_EACH * self.players, names)
