"""Reads the replays that a command is given."""

from pathlib import Path

from arena import replay
from arena.games import Game


def read_verified(file: Path, game: type[Game]) -> replay.Replay:
    """Raises OSError or BadReplay."""
    with file.open("rb") as stream:
        return verified(stream.read(replay.LARGEST_REPLAY + 1), game)


def verified(data: bytes, game: type[Game]) -> replay.Replay:
    document = replay.read_replay(data)
    if document.game != game.id:
        raise replay.BadReplay(
            f"It is a replay of {document.game!r:.80}, not of {game.id}: "
            "name that game, or choose another replay."
        )
    replay.verify(document)
    return document
