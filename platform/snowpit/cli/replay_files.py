"""Reads the replays that a command is given."""

from pathlib import Path

import typer

from arena.games import Game
from arena.replay import LARGEST_REPLAY, BadReplay, Replay, read_replay, verify
from snowpit.cli.exits import BAD, WRONG_USAGE


class UnusableFile(Exception):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


def read_verified(file: Path, game: type[Game] | None = None) -> Replay:
    """Read and verify a file, or raise UnusableFile, so that the others can go on."""
    try:
        with file.open("rb") as stream:
            return verified(stream.read(LARGEST_REPLAY + 1), game)
    except OSError as error:
        raise UnusableFile(f"Cannot read {file}: {error.strerror}.", WRONG_USAGE) from None
    except BadReplay as problem:
        raise UnusableFile(f"{file}: {problem}", BAD) from None


def read_or_exit(file: Path, game: type[Game] | None = None) -> Replay:
    try:
        return read_verified(file, game)
    except UnusableFile as problem:
        typer.echo(problem, err=True)
        raise typer.Exit(problem.status) from None


def verified(data: bytes, game: type[Game] | None) -> Replay:
    """Parse and verify a replay, or raise BadReplay."""
    replay = read_replay(data)
    if game and replay.game != game.id:
        raise BadReplay(
            f"It is a replay of {replay.game!r:.80}, not of {game.id}: "
            "name that game, or choose another replay."
        )
    verify(replay)
    return replay
