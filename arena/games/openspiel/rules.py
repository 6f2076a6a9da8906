"""The adapter. A move is an action's number, and a chance record is `{"action": 3}`.

Simultaneous moves are taken seat by seat, and reach OpenSpiel only once all are in.
"""

from collections import Counter
from functools import cache
from random import Random
from typing import Any, ClassVar, Self

import pyspiel

from arena.games import deals
from arena.games.game import CHANCE, OVER, ImpossibleDeal, Json, NoSuchGame, Shuffler
from arena.games.openspiel.parameters import PLAYERS, STANDARD, Value, read_variant, write_variant
from arena.games.openspiel.shown import Shown

_FINENESS = 2**53
_NOBODY = -1
"""As an event's `only`, it keeps the event from every seat."""


def hides_things(kind: Any) -> bool:
    return bool(kind.information == pyspiel.GameType.Information.IMPERFECT_INFORMATION)


class SpielGame(Shown):
    kind: ClassVar[Any]
    """OpenSpiel's `GameType`."""
    defaults: ClassVar[dict[str, Value]]
    """The parameters that a variant may set."""
    luckless: ClassVar[bool]

    def __init__(self, players: int, variant: str | None = None) -> None:
        super().__init__(players)
        self.spiel, self.variant = _load(type(self), players, variant or STANDARD)
        self.state = self.spiel.new_initial_state()
        self._joint: list[int] = []
        """The choices so far, at a simultaneous node."""
        self._move_on()

    @classmethod
    def nature(cls) -> str:
        at_once = cls.kind.dynamics == pyspiel.GameType.Dynamics.SIMULTANEOUS
        has = {"luck": not cls.luckless, "secrets": cls.has_secrets, "simultaneous moves": at_once}
        return ", ".join(thing for thing, present in has.items() if present)

    def name_of(self, move: str) -> str:
        return _one_line(self.state.action_to_string(self.actor, int(move))) or move

    def labels(self) -> dict[str, str]:
        """Each legal move's name, with its number too where OpenSpiel gives two moves one name."""
        if self._labels is None:
            names = {move: self.name_of(move) for move in self.legal()}
            uses = Counter(names.values())
            self._labels: dict[str, str] | None = {
                move: name if uses[name] == 1 else f"{name} ({move})"
                for move, name in names.items()
            }
        return self._labels

    def every_move(self) -> list[str]:
        return list(map(str, range(self.spiel.num_distinct_actions())))

    def sealed(self) -> list[int]:
        return [seat for seat, action in enumerate(self._joint) if action != pyspiel.INVALID_ACTION]

    def draw(self, rng: Shuffler) -> Json:
        left = rng.randrange(_FINENESS) / _FINENESS
        outcomes = [outcome for outcome in self.state.chance_outcomes() if outcome[1] > 0]
        for action, chance in outcomes:
            if (left := left - chance) < 0:
                return {"action": action}
        return {"action": outcomes[-1][0]}

    def copy(self) -> Self:
        twin = self._shallow_copy()
        twin.state, twin._joint = self.state.clone(), self._joint.copy()
        return twin

    def tensor_size(self) -> int:
        if self.has_secrets and self.kind.provides_information_state_tensor:
            return int(self.spiel.information_state_tensor_size())
        return self.spiel.observation_tensor_size() if self.kind.provides_observation_tensor else 0

    def view(self, seat: int) -> Json:
        on_turn = seat == self.actor
        return {
            "seat": seat,
            "players": self.players,
            "variant": self.variant,
            "game": str(self.spiel),
            "names": self.labels().copy() if on_turn else {},
            "tensor": self._tensor(seat) if on_turn else [],
            "choice": self._joint[seat] if seat in self.sealed() else None,
        }

    def _tensor(self, seat: int) -> list[list[float]]:
        """Each place that is not zero, with its value."""
        if self.has_secrets and self.kind.provides_information_state_tensor:
            values = self.state.information_state_tensor(seat)
        else:
            values = self.state.observation_tensor(seat) if self.tensor_size() else []
        return [[place, value] for place, value in enumerate(values) if value]

    def _list_moves(self) -> list[str]:
        return list(map(str, self.state.legal_actions(self.actor)))

    def _apply(self, move: str) -> None:
        seat, action = self.actor, int(move)
        event = {"type": "move", "seat": seat, "action": action, "name": self.name_of(move)}
        if self.state.is_simultaneous_node():
            self._joint.append(action)
        else:
            self.state.apply_action(action)
        self.log.append(event | {"only": seat} if self._joint or self.has_secrets else event)
        self._move_on()

    def _apply_chance(self, record: Json) -> None:
        action = deals.field(record, "action")
        if type(action) is not int or not dict(self.state.chance_outcomes()).get(action):
            raise ImpossibleDeal(f"Chance cannot take the action {action!r:.40} here.")
        name = _one_line(self.state.action_to_string(pyspiel.PlayerId.CHANCE, action))
        self.state.apply_action(action)
        event = {"type": "chance", "action": action, "name": name or str(action)}
        self.log.append(event | {"only": _NOBODY} if self.has_secrets else event)
        self._move_on()

    def _move_on(self) -> None:
        """Set `actor`, passing over seats that have no part in a simultaneous move."""
        self._labels = None
        state = self.state
        while state.is_simultaneous_node():
            seat = len(self._joint)
            if seat == self.players:
                self._reveal()
            elif state.legal_actions(seat):
                self.actor = seat
                return
            else:
                self._joint.append(pyspiel.INVALID_ACTION)
        if state.is_terminal():
            self.actor = OVER
        else:
            self.actor = CHANCE if state.is_chance_node() else state.current_player()

    def _reveal(self) -> None:
        chosen, actions = self.sealed(), self._joint
        names = [
            _one_line(self.state.action_to_string(seat, action)) if seat in chosen else None
            for seat, action in enumerate(actions)
        ]
        self.state.apply_actions(actions)
        self._joint = []
        if not self.has_secrets:
            self.log.append({"type": "reveal", "actions": actions, "names": names})


class OpenSpielGame(SpielGame):
    """A game with no secrets, but for simultaneous choices."""

    def returns(self) -> list[float]:
        return list(self.state.returns())

    def picture(self, seat: int | None) -> str:
        return str(self.state)

    def view(self, seat: int) -> Json:
        return {
            **super().view(seat),
            "actor": self.actor,
            "observation": "" if self.actor == CHANCE else self.state.observation_string(seat),
            "history": self.state.history(),
        }

    @classmethod
    def sample(cls, view: Any, rng: Random) -> Self:
        game = cls(view["players"], view["variant"])
        state, history = game.state, iter(view["history"])
        for action in history:
            if state.is_simultaneous_node():
                state.apply_actions([action, *(next(history) for _ in range(game.players - 1))])
            else:
                state.apply_action(action)
        game._joint = []
        game._move_on()
        while game.actor != view["actor"]:
            own = game.actor == view["seat"]
            game.apply(str(view["choice"]) if own else rng.choice(game.legal()))
        return game


class SecretSpielGame(SpielGame):
    """A seat is told its own moves, and otherwise only OpenSpiel's words for what it knows."""

    has_secrets = True

    def __init__(self, players: int, variant: str | None = None) -> None:
        self._sights = [("", "")] * players
        """By seat: its information state and its observation."""
        self._news: tuple[tuple[int, int, str], ...] = ()
        """Each new observation: how long the log then was, whose it is, and its text."""
        super().__init__(players, variant)

    def returns(self) -> list[float]:
        return list(self.state.returns()) if self.actor == OVER else [0.0] * self.players

    def picture(self, seat: int | None) -> str:
        if seat is None:
            return str(self.state)
        information, observation = self._sights[seat]
        return observation or information

    def view(self, seat: int) -> Json:
        information, observation = self._sights[seat]
        return {**super().view(seat), "information": information, "observation": observation}

    def events(self, seat: int, since: int = 0) -> list[Json]:
        seen: list[tuple[int, Json]] = [
            (at, event) for at, event in enumerate(self.log[since:], since) if event["only"] == seat
        ]
        for length, whose, text in reversed(self._news):
            if length <= since:
                break
            if whose == seat:
                seen.append((length - 1, {"type": "observe", "observation": text}))
        return [event for _, event in sorted(seen, key=lambda each: each[0])]

    def _move_on(self) -> None:
        super()._move_on()
        # Many games cannot say what a seat sees in the middle of a deal.
        if self.actor == CHANCE:
            return
        before, self._sights = self._sights, list(map(self._sight, range(self.players)))
        if not self.kind.provides_information_state_string:
            # An observation forgets, so a bot needs those between its turns too.
            self._news += tuple(
                (len(self.log), seat, sight[1])
                for seat, sight in enumerate(self._sights)
                if sight != before[seat]
            )

    def _sight(self, seat: int) -> tuple[str, str]:
        state, kind = self.state, self.kind
        return (
            state.information_state_string(seat) if kind.provides_information_state_string else "",
            state.observation_string(seat) if kind.provides_observation_string else "",
        )


@cache
def _load(rules: type[SpielGame], players: int, variant: str) -> tuple[Any, str]:
    """OpenSpiel's game, and the variant as it is always written."""
    chosen = read_variant(variant, rules.defaults, rules.title)
    sized = {PLAYERS: players} if players != rules.default_players else {}
    try:
        spiel = pyspiel.load_game(rules.kind.short_name, chosen | sized)
        spiel.new_initial_state()
    except (RuntimeError, ValueError, IndexError, MemoryError) as error:
        problem = _one_line(str(error)).rstrip(".")
        raise NoSuchGame(f"OpenSpiel refuses {rules.title} with {variant}: {problem}.") from None
    kind = spiel.get_type()
    if spiel.num_players() != players:
        raise NoSuchGame(f"With {variant}, {rules.title} is for {spiel.num_players()} players.")
    if hides_things(kind) != rules.has_secrets or not is_recordable(kind):
        raise NoSuchGame(f"{rules.title} with {variant} hides other things, and is not offered.")
    return spiel, write_variant(chosen)


def is_recordable(kind: Any) -> bool:
    return bool(kind.chance_mode != pyspiel.GameType.ChanceMode.SAMPLED_STOCHASTIC)


def _one_line(text: str) -> str:
    return " ".join(text.split())
