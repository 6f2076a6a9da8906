"""`snowpit submit`: upload a bot, and follow it to its verdict."""

import io
import os
import tempfile
import time
from pathlib import Path
from typing import Annotated

import typer

from arena import intake
from arena.intake.bot_toml import parameters_in
from arena.intake.manifest import MB
from arena.intake.writing_values import settings_file, write_values
from arena.languages import RecipeError
from arena.local.bots import name_of
from arena.local.naming import NoSuchBot, named
from arena.parameters import Values
from arena.source import Rejected
from snowpit.cli import remote
from snowpit.cli.exits import BAD, bad, wrong_usage
from snowpit.cli.remote import say
from snowpit.client.credentials import chosen_site
from snowpit.client.responses import Account, Submission
from snowpit.client.site import Site, SiteError, Unreachable

app = typer.Typer(add_completion=False)

_STAGES = {"queued": "Waiting for a worker", "building": "Building", "trial": "Playing its trial"}
_FAILURES_IN_A_ROW = 8
"""Polls that may fail before we give up: enough to sit out a restart of the site."""


@app.command(epilog="Example: snowpit submit melding-snow my-bot")
def submit(
    ladder: Annotated[str, typer.Argument(metavar="LADDER", help="Its slug: often a game's id.")],
    bot: Annotated[str, typer.Argument(metavar="BOT", help="A file, folder or archive.")] = ".",
    name: Annotated[
        str | None, typer.Option(metavar="TEXT", help="By default, the file's or folder's.")
    ] = None,
    team: Annotated[
        str | None, typer.Option(metavar="NAME", help="Upload for this team of yours.")
    ] = None,
    wait: Annotated[bool, typer.Option(help="Follow its build and trial.")] = True,
    site_address: remote.SiteAddress = None,
) -> None:
    """Upload a bot to a ladder. A name that you already use makes that bot's next version."""
    upload_from, values = _named(bot)
    form = {"ladder": ladder, "name": name or name_of(upload_from)}
    filename = f"{name_of(upload_from)}.zip" if upload_from.is_dir() else upload_from.name
    if not all(text.isprintable() for text in (*form.values(), filename)):
        wrong_usage("A name has a character that cannot be shown. Rename the bot, and try again.")
    with remote.talking():
        site = chosen_site(site_address)
        if team is not None:
            form["team"] = str(remote.own_team(site, team).id)
        content = _content(upload_from, values, site.get("account/", Account).quotas.limits)
        upload = (filename, content)
        submission = site.post("submissions/", Submission, data=form, files={"file": upload})
        title = f"{submission.name}, version {submission.version},"
        page = site.origin + submission.page
        try:
            submission = _judged(site, submission) if wait else submission
        except (KeyboardInterrupt, SiteError):
            say(f"{title} is uploaded, and will be judged. See `snowpit status`, or {page}")
            raise
    match submission.status:
        case "pending" if submission.set_aside:
            bad(f"{title} is uploaded, but not yet judged. {submission.set_aside} {page}")
        case "pending":
            say(f"Uploaded: {title} waits for its trial. {page}")
        case "rejected" | "suspended":
            say(f"Rejected: {title} cannot play. {page}\n{submission.reason}")
            raise typer.Exit(BAD)
        case status:
            say(f"Accepted: {title} is {status} on {submission.ladder}. {page}")


def _named(argument: str) -> tuple[Path, Values]:
    try:
        name = named(argument)
        if not os.path.exists(name.bot):  # noqa: PTH110
            wrong_usage(f"There is no file or folder {name.bot!r}.")
        if name.values and not Path(name.bot).is_dir():
            wrong_usage(f"Only a folder can be uploaded with other values, and {name.bot} is none.")
        if name.values:
            file = settings_file(Path(name.bot))
            name.applied_to(parameters_in(file) if file else {})
    except NoSuchBot as error:
        wrong_usage(error)
    except Rejected as reason:
        bad(reason)
    return Path(name.bot), name.values


def _content(bot: Path, values: Values, limits: intake.IntakeLimits) -> bytes:
    """The bytes to upload. Their size is checked here, since a site hangs up past its limit."""
    most_mb = limits.packed_mb
    with _packed(bot, values, limits) if bot.is_dir() else bot.open("rb") as stream:
        content = stream.read(most_mb * MB + 1)
    if len(content) > most_mb * MB:
        bad(f"{bot} is past this site's limit of {most_mb} MB. Leave out what it does not need.")
    return content


def _packed(folder: Path, values: Values, limits: intake.IntakeLimits) -> io.BytesIO:
    """Zip a folder without .git and the like. Whether it is a bot is for the site to say."""
    with tempfile.TemporaryDirectory(prefix="snowpit-upload-") as scratch:
        try:
            if not intake.gather(folder, Path(scratch), limits):
                raise Rejected("It is empty.")
            if values and (file := settings_file(Path(scratch))):
                write_values(file, values)
        except Rejected as reason:
            typer.echo(f"Rejected: {folder} was not uploaded.\n{reason}")
            raise typer.Exit(BAD) from None
        except RecipeError as error:
            bad(error)
        archive = io.BytesIO()
        intake.pack(Path(scratch), archive)
    archive.seek(0)
    return archive


def _judged(site: Site, submission: Submission) -> Submission:
    stage, pause, failures = "", 0.2, 0
    while submission.status == "pending" and not submission.set_aside:
        if submission.stage != stage:
            stage = submission.stage
            say(f"{_STAGES.get(stage, stage)}...{_why_it_waits(submission)}", err=True)
        time.sleep(pause)
        pause = min(3, pause * 1.3)
        try:
            submission, failures = site.get(f"submissions/{submission.id}/", Submission), 0
        except Unreachable:
            if (failures := failures + 1) == _FAILURES_IN_A_ROW:
                raise
    return submission


def _why_it_waits(submission: Submission) -> str:
    if (wait := submission.wait) is None or submission.stage != "queued":
        return ""
    return f" {wait.reason}" + (f" About {wait.seconds:.0f} s." if wait.seconds else "")
