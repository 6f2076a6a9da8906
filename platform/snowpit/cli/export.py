"""`snowpit export`: replays as what each seat was sent and played, in JSON lines or in arrays."""

import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from arena.games import Game, NoSuchGame
from arena.games.wording import counted
from arena.referee.player import Allowance
from arena.referee.transcript import transcript
from arena.replay import Replay
from snowpit.cli import options
from snowpit.cli.exits import ending_plainly, wrong_usage
from snowpit.cli.replay_files import UnusableFile, read_verified

app = typer.Typer(add_completion=False)

_ARRAYS = "Write NumPy arrays instead: to a file that ends in .npz, or else to a folder."
_NO_SUCH_SEAT = "Those replays have no such seat or player. Check --seat, --player and --players."


@dataclass
class _Selection:
    rules: type[Game]
    files: list[Path]
    seat: int | None
    names: list[str]
    players: int | None
    status: int = 0

    def __iter__(self) -> Iterator[tuple[Path, Replay, list[int]]]:
        """Each replay with the seats that are wanted of it. One is in memory at a time."""
        matched = False
        for file in self.files:
            try:
                replay = read_verified(file, self.rules)
            except UnusableFile as problem:
                typer.echo(problem, err=True)
                self.status = max(self.status, problem.status)
                continue
            seats = [
                number
                for number, each in enumerate(replay.players)
                if self.seat in (None, number) and (each.name in self.names or not self.names)
            ]
            if seats and self.players in (None, len(replay.players)):
                matched = True
                yield file, replay, seats
        if not matched and not self.status:
            wrong_usage(_NO_SUCH_SEAT)


@app.command(epilog="Example: snowpit export melding-snow replays --player alpha --arrays a.npz")
def export(
    game: options.GameId,
    paths: Annotated[
        list[Path], typer.Argument(metavar="REPLAY", help="Replays, or folders of them.")
    ],
    seat: Annotated[int | None, typer.Option(min=0, metavar="N", help="Only this seat.")] = None,
    player: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this bot, or these.")
    ] = None,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="Only tables of this size.")
    ] = None,
    arrays: Annotated[Path | None, typer.Option(metavar="PATH", help=_ARRAYS)] = None,
) -> None:
    """Print each seat's messages with the move played, as JSON lines to train or test with."""
    selection = _Selection(options.game_named(game), _files(paths), seat, player or [], players)
    with ending_plainly():
        if arrays:
            _write_arrays(selection, arrays)
        else:
            for file, replay, seats in selection:
                for number in seats:
                    sys.stdout.buffer.writelines(_lines(file, replay, number))
    raise typer.Exit(selection.status)


def _write_arrays(selection: _Selection, target: Path) -> None:
    from arena.arrays import ArrayWriter, OtherTable  # numpy is slow to import

    if target.exists() and target.is_dir() == (target.suffix.lower() == ".npz"):
        wrong_usage(f"Cannot write {target}: name a file that ends in .npz, or a folder.")
    home = target if target.is_dir() else target.parent
    home.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".snowpit-", dir=home) as scratch:
        writer = ArrayWriter(Path(scratch))
        for file, replay, seats in selection:
            try:
                writer.add(replay, seats)
            except NoSuchGame as error:
                wrong_usage(error)
            except OtherTable as why:
                wrong_usage(f"{file} does not fit the arrays: {why}. Try --players.")
        if writer.rows:
            writer.save(target)
    done = f"{counted(writer.rows, 'decision')} from {counted(writer.games, 'game')}"
    typer.echo(f"Wrote {done} to {target}." if writer.rows else "There is no decision to write.")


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
