"""What a replay of one of OpenSpiel's games keeps, so that it can be shown without OpenSpiel.

Those rules are not ours to keep: the extra may be removed, or a later version may play otherwise.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import msgspec

from arena.games import CHANCE, OVER, Game, Json, RulesError, find_game, openspiel
from arena.games.openspiel.shown import Shown


class Moment(msgspec.Struct, omit_defaults=True):
    """The start, or what follows one step."""

    actor: int
    picture: str
    events: list[dict[str, Any]] = []
    returns: list[float] | None = None
    """Where they have changed."""
    sights: dict[str, str] = {}
    """In a game with secrets: by seat, where its picture has changed."""
    forced: bool = False
    """Whether the actor has but one move."""


class Recording(msgspec.Struct):
    version: str
    title: str
    moments: list[Moment]


def record(game: Shown, steps: Sequence[Json]) -> Recording:
    """`game` is new."""
    moments: list[Moment] = []
    returns: list[float] = []
    sights: dict[str, str] = {}
    for step in [None, *steps]:
        logged = len(game.log)
        if step and "chance" in step:
            game.apply_chance(step["chance"])
        elif step:
            game.apply(step["move"])
        moment = Moment(game.actor, game.picture(None), list(map(dict, game.log[logged:])))
        moment.forced = len(game.legal()) == 1
        if game.returns() != returns:
            moment.returns = returns = game.returns()
        for seat in range(game.players) if game.has_secrets else ():
            if (sight := game.picture(seat)) != sights.get(str(seat)):
                moment.sights[str(seat)] = sights[str(seat)] = sight
        moments.append(moment)
    return Recording(installed_version(), game.title, moments)


@cache
def installed_version() -> str:
    from importlib.metadata import version  # slow to import, and rarely needed

    return version("open_spiel")


def new_game(
    game_id: str, players: int, variant: str, steps: Sequence[Json], recording: Recording
) -> Game:
    """OpenSpiel's own game if it is here and plays as it did, and otherwise the recording."""
    try:
        game = find_game(game_id)(players, variant)
        if not isinstance(game, Shown) or recording.version == installed_version():
            return game
        if record(game.copy(), steps).moments == recording.moments:
            return game
    except (RulesError, LookupError, TypeError):
        pass
    return _recorded_class(game_id, recording.title)(players, variant, recording)


class Recorded(Shown):
    """Shows its moments in turn, whatever steps it is given. It can check nothing."""

    def __init__(self, players: int, variant: str, recording: Recording) -> None:
        self.table_sizes = range(players, players + 1)  # type: ignore[misc]
        super().__init__(players)
        self.variant, self._recording, self._at = variant, recording, -1
        self._returns = [0.0] * players
        self._sights: dict[str, str] = {}
        self._next_moment()

    def why_unchecked(self) -> str:
        version = self._recording.version
        here = f"OpenSpiel {installed_version()}" if openspiel.is_installed() else "no OpenSpiel"
        return (
            f"It was played with OpenSpiel {version:.20}, and with {here} it can only be watched. "
            f"For more, run `pip install open_spiel=={version:.20}`."
        )

    def apply(self, move: str) -> None:
        self._next_moment()

    def _apply_chance(self, record: Json) -> None:
        self._next_moment()

    def _next_moment(self) -> None:
        self._at += 1
        if self._at == len(self._recording.moments):
            raise RulesError("The steps go on where its recording ends.")
        self._moment = moment = self._recording.moments[self._at]
        self.actor, self._returns = moment.actor, moment.returns or self._returns
        seats = range(self.players)
        if self.actor not in (CHANCE, OVER, *seats) or len(self._returns) != self.players:
            raise RulesError("Its recording is for another table.")
        try:
            for event in moment.events:
                self.narrate(event, ["someone"] * self.players)
        except (LookupError, TypeError, ValueError):
            raise RulesError("Its recording has a damaged event.") from None
        self._sights = self._sights | moment.sights
        self.log += moment.events

    def legal(self) -> Sequence[str]:
        """Only whether there was a choice is known."""
        return () if self.actor < 0 else ["?"] * (1 if self._moment.forced else 2)

    def returns(self) -> list[float]:
        return self._returns

    def picture(self, seat: int | None) -> str:
        whole = self._moment.picture
        return whole if seat is None else self._sights.get(str(seat), whole)

    def view(self, seat: int) -> Json:
        raise RulesError(self.why_unchecked())

    def _list_moves(self) -> Sequence[str]:
        raise RulesError(self.why_unchecked())

    def _apply(self, move: str) -> None:
        raise RulesError(self.why_unchecked())


@cache
def _recorded_class(game_id: str, title: str) -> type[Recorded]:
    return type("Recorded", (Recorded,), {"id": game_id, "title": title})
