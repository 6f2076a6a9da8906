"""What an organiser's act will do, in words, for the page that asks whether to go on."""

from django.db.models import Q, QuerySet
from django.template.defaultfilters import pluralize
from django.utils import timezone

from snowpit.bots.models import Bot
from snowpit.classes.house import has_lost_its_house_bot
from snowpit.classes.models import Mark, Milestone, Series
from snowpit.ladders.models import Ladder
from snowpit.matches.models import Match
from snowpit.tournaments.models import Entrant, Table, Tournament
from snowpit.tournaments.selectors import tables_resting_on

Purpose = Match.Purpose
_UNDER_WAY = [Tournament.Status.RUNNING, Tournament.Status.PAUSED]


def of_voiding(match: Match) -> list[str]:
    if table := Table.objects.filter(match=match).first():
        return _of_voiding_a_table(table)
    if series := Series.objects.filter(matches=match).first():
        return _of_voiding_part_of(series)
    if match.purpose == Purpose.COMPARISON:
        return ["It leaves its comparison's totals, with its twin. The verdict may change."]
    if match.counted:
        return ["It leaves the ratings, which follow in a moment."]
    kept = " The upload keeps its verdict." if match.purpose == Purpose.TRIAL else ""
    return [f"It is marked as void. It counted in no rating, so nothing else changes.{kept}"]


def _of_voiding_part_of(series: Series) -> list[str]:
    kind = "test" if series.final else "estimate"
    said = [
        f"It leaves the {kind} of {series.submission} in {series.milestone}, and another match is "
        "played on new deals. No rating changes."
    ]
    if marks := series.marks.count():
        said.append(f"Until then the gradebook says “testing” for {_counted(marks, 'student')}.")
    if has_lost_its_house_bot(series.milestone):
        said.append("Its bot to beat is no longer installed, so the whole class is tested again.")
    return said


def _of_voiding_a_table(table: Table) -> list[str]:
    tournament = table.tournament
    if table.struck:
        return [f"It no longer counted in {tournament}, and now can never count again."]
    said = [f"{table} of {tournament} plays again, on new deals. No ladder rating changes."]
    if later := tables_resting_on(table).exclude(match=None).count():
        said.append(
            f"The later rounds are drawn again, which discards {_counted(later, 'match', 'es')}. "
            "A table that comes out the same keeps its result."
        )
    if tournament.status == Tournament.Status.FINISHED:
        said.append("The tournament runs again, and its winner may change.")
    return said


def of_disqualifying(bot: Bot) -> list[str]:
    said = ["No version of it plays again, and its unfinished matches are cancelled."]
    season = bot.ladder.season
    if season.closed_at:
        said.append(
            f"Season {season.number} has closed, so its table and ratings stay as they are."
        )
    else:
        said.append("It leaves the standings, and no result against it counts this season.")
    if marks := Mark.objects.filter(test__submission__bot=bot).count():
        said.append(
            f"It is “disqualified” in the gradebook, in place of {_counted(marks, 'mark')}."
        )
    for entrant in Entrant.objects.filter(submission__bot=bot, status=Entrant.Status.ENTERED):
        if entrant.tournament.status in _UNDER_WAY:
            said.append(f"It is out of {entrant.tournament}.")
        else:
            said.append(
                f"Its place in {entrant.tournament} stands, unless you disqualify it there too."
            )
    return said


def of_closing(ladder: Ladder) -> list[str]:
    """A warning for each event that still wants uploads."""
    open_ones = ladder.tournaments.filter(_still_open(), status=Tournament.Status.OPEN)
    return [
        *(
            f"The milestone {each} is still open. Its students could upload nothing more, and "
            "would be marked on what they have sent."
            for each in _open_milestones(ladder)
        ),
        *(
            f"The tournament {each} still takes entries, but nobody could upload a bot for it."
            for each in open_ones.distinct()
        ),
    ]


def _open_milestones(ladder: Ladder) -> QuerySet[Milestone]:
    return ladder.milestones.filter(_still_open()).distinct()


def _still_open() -> Q:
    now = timezone.now()
    return Q(deadline__gt=now) | Q(extensions__deadline__gt=now)


def _counted(number: int, thing: str, plural: str = "s") -> str:
    return f"{number} {thing}{pluralize(number, plural)}"
