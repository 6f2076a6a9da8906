"""House bots are entrants like any other, with versions and ratings."""

from django.conf import settings

from arena.games import Game
from arena.house import HouseBot, NoSuchHouseBot, find_version, house_bots, master, stand_in
from arena.house.absence import MASTERS, is_uncompiled
from snowpit.accounts.services import house
from snowpit.bots.models import HOUSE_LANGUAGE, Bot, Submission
from snowpit.bots.versions import activate
from snowpit.ladders.models import Ladder


def house_digest(bot: HouseBot) -> str:
    return bot.digest


def house_bot_of(game: type[Game], digest: str, guide: HouseBot | None = None) -> HouseBot:
    name, _, version = digest.partition("@")
    return find_version(game, name, int(version), guide)


def offered_house_bots(game: type[Game]) -> dict[str, HouseBot]:
    """Those that this site seats, weakest first."""
    bots = house_bots(game).items()
    return {name: bot for name, bot in bots if settings.MASTERS_PLAY or name not in MASTERS}


def is_installed(game: type[Game], digest: str) -> bool:
    """A master counts even where it is not compiled: its matches wait for a worker that has it."""
    if any(bot.digest == digest for bot in _uncompiled(game).values()):
        return True
    try:
        house_bot_of(game, digest)
    except NoSuchHouseBot:
        return False
    return True


def successor(submission: Submission, game: type[Game]) -> Submission:
    """The same house bot while it is installed, and then the nearest that there is."""
    if is_installed(game, submission.digest):
        return submission
    newest = (house_bots(game) | _uncompiled(game)).get(submission.bot.name, stand_in(game))
    return house_submission(submission.bot.ladder, newest)


def _uncompiled(game: type[Game]) -> dict[str, HouseBot]:
    """They have their names and versions, but cannot play here."""
    names = MASTERS if is_uncompiled(game) else ()
    return {name: HouseBot(name, master.version(game), master.Thinker(game, 0)) for name in names}


def house_submission(ladder: Ladder, house_bot: HouseBot) -> Submission:
    bot, _ = Bot.objects.get_or_create(ladder=ladder, owner=house(), name=house_bot.name)
    submission, _ = bot.submissions.get_or_create(
        version=house_bot.version,
        defaults={
            "language": HOUSE_LANGUAGE,
            "digest": house_digest(house_bot),
            "stage": Submission.Stage.DONE,
            "passed": True,
        },
    )
    return submission


def seat_house_bots(ladder: Ladder) -> None:
    for house_bot in offered_house_bots(ladder.game_rules).values():
        submission = house_submission(ladder, house_bot)
        if submission.status == Submission.Status.PENDING:
            activate(submission)
