"""Who is entered from the standings."""

from itertools import islice

from django.utils import timezone

from arena.tournaments import MOST_ENTRANTS
from snowpit.bots.models import Submission
from snowpit.ratings.selectors import standings
from snowpit.tournaments.models import Entrant, Tournament
from snowpit.tournaments.people import people_behind
from snowpit.tournaments.versions import eligible


def qualifiers(tournament: Tournament) -> dict[int, Submission]:
    """The owners at the top of the ladder now, each with its best version there.

    A competition's organisers are passed over unless they have entered themselves, since their
    bots are there to be beaten. So are those who have declined, or have no upload on time.
    """
    best: dict[int, Submission] = {}
    for entry in standings(tournament.ladder.season):
        best.setdefault(entry.rating.owner_id, entry.submission)
    statuses = dict(tournament.entrants.values_list("owner", "status"))
    students = people_behind(tournament, best, students_only=True)
    running = tournament.extensions.filter(deadline__gt=timezone.now())
    in_time = {
        *eligible(tournament).values_list("bot__owner", flat=True),
        *running.values_list("owner", flat=True),
    }

    def qualifies(owner: int) -> bool:
        status = statuses.get(owner)
        declined = status in (Entrant.Status.WITHDRAWN, Entrant.Status.DISQUALIFIED)
        willing = status == Entrant.Status.ENTERED or (owner in students and not declined)
        return willing and owner in in_time

    taken = islice(filter(qualifies, best), tournament.top or MOST_ENTRANTS)
    return {owner: best[owner] for owner in taken}
