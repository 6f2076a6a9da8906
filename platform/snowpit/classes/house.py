"""Holding a whole class to one house bot, whatever is upgraded meanwhile."""

from django.db.models import Q
from django.utils import timezone

from arena.house import GREEDY, SEARCH, stand_in
from snowpit.bots.house import house_digest, is_installed, successor
from snowpit.classes.models import Milestone, Series
from snowpit.classes.scoring import score
from snowpit.matches.models import Match
from snowpit.matches.queue import cancel
from snowpit.operations.models import Flag

Link = Series.matches.through


def keep_one_house(milestone: Milestone) -> str:
    """Give the stand-in that it began with. The caller holds the lock, and has games to play.

    If the bot to beat is gone, the newest takes its place, and the whole class meets that.
    """
    game, reference = milestone.ladder.game_rules, milestone.reference
    links = Link.objects.filter(series__milestone=milestone)
    began = links.order_by("-series__final", "pk").values_list("match__stand_in", flat=True).first()
    if reference.is_house and reference.bot.name == GREEDY:
        began = reference.digest
    kept = began if began and is_installed(game, began) else house_digest(stand_in(game))
    if not reference.is_house:
        return kept

    if (present := successor(reference, game)) != reference:
        milestone.reference = present
        _tell(milestone, f"{reference} is no longer installed, so the bot to beat is {present}.")
    alike = Q(seats__submission=present)
    if present.bot.name == SEARCH:
        alike &= Q(stand_in=kept)  # it plays out its guesses with the stand-in
    matches = Match.objects.filter(pk__in=links.values("match"))
    unlike = links.exclude(match__in=matches.filter(alike))
    if milestone.deadline < timezone.now():
        unlike = unlike.filter(Q(series__final=True) | Q(series__finished=False))
    if series := list(unlike.values_list("series", flat=True).distinct()):
        cancel(Match.objects.filter(pk__in=unlike.values("match")))
        unlike.delete()
        _score_again(series)
        _tell(
            milestone,
            f"{present.bot} changed in an upgrade. So that the whole class meets {present} as it "
            "plays here, games against any other version are played again, and marks may change.",
        )
    return kept


def has_lost_its_house_bot(milestone: Milestone) -> bool:
    """Whether one more game would mean testing the whole class again."""
    reference = milestone.reference
    return reference.is_house and not is_installed(milestone.ladder.game_rules, reference.digest)


def _score_again(keys: list[int]) -> None:
    series = Series.objects.filter(pk__in=keys)
    series.update(games=0, repeats=0, faults=0, score=None, margin=None, finished=False)
    for each in series.filter(matches__isnull=False).distinct():
        score(each)


def _tell(milestone: Milestone, notice: str) -> None:
    milestone.notice = notice
    milestone.save(update_fields=["reference", "notice"])
    flag = {"ladder": milestone.ladder, "text": f"“{milestone}”: {notice}", "reviewed": False}
    Flag.objects.update_or_create(key=f"house/milestone/{milestone.pk}", defaults=flag)
