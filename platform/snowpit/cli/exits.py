"""How a command ends when it cannot do its job: one sentence, and a status that scripts rely on."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer

from arena.game_errors import GameError

BAD = 1
WRONG_USAGE = 2
INTERRUPTED = 130


def bad(message: object) -> NoReturn:
    """Exit with status 1: the thing examined is bad, or the job could not be done."""
    typer.echo(message, err=True)
    raise typer.Exit(BAD)


def wrong_usage(message: object) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(WRONG_USAGE)


@contextmanager
def ending_plainly() -> Iterator[None]:
    """Ctrl-C, a file that cannot be used or a game's error ends the command with no traceback."""
    try:
        yield
    except KeyboardInterrupt:
        raise typer.Exit(INTERRUPTED) from None
    except BrokenPipeError:
        raise  # whoever reads our output has had enough, which typer takes quietly
    except GameError as error:
        bad(error)
    except OSError as error:
        bad(f"{error.filename}: {error.strerror}." if error.filename else error)
