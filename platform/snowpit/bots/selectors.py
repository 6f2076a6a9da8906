from django.db.models import QuerySet

from snowpit.accounts.models import Reader
from snowpit.bots.models import Bot, Submission
from snowpit.ladders.selectors import visible_ladders


def visible_bots(reader: Reader) -> QuerySet[Bot]:
    return Bot.objects.filter(ladder__in=visible_ladders(reader)).select_related("owner", "ladder")


def visible_submissions(reader: Reader) -> QuerySet[Submission]:
    submissions = Submission.objects.filter(bot__ladder__in=visible_ladders(reader))
    return submissions.select_related("bot__owner", "bot__ladder")


def own_bots(reader: Reader) -> QuerySet[Bot]:
    """Those that the reader may change."""
    if not reader.is_authenticated:
        return Bot.objects.none()
    return visible_bots(reader).filter(owner__members=reader)


def inspectable_bots(reader: Reader) -> QuerySet[Bot]:
    """Those whose source, logs, notes and reasons for rejection the reader may see."""
    return visible_bots(reader) if reader.is_staff else own_bots(reader)


def may_inspect(reader: Reader, bot: Bot) -> bool:
    return inspectable_bots(reader).filter(pk=bot.pk).exists()
