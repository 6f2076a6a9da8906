"""`snowpit export`: replays as what each seat was sent, and what it played."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from arena.referee.player import Allowance
from arena.referee.transcript import transcript
from arena.replay import Replay
from snowpit.cli import options
from snowpit.cli.exits import wrong_usage
from snowpit.cli.replay_files import UnusableFile, read_verified

app = typer.Typer(add_completion=False)


@app.command(epilog="Example: snowpit export melding-snow replays --player alpha > alpha.jsonl")
def export(
    game: options.GameId,
    paths: Annotated[
        list[Path], typer.Argument(metavar="REPLAY", help="Replays, or folders of them.")
    ],
    seat: Annotated[int | None, typer.Option(min=0, metavar="N", help="Only this seat.")] = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Only this bot.")] = None,
) -> None:
    """Print each seat's messages with the move played, as JSON lines to train or test with."""
    rules = options.game_named(game)
    status, matched = 0, False
    for file in _files(paths):
        try:
            replay = read_verified(file, rules)
        except UnusableFile as problem:
            typer.echo(problem, err=True)
            status = max(status, problem.status)
            continue
        for number, each in enumerate(replay.players):
            if seat in (None, number) and player in (None, each.name):
                matched = True
                sys.stdout.buffer.writelines(_lines(file, replay, number))
    if not matched and not status:
        wrong_usage("Those replays have no such seat or player. Check --seat and --player.")
    raise typer.Exit(status)


def _files(paths: list[Path]) -> list[Path]:
    files = []
    for path in paths:
        inside = [*path.glob("*.json"), *path.glob("*.json.gz")] if path.is_dir() else [path]
        if not inside:
            wrong_usage(f"{path} holds no replays. Make some with `snowpit play --replays`.")
        files += sorted(file for file in inside if file == path or not file.name.startswith("._"))
    return files


def _lines(file: Path, replay: Replay, seat: int) -> Iterator[bytes]:
    whose = {
        "replay": file.name.encode(errors="replace").decode(),
        "seat": seat,
        "player": replay.players[seat].name,
        "rank": replay.result.ranks[seat],
    }
    for sent in transcript(replay, seat, Allowance()):
        what = {"step": sent.step, "move": sent.move, "message": msgspec.Raw(sent.line.rstrip())}
        yield msgspec.json.encode(whose | what) + b"\n"
