"""`snowpit doctor`: what works on this machine, and how to get the rest."""

import textwrap
from typing import Annotated

import typer

from arena import melds
from arena.games import find_game
from arena.games.registry import BUILT_IN
from arena.house.absence import MASTERS, REMEDY, is_uncompiled
from arena.languages import LanguageReport, RecipeError, languages, self_test
from sandbox import BACK_ENDS, Sandbox, SandboxError, open_sandbox
from snowpit.cli.exits import bad, wrong_usage

app = typer.Typer(add_completion=False)


@app.command(epilog="Example: snowpit doctor --sandbox docker")
def doctor(
    sandbox: Annotated[
        str | None, typer.Option(metavar="|".join(BACK_ENDS), help="Try only this sandbox.")
    ] = None,
) -> None:
    """Try each sandbox and language with a real program, and say how to get what is missing."""
    if sandbox not in (None, *BACK_ENDS):
        wrong_usage(f"There is no sandbox called {sandbox!r}. Try {', '.join(BACK_ENDS)}.")
    try:
        languages()
    except RecipeError as error:
        bad(error)
    typer.echo(
        f"Meld comparator: {'C' if melds.COMPILED else 'Python; install gcc, and reinstall'}"
    )
    typer.echo(f"{' and '.join(MASTERS)}: {_state_of_masters()}")
    if sandbox is not None:
        if not _examine(sandbox):
            bad(f"\nNo bot can run in the sandbox {sandbox}.")
    elif not [name for name in ("native", "docker") if _examine(name)]:
        _examine("none")
        bad(
            "\nNo sandbox works here: you can play your own bots, but a site would take no uploads."
        )


def _state_of_masters() -> str:
    missing = [game.title for game in map(find_game, BUILT_IN) if is_uncompiled(game)]
    return f"absent from {', '.join(missing)}. {REMEDY}" if missing else "compiled"


def _examine(name: str) -> bool:
    """Report on a sandbox, and return whether a bot in some language can run in it."""
    try:
        sandbox = open_sandbox(name)
    except SandboxError as error:
        typer.echo(f"\nSandbox {name}: does not work")
        _say(str(error), indent=2)
        return False
    typer.echo(f"\nSandbox {name}: {'works' if sandbox.confines else 'confines nothing'}")
    for protection in sandbox.protections():
        _say(protection, indent=2)
    reports = self_test(sandbox)
    for report in reports:
        _describe(report, sandbox)
    return any(report.problem is None for report in reports)


def _describe(report: LanguageReport, sandbox: Sandbox) -> None:
    _say(f"{report.title:<12}{'does not work' if report.problem else report.version}", indent=2)
    if report.problem:
        _say(report.problem, indent=4)
        if sandbox.image:
            _say("The image supplies the tools: see `snowpit image --help`.", indent=4)
        elif install := languages()[report.id].install:
            _say(install, indent=4)


def _say(text: str, indent: int) -> None:
    typer.echo(textwrap.indent(text, " " * indent))
