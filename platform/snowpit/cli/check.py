"""`snowpit check`: would a site accept this bot?"""

from dataclasses import replace
from typing import Annotated

import typer

from arena.local.bots import Setting, TakeIn, prepared
from arena.local.naming import COMMAND
from arena.local.signals import signals_held
from arena.source import Rejected
from arena.trial import Trial, run_trial
from sandbox import SandboxError
from snowpit.cli import options, remote, site_terms
from snowpit.cli.exits import BAD
from snowpit.cli.remote import say
from snowpit.cli.running_bots import running_bots
from snowpit.cli.site_intake import NotTried, SiteIntake
from snowpit.client.terms import Terms

app = typer.Typer(add_completion=False)


@app.command(epilog="Example: snowpit check melding-snow my-bot.zip")
def check(
    game: options.GameId,
    bot: Annotated[str, typer.Argument(metavar="BOT", help="A file, folder or archive.")],
    players: options.Players = None,
    seed: options.Seed = None,
    variant: options.Variant = None,
    jobs: Annotated[int, typer.Option(min=1, hidden=True)] = 1,  # a trial is one match: one core
    clock: Annotated[
        str | None,
        typer.Option(
            metavar="GAME_MS+INCREMENT_MS",
            help=f"By default the ladder's, or {options.USUAL_CLOCK}.",
        ),
    ] = None,
    sandbox: Annotated[
        options.SandboxName | None, typer.Option(help="By default, the best that works here.")
    ] = None,
    ladder: Annotated[
        str | None, typer.Option(metavar="SLUG", help="The site's ladder whose limits to use.")
    ] = None,
    site_address: remote.SiteAddress = None,
    offline: Annotated[bool, typer.Option("--offline", help="Ask no site.")] = False,
) -> None:
    """Take a bot through the same intake, build and trial games as an upload.

    When you are logged in, it uses your site's limits, languages and packages.
    """
    rules = options.game_named(game)
    seed = options.seed_from(seed)
    terms = site_terms.fetch(rules.id, ladder, site_address, offline)
    setting, players = site_terms.table(terms, rules, players, variant, clock, sandbox or "auto")
    with running_bots():
        if sandbox is None:
            setting = _in_the_best_sandbox(setting, bot)
        if setting.sandbox_name == "none":
            typer.echo("No sandbox is in use, so a site may refuse what works here.", err=True)
        try:
            if terms is None:
                say(_accepted(bot, setting, players, seed))
            else:
                say(_accepted_by(terms, bot, setting, players, seed))
        except NotTried as reason:
            say(f"Not tried: only the site can judge {bot}, so submit it.\n{reason}")
        except Rejected as reason:
            say(f"Rejected: {reason}")
            raise typer.Exit(BAD) from None


def _accepted_by(terms: Terms, bot: str, setting: Setting, players: int, seed: str) -> str:
    site = SiteIntake(terms, setting.sandbox)
    try:
        with site.languages():
            return _accepted(bot, setting, players, seed, site.take_in)
    except Rejected as reason:
        site.doubt(str(reason))
        raise
    finally:
        for difference in site.differences:
            say(difference, err=True)


def _accepted(
    bot: str, setting: Setting, players: int, seed: str, take_in: TakeIn | None = None
) -> str:
    """The good news, or else Rejected."""
    with prepared([bot], setting, take_in=take_in) as (ready,), signals_held() as checkpoint:
        player = setting.player(ready, checkpoint)
        trial = run_trial(setting.game, setting.variant, players, player, seed)
        if trial.reason:
            why = ready.explained(trial.reason)
            raise Rejected(f"{bot} failed its trial, with the seed {seed}.\n{why}")
    verdict = f"Accepted: {bot} played {len(trial.games)} trial games with no fault."
    return "\n".join(filter(None, (verdict, ready.choice(), _needs(trial, setting))))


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
    cpu_ms = max(record.cpu_ms for record in records)
    memory_mb = max(record.memory_mb for record in records)
    return (
        f"At most, it used {cpu_ms:,.0f} ms of CPU time in a game, start-up included, "
        f"and {memory_mb:,.0f} of its {setting.allowance.memory_mb} MiB of memory."
    )
