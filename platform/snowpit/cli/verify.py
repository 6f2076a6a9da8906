"""`snowpit verify`: could these replays' games have happened?"""

from pathlib import Path
from typing import Annotated

import typer

from arena.replay.words import opening_of
from snowpit.cli.exits import BAD
from snowpit.cli.replay_files import UnusableFile, read_verified

app = typer.Typer(add_completion=False)


@app.command(epilog="Example: snowpit verify replays/*.json")
def verify(
    files: Annotated[list[Path], typer.Argument(metavar="FILE", help="Replays, plain or gzipped.")],
) -> None:
    """Play replays through the rules, and name the first wrong step of each."""
    raise typer.Exit(max([_verify(file) for file in files]))


def _verify(file: Path) -> int:
    try:
        replay = read_verified(file)
    except UnusableFile as problem:
        typer.echo(problem, err=problem.status != BAD)  # that it is bad is this command's result
        return problem.status
    seeded = replay.seed is not None and replay.deal is not None
    verdict = f"{file}: ok, {len(replay.steps)} steps{', dealt from its seed' * seeded}."
    typer.echo(f"{verdict} {opening_of(replay)}".rstrip())
    return 0
