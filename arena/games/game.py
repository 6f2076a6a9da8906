"""The interface that the referee, replays, the viewer and house bots are written against."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy
from random import Random
from typing import Any, ClassVar, Final, Literal, NamedTuple, Protocol, Self

from arena.games import wording

CHANCE: Final = -1
OVER: Final = -2

Json = Mapping[str, Any]


class RulesError(ValueError):
    """Something that the rules do not allow."""


class NoSuchGame(RulesError):
    """An unknown game, rules version, variant or table size."""


class IllegalMove(RulesError):
    pass


class ImpossibleDeal(RulesError):
    pass


class Shuffler(Protocol):
    """All the randomness that a chance record may use. `random.Random` will do."""

    def shuffle(self, items: list[Any], /) -> None: ...

    def randrange(self, stop: int, /) -> int: ...


class Place(NamedTuple):
    """Somewhere that cards, coins or other pieces lie, and who may look at them."""

    pieces: Sequence[Any]
    seen_by: Collection[int] | None = None
    """Seats, or None for everyone. How many pieces there are is never a secret."""


class Game(ABC):
    """The class is a game's rules; an instance is one play-through.

    A game supplies the four abstract methods, and `draw` and `_apply_chance` if it has any luck.
    All the rest has a default. docs/own-game.md walks through an example.
    """

    id: ClassVar[str]
    title: ClassVar[str]
    rules: ClassVar[int] = 1
    """Rises when a ruling changes play."""
    table_sizes: ClassVar[range]
    default_players: ClassVar[int]
    unrated_sizes: ClassVar[tuple[int, ...]] = ()
    """Table sizes at which skill makes no difference."""
    variants: ClassVar[tuple[str, ...]] = ("standard",)
    """The first is the default."""
    random_opening_turns: ClassVar[int] = 2
    """In a match of a game with no luck, the most turns a seat that are played at random."""
    milestones: ClassVar[Mapping[str, Literal["major", "minor"]]] = {}
    """Event types for a viewer to mark: major for a new hand, minor for the end of a trick."""
    view_type: ClassVar[Any] = dict[str, Any]
    """A TypedDict, from which the view's JSON Schema is made."""
    event_type: ClassVar[Any] = dict[str, Any]
    """Likewise, a union of TypedDicts."""

    def __init__(self, players: int, variant: str | None = None) -> None:
        if players not in self.table_sizes:
            sizes = wording.sizes_of(self.table_sizes)
            raise NoSuchGame(f"{self.title} is for {sizes} players, not {players}.")
        if variant is not None and variant not in self.variants:
            known = ", ".join(self.variants)
            raise NoSuchGame(f"{self.title} has no variant {variant!r}. Its variants: {known}.")
        self.players = players
        self.variant = variant or self.variants[0]
        self.actor: int = CHANCE
        """The seat that acts next, or CHANCE, or OVER."""
        self.log: list[Json] = []
        """Every event so far. Each has a `type`; one with `only` is seen by that seat alone."""
        self._legal: Sequence[str] | None = None

    # Playing

    def legal(self) -> Sequence[str]:
        """The actor's moves, always in the same order for one position."""
        if self._legal is None:
            self._legal = self._list_moves() if self.actor >= 0 else ()
        return self._legal

    def apply(self, move: str) -> None:
        """Make the actor's move, or raise IllegalMove and change nothing."""
        if move not in (self._legal or self.legal()):
            raise IllegalMove(f"{move!r:.80} is not legal here: {self._objection(move)}.")
        self._legal = None
        self._apply(move)

    def draw(self, rng: Shuffler) -> Json:
        """A chance record that could come next. It changes nothing until it is applied."""
        raise NotImplementedError(f"{self.title} must define `draw`, or set `actor` to a seat.")

    def apply_chance(self, record: Json) -> None:
        """Take a chance record, or raise ImpossibleDeal and change nothing."""
        if self.actor != CHANCE:
            raise ImpossibleDeal("No chance record is due here.")
        self._apply_chance(record)
        self._legal = None

    @abstractmethod
    def scores(self) -> list[int]:
        """Each seat's score as things stand. Higher is better."""

    def ranks(self) -> list[int]:
        """Each seat's place once the game is over. Override it to break ties."""
        return rank_by(self.scores())

    # What a seat knows

    @abstractmethod
    def view(self, seat: int) -> Json:
        """All that `seat` may know and remember."""

    def events(self, seat: int, since: int = 0) -> list[Json]:
        """What `seat` has seen happen since `log` had `since` entries."""
        return [event for event in self.log[since:] if event.get("only", seat) == seat]

    @classmethod
    def sample(cls, view: Any, rng: Random) -> Self:
        """A whole game that would give this view, with all that is hidden drawn at random."""
        raise NotImplementedError(f"{cls.title} has no forward model: it does not define `sample`.")

    def every_move(self) -> Sequence[str]:
        """All that could ever be legal at this table, in a fixed order, for learning agents."""
        return ()

    def copy(self) -> Self:
        """An independent game in the same position. Override it if searches need more speed."""
        return deepcopy(self)

    # For people

    def frame(self, seat: int | None = None) -> Json:
        """The table as `seat` sees it, hidden cards being None; with no seat, everything."""
        seats = range(self.players) if seat is None else [seat]
        return {f"seat {shown}": self.view(shown) for shown in seats}

    def text(self, names: Sequence[str], seat: int | None = None) -> str:
        """The same picture, for a terminal."""
        return wording.outline(self.frame(seat))

    @staticmethod
    def narrate(event: Any, names: Sequence[str]) -> str:
        """An event, as a plain sentence."""
        return wording.plain_event(event, names)

    def explain_ranks(self, names: Sequence[str]) -> str:
        """Once the game is over, the rules that decided the places, in a sentence or two.

        It follows a sentence that names the winner, who may differ after a fault.
        """
        scores = self.scores()
        if self.ranks() != rank_by(scores):
            return f"The rules of {self.title} decide the places, and not the scores alone."
        return " ".join(["The highest score wins.", *wording.unbroken_ties(names, scores)])

    # For the conformance suite, which holds views and events to what is declared here

    def places(self) -> list[Place]:
        """Where every piece is, spent ones included, so that no move changes the whole."""
        return []

    def sealed(self) -> Collection[int]:
        """The seats whose last choice is still a secret, while others choose at the same time."""
        return ()

    # For the rules to supply

    @abstractmethod
    def _list_moves(self) -> Sequence[str]:
        """The moves open to `actor`, who is a seat."""

    @abstractmethod
    def _apply(self, move: str) -> None:
        """Make a move that is known to be legal, log it, and set `actor`."""

    def _apply_chance(self, record: Json) -> None:
        """Check a record that may hold anything at all, then apply it, log it and set `actor`."""
        raise NotImplementedError(f"{self.title} must define `_apply_chance`.")

    def _objection(self, move: str) -> str:
        """Why a move is not legal."""
        if self.actor < 0:
            return "the game is over" if self.actor == OVER else "a chance record is due"
        return "the legal moves are " + ", ".join(self.legal())

    def _shallow_copy(self) -> Self:
        """The start of a quick `copy`, which must go on to copy whatever it changes in place."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin.log = self.log.copy()
        return twin


def rank_by(merits: Sequence[Any]) -> list[int]:
    """Places, with the greatest merit first and ties shared.

    >>> rank_by([9, 7, 7, 3])
    [1, 2, 2, 4]
    """
    return [1 + sum(other > merit for other in merits) for merit in merits]
