"""How a command ends when it cannot do its job: one sentence, and a status that scripts rely on."""

from typing import NoReturn

import typer

BAD = 1
WRONG_USAGE = 2
INTERRUPTED = 130


def bad(message: object) -> NoReturn:
    """The thing examined is bad, or the job could not be done."""
    typer.echo(message, err=True)
    raise typer.Exit(BAD)


def wrong_usage(message: object) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(WRONG_USAGE)
