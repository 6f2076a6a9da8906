from django.db.models import Q, QuerySet

from snowpit.accounts.models import Reader
from snowpit.bots.models import HOUSE_LANGUAGE, Submission
from snowpit.bots.selectors import inspectable_bots
from snowpit.classes.models import Milestone, Series
from snowpit.competitions.models import Competition, Membership
from snowpit.ladders.selectors import visible_ladders


def visible_milestones(reader: Reader) -> QuerySet[Milestone]:
    milestones = Milestone.objects.filter(ladder__in=visible_ladders(reader))
    return milestones.select_related("ladder__competition", "reference__bot")


def milestones_of(competition: Competition) -> QuerySet[Milestone]:
    milestones = Milestone.objects.filter(ladder__competition=competition)
    return milestones.select_related("ladder", "reference__bot")


def visible_series(reader: Reader) -> QuerySet[Series]:
    series = Series.objects.filter(submission__bot__in=inspectable_bots(reader))
    return series.select_related("milestone__ladder__competition", "submission__bot")


def references(competition: Competition) -> QuerySet[Submission]:
    """House bots, and any passed version of an organiser's bot, in play or retired."""
    organisers = competition.members.filter(role=Membership.Role.ORGANISER).values("user__owner")
    house = Q(language=HOUSE_LANGUAGE, status=Submission.Status.ACTIVE)
    own = Q(bot__owner__in=organisers, passed=True, bot__disqualified=False)
    found = Submission.objects.filter(house | own, bot__ladder__competition=competition)
    return found.select_related("bot__ladder").order_by("bot__ladder", "bot", "-version")
