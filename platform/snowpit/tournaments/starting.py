"""From the deadline to the first draw. The caller holds the lock."""

import msgspec
from django.utils import timezone

from arena.games import find_game
from arena.house import stand_in
from arena.seeds import Stream
from snowpit.bots.house import house_submission
from snowpit.bots.models import Submission
from snowpit.errors import Refused
from snowpit.tournaments import tables
from snowpit.tournaments.models import Entrant, Tournament
from snowpit.tournaments.people import people_behind
from snowpit.tournaments.qualifying import qualifiers
from snowpit.tournaments.selectors import last_deadline
from snowpit.tournaments.sizing import latest_ratings, size_for
from snowpit.tournaments.versions import chosen_versions, on_time

Status = Entrant.Status


def awaits_trials(tournament: Tournament) -> bool:
    """Whether an upload that came on time is still waiting for its trial."""
    return on_time(tournament).filter(status=Submission.Status.PENDING).exists()


def qualify(tournament: Tournament) -> None:
    """Enter the owners at the top of the ladder."""
    known = set(tournament.entrants.values_list("owner", flat=True))
    taken = list(qualifiers(tournament))
    undecided = tournament.entrants.exclude(status__in=[Status.WITHDRAWN, Status.DISQUALIFIED])
    undecided.update(status=Status.LEFT_OUT, reason="It did not qualify from the standings.")
    undecided.filter(owner__in=taken).update(status=Status.ENTERED, reason="")
    Entrant.objects.bulk_create(
        Entrant(tournament=tournament, owner_id=owner) for owner in taken if owner not in known
    )
    tournament.qualified_at = timezone.now()
    tournament.save(update_fields=["qualified_at"])


def start(tournament: Tournament) -> None:
    """Fix the versions, the seeds and the size, and make the first draw. Raises Refused."""
    if (closes := last_deadline(tournament)) > timezone.now():
        raise Refused(f"An extension runs until {tournament.in_words(closes)}.")
    if awaits_trials(tournament):
        raise Refused("An upload that came on time is still waiting for its trial.")
    if tournament.has_yet_to_qualify:
        qualify(tournament)
    entered = list(tournament.entrants.filter(status=Status.ENTERED).order_by("pk"))
    spare = _spare_entrants(tournament, entered)
    versions = chosen_versions(tournament, [each for each in entered if each not in spare])
    field = [entrant for entrant in entered if entrant.pk in versions]
    if len(field) < 2:
        raise Refused(f"It needs two entrants with a bot that can play, and has {len(field)}.")

    ratings = latest_ratings(list(versions.values()))
    values = {pk: ratings[each.pk].value for pk, each in versions.items() if each.pk in ratings}
    Stream(tournament.lot, "seeding").shuffle(field)
    field.sort(key=lambda entrant: -values.get(entrant.pk, 0))
    for number, entrant in enumerate(field):
        entrant.number, entrant.submission = number, versions[entrant.pk]
    Entrant.objects.bulk_update(field, ["number", "submission"])
    for entrant, reason in spare.items():
        tournament.entrants.filter(pk=entrant.pk).update(status=Status.LEFT_OUT, reason=reason)
    tournament.entrants.filter(status=Status.ENTERED, number=None).update(
        status=Status.LEFT_OUT, reason="No upload of theirs came on time and passed its trial."
    )

    size = size_for(tournament, list(versions.values()))
    house_bot = stand_in(find_game(tournament.game, tournament.rules))
    tournament.filler = house_submission(tournament.ladder, house_bot)
    tournament.stored_plan = msgspec.to_builtins(size.plan)
    tournament.planned_matches, tournament.planned_seconds = size.matches, size.seconds
    tournament.status, tournament.notice = Tournament.Status.RUNNING, ""
    tournament.started_at = timezone.now()
    tournament.save()
    tables.review(tournament)


def _spare_entrants(tournament: Tournament, entered: list[Entrant]) -> dict[Entrant, str]:
    """Those with nobody of their own behind them, and the reason. Teams change after they enter."""
    people = people_behind(tournament, [entrant.owner_id for entrant in entered])
    spare, playing = {}, set[int]()
    for entrant in sorted(entered, key=lambda entrant: -len(people.get(entrant.owner_id, ()))):
        if not (own := people.get(entrant.owner_id)):
            spare[entrant] = "It has nobody left who may take part."
        elif own <= playing:
            spare[entrant] = "Nobody may play twice, and it has nobody who is not in another entry."
        playing |= own or set()
    return spare
