"""House bots are entrants like any other, with versions and ratings."""

from arena.house import HouseBot, house_bots
from snowpit.accounts.services import house
from snowpit.bots.models import HOUSE_LANGUAGE, Bot, Submission
from snowpit.bots.versions import activate
from snowpit.ladders.models import Ladder


def house_digest(bot: HouseBot) -> str:
    return f"{bot.name}@{bot.version}"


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
    for house_bot in house_bots(ladder.game_rules).values():
        submission = house_submission(ladder, house_bot)
        if submission.status == Submission.Status.PENDING:
            activate(submission)
