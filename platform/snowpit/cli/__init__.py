"""The `snowpit` command.

Each command is a module of this package, named in `_HELP_SECTIONS`, with a typer `app` of its own:

    app = typer.Typer(add_completion=False)

    @app.command()
    def verify(files: list[Path]) -> None: ...

A module is imported only when its command runs, so no command waits for another's imports.
`--help` imports them all: a command that needs Django imports it inside its function.
"""

import io
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

_HELP_SECTIONS = {
    "Write a bot": ["games", "new", "play", "check", "check-port", "compare", "tune"],
    "Study its games": ["view", "review", "debug", "export", "verify"],
    "Compete on a site": ["login", "submit", "status", "logs", "download"],
    "Run a competition": [
        *("tournament", "standings", "new-game"),
        *("serve", "manage", "doctor", "image"),
    ],
}
COMMANDS = {name: section for section, names in _HELP_SECTIONS.items() for name in names}


class _LazyCommands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"{__name__}.{cmd_name.replace('-', '_')}")
        command: Any = typer.main.get_command(module.app)
        command.rich_help_panel = COMMANDS[cmd_name]
        return command


app = typer.Typer(cls=_LazyCommands, no_args_is_help=True, pretty_exceptions_enable=False)


def _show_version(asked: bool) -> None:
    if asked:
        from snowpit.version import version  # late, since packages' metadata is slow to import

        typer.echo(f"snowpit {version()}")
        raise typer.Exit


_VERSION = typer.Option("--version", callback=_show_version, help="Show the version and exit.")


@app.callback(epilog="To begin: snowpit new avalanche my-bot")
def _snowpit(version: Annotated[bool, _VERSION] = False) -> None:
    """Write bots for tabletop games, play them against each other, and run a competition."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # names and logs may not fit its encoding
            stream.reconfigure(errors="backslashreplace")
    app(prog_name="snowpit")
