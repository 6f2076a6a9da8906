"""Getting into a tournament, and out of it."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from arena.tournaments import MOST_ENTRANTS
from snowpit.accounts.models import Owner, User
from snowpit.bots.models import Submission
from snowpit.errors import Refused
from snowpit.tournaments import tables
from snowpit.tournaments.models import Entrant, Tournament
from snowpit.tournaments.people import people_behind
from snowpit.tournaments.selectors import deadline_for
from snowpit.tournaments.versions import eligible

Status = Entrant.Status


@transaction.atomic
def enter(tournament: Tournament, owner: Owner, pinned: Submission | None = None) -> Entrant:
    """Sign up, or change the pin. With none, the last on-time upload that passes will play."""
    tournament.lock()
    if refusal := why_closed(tournament, owner):
        raise Refused(refusal)
    own = Submission.objects.filter(bot__ladder=tournament.ladder, bot__owner=owner)
    if not own.filter(status=Submission.Status.ACTIVE).exists():
        raise Refused(
            f"{owner} has no active bot on {tournament.ladder}. Upload one, and enter once it has "
            "passed its trial."
        )
    if pinned and not eligible(tournament).filter(pk=pinned.pk, bot__owner=owner).exists():
        raise Refused(
            f"Only a version of {owner}'s own on {tournament.ladder} that has passed its trial "
            "can be pinned."
        )
    others = tournament.entrants.filter(status=Status.ENTERED).exclude(owner=owner)
    if rival := others.filter(owner__members__in=owner.members.all()).first():
        raise Refused(f"Nobody may play twice, and {rival} has entered. Withdraw that first.")
    if others.count() >= MOST_ENTRANTS:
        raise Refused(f"{tournament} is full: the limit is {MOST_ENTRANTS} entrants.")
    changes = {"status": Status.ENTERED, "reason": "", "pinned": pinned}
    return tournament.entrants.update_or_create(owner=owner, defaults=changes)[0]


def why_closed(tournament: Tournament, owner: Owner) -> str | None:
    """Why this owner can no longer enter or pin."""
    if tournament.status != Tournament.Status.OPEN:
        return f"{tournament} is {tournament.status}, and takes no more entries."
    if timezone.now() > (deadline := deadline_for(tournament, owner)):
        return f"Entries closed on {tournament.in_words(deadline)}."
    entrant = tournament.entrants.filter(owner=owner).first()
    if entrant and entrant.status == Status.DISQUALIFIED:
        return f"{owner} has been disqualified from {tournament}."
    entered = entrant and entrant.status == Status.ENTERED
    if tournament.top and tournament.qualified_at and not entered:
        return f"The top {tournament.top} have been taken already, and {owner} is not among them."
    return None


@transaction.atomic
def withdraw(entrant: Entrant, by: User) -> None:
    tournament = entrant.tournament
    tournament.lock()
    entrant.refresh_from_db(fields=["status", "number"])
    if tournament.status in (Tournament.Status.FINISHED, Tournament.Status.CANCELLED):
        raise Refused(f"{tournament} is {tournament.status}, so nobody can withdraw from it.")
    if entrant.status != Status.ENTERED:
        raise Refused(f"{entrant} is {entrant.get_status_display().lower()} already.")
    take_out(entrant, Status.WITHDRAWN, "", by)


@transaction.atomic
def disqualify(entrant: Entrant, by: User, reason: str) -> None:
    """Strike an entrant out, even after the end. No result against it counts."""
    entrant.tournament.lock()
    entrant.refresh_from_db(fields=["status", "number"])
    if entrant.status == Status.DISQUALIFIED:
        raise Refused(f"{entrant} is disqualified already.")
    if not reason.strip():
        raise Refused("Give a reason. It is shown with the ruling.")
    take_out(entrant, Status.DISQUALIFIED, reason.strip(), by)


def take_out_the_absent(tournaments: QuerySet[Tournament], reason: str) -> list[Entrant]:
    """Take entrants with nobody left out of any that are unfinished. The caller holds the locks."""
    over = [Tournament.Status.FINISHED, Tournament.Status.CANCELLED]
    absent = []
    for tournament in tournaments.exclude(status__in=over):
        entered = list(tournament.entrants.filter(status=Status.ENTERED))
        present = people_behind(tournament, [entrant.owner_id for entrant in entered])
        absent += [entrant for entrant in entered if entrant.owner_id not in present]
    for entrant in absent:
        status = Status.WITHDRAWN if entrant.tournament.started_at else Status.LEFT_OUT
        take_out(entrant, status, reason, by=None)
    return absent


def take_out(entrant: Entrant, status: Entrant.Status, reason: str, by: User | None) -> None:
    """The caller holds the lock."""
    entrant.status, entrant.reason, entrant.by = status, reason, by
    entrant.save(update_fields=["status", "reason", "by"])
    if entrant.number is not None:
        tables.vacate(entrant.tournament, entrant.number)
        tables.review(entrant.tournament)
