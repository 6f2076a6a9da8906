"""What a bot is sent: lines of compact ASCII JSON, with their fields in a fixed order."""

import json
from collections.abc import Sequence

import msgspec

from arena.games import Game, Json
from arena.parameters import Values
from arena.referee.player import Allowance
from arena.replay import Result

PROTOCOL = 1

PING = b'{"type":"ping"}\n'
"""Means nothing. It shows whether a bot that has already lost on time reads its input."""

_encode = msgspec.json.Encoder().encode


def start(game: Game, seat: int, bot_seed: int, allowance: Allowance, values: Values) -> bytes:
    return _line(
        {
            "type": "start",
            "protocol": PROTOCOL,
            "game": game.id,
            "variant": game.variant,
            "rules": game.rules,
            "players": game.players,
            "seat": seat,
            "bot_seed": bot_seed,
            "clock": {
                "startup_ms": allowance.startup_ms,
                "game_ms": allowance.game_ms,
                "increment_ms": allowance.increment_ms,
            },
            "memory_mb": allowance.memory_mb,
        }
        | ({"parameters": values} if values else {})
    )


def turn(id: int, time_ms: int, legal: Sequence[str], view: Json, events: list[Json]) -> bytes:
    return _line(
        {
            "type": "turn",
            "id": id,
            "time_ms": time_ms,
            "legal": legal,
            "view": view,
            "events": events,
        }
    )


def end(result: Result, events: list[Json]) -> bytes:
    return _line({"type": "end", "scores": result.scores, "ranks": result.ranks, "events": events})


def _line(message: Json) -> bytes:
    try:
        data = _encode(message)
    except (TypeError, ValueError, RecursionError) as error:
        raise TypeError(f"a view or an event is not JSON. {error}") from None
    if not data.isascii():  # msgspec is the quicker, but cannot escape
        data = json.dumps(json.loads(data), separators=(",", ":")).encode()
    return data + b"\n"
