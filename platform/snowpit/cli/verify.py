"""`snowpit verify`: could these replays' games have happened?"""

from pathlib import Path
from typing import Annotated

import typer

from arena import replay
from snowpit.cli.exits import BAD, WRONG_USAGE

app = typer.Typer(add_completion=False)


@app.command(epilog="Example: snowpit verify replays/*.json")
def verify(
    files: Annotated[list[Path], typer.Argument(metavar="FILE", help="Replays, plain or gzipped.")],
) -> None:
    """Play replays through the rules, and name the first wrong step of each."""
    raise typer.Exit(max([_verify(file) for file in files]))


def _verify(file: Path) -> int:
    try:
        with file.open("rb") as stream:
            document = replay.read_replay(stream.read(replay.LARGEST_REPLAY + 1))
        replay.verify(document)
    except OSError as error:
        typer.echo(f"Cannot read {file}: {error.strerror}.", err=True)
        return WRONG_USAGE
    except replay.BadReplay as problem:
        typer.echo(f"{file}: {problem}")
        return BAD
    seeded = document.seed is not None and document.deal is not None
    typer.echo(f"{file}: ok, {len(document.steps)} steps{', dealt from its seed' * seeded}.")
    return 0
