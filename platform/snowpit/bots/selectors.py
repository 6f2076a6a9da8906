from django.db.models import (
    BooleanField,
    Exists,
    ExpressionWrapper,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
)

from snowpit.accounts.models import Owner, Reader
from snowpit.bots.models import Bot, Submission
from snowpit.ladders.selectors import organised_ladders, visible_ladders
from snowpit.ratings.models import Entry, Rating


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
    if not reader.is_authenticated:
        return Bot.objects.none()
    own, organised = Q(owner__in=reader.owners.all()), Q(ladder__in=organised_ladders(reader))
    return visible_bots(reader).filter(own | organised)


def may_inspect(reader: Reader, bot: Bot) -> bool:
    return inspectable_bots(reader).filter(pk=bot.pk).exists()


def own_submissions(reader: Reader) -> QuerySet[Submission]:
    return visible_submissions(reader).filter(bot__in=own_bots(reader))


def inspectable_submissions(reader: Reader) -> QuerySet[Submission]:
    return visible_submissions(reader).filter(bot__in=inspectable_bots(reader))


def with_inspectable(submissions: QuerySet[Submission], reader: Reader) -> QuerySet[Submission]:
    """Each says whether it is `inspectable`, so that a list need not ask row by row."""
    allowed = inspectable_bots(reader).filter(pk=OuterRef("bot"))
    return submissions.annotate(inspectable=Exists(allowed))


def versions(bot: Bot) -> QuerySet[Submission]:
    """Newest first, each with the `rating` and `games` of the latest season that it played in."""
    latest = Rating.objects.filter(entries__submission=OuterRef("pk")).order_by("-season_id")
    return bot.submissions.order_by("-version").annotate(
        rating=Subquery(latest.values("value")[:1]), games=Subquery(latest.values("games")[:1])
    )


def playable_versions(bot: Bot) -> QuerySet[Submission]:
    return Submission.objects.filter(bot=bot, passed=True)


def _most_current_first(submissions: QuerySet[Submission]) -> QuerySet[Submission]:
    playing = ExpressionWrapper(Q(status=Submission.Status.ACTIVE), BooleanField())
    return submissions.order_by(playing.desc(), "-passed", "-version")


def current_version(bot: Bot) -> Submission:
    """The one that plays, or else the last that could, or else the last."""
    return _most_current_first(bot.submissions.all())[0]


def with_current_versions(bots: QuerySet[Bot]) -> QuerySet[Bot]:
    """Each with that version's `version` and `status`, and its `rating` while it is listed."""
    current = _most_current_first(Submission.objects.filter(bot=OuterRef("pk")))
    listed = Entry.objects.filter(
        submission__bot=OuterRef("pk"), listed=True, season__closed_at=None
    )
    return bots.annotate(
        version=Subquery(current.values("version")[:1]),
        status=Subquery(current.values("status")[:1]),
        rating=Subquery(listed.values("rating__value")[:1]),
    )


def visible_owners(reader: Reader) -> QuerySet[Owner]:
    """The reader's own, and those with a visible bot. Nobody can list the site's accounts."""
    has_a_bot = Exists(visible_bots(reader).filter(owner=OuterRef("pk")))
    if not reader.is_authenticated:
        return Owner.objects.filter(has_a_bot)
    return Owner.objects.filter(has_a_bot | Q(pk__in=reader.owners.all()))
