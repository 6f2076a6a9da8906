"""`snowpit check`: would a site accept this bot?"""

from dataclasses import replace
from typing import Annotated

import typer

from arena.local.bots import COMMAND, Setting, prepared
from arena.local.signals import signals_held
from arena.source import Rejected
from arena.trial import Trial, run_trial
from sandbox import SandboxError
from snowpit.cli import options
from snowpit.cli.exits import BAD
from snowpit.cli.running_bots import running_bots

app = typer.Typer(add_completion=False)


@app.command(epilog="Example: snowpit check melding-snow my-bot.zip")
def check(
    game: options.GameId,
    bot: Annotated[str, typer.Argument(metavar="BOT", help="A file, folder or archive.")],
    players: options.Players = None,
    seed: options.Seed = None,
    variant: options.Variant = None,
    jobs: Annotated[int, typer.Option(min=1, hidden=True)] = 1,  # a trial is one match: one core
    clock: options.Clock = options.USUAL_CLOCK,
    sandbox: Annotated[
        options.SandboxName | None, typer.Option(help="By default, the best that works here.")
    ] = None,
) -> None:
    """Take a bot through the same intake, build and trial games as an upload."""
    rules = options.game_named(game)
    players = rules.default_players if players is None else players
    setting = options.setting_from(rules, players, variant, clock, sandbox or "auto")
    seed = options.seed_from(seed)
    with running_bots():
        if sandbox is None:
            setting = _in_the_best_sandbox(setting, bot)
        if setting.sandbox_name == "none":
            typer.echo("No sandbox is in use, so a site may refuse what works here.", err=True)
        try:
            with prepared([bot], setting) as (ready,), signals_held() as checkpoint:
                player = setting.player(ready, checkpoint)
                trial = run_trial(rules, setting.variant, players, player, seed)
                why = trial.reason and ready.explained(trial.reason)
        except Rejected as reason:
            typer.echo(f"Rejected: {reason}")
            raise typer.Exit(BAD) from None
    if trial.reason:
        typer.echo(f"Rejected: {bot} failed its trial, with the seed {seed}.\n{why}")
        raise typer.Exit(BAD)
    typer.echo(f"Accepted: {bot} played {len(trial.games)} trial games with no fault.")
    if ready.source:
        typer.echo(ready.choice())
    typer.echo(_needs(trial, setting), nl=False)


def _in_the_best_sandbox(setting: Setting, bot: str) -> Setting:
    if not bot.startswith(COMMAND):
        try:
            if setting.sandbox.confines:
                return setting
        except SandboxError as error:
            typer.echo(error, err=True)
    return replace(setting, sandbox_name="none")


def _needs(trial: Trial, setting: Setting) -> str:
    """Say how much time and memory the bot used, beside its limits."""
    records = list(
        filter(None, (each.played.records[each.seating.index(0)] for each in trial.games))
    )
    if not records:
        return ""
    cpu_ms = max(sum(record.cpu_us) for record in records) / 1000
    memory_mb = max(record.peak_memory for record in records) / 2**20
    return (
        f"At most, it used {cpu_ms:,.0f} ms of CPU time in a game, start-up included, "
        f"and {memory_mb:,.0f} of its {setting.allowance.memory_mb} MiB of memory.\n"
    )
