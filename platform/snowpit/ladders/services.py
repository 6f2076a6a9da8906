import logging

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from arena.games import find_game, game_ids
from arena.house import stand_in
from arena.parts import BrokenPart
from snowpit.bots.house import house_digest, seat_house_bots
from snowpit.bots.models import Submission
from snowpit.errors import Refused
from snowpit.ladders.models import Ladder, Season
from snowpit.matches.models import Match
from snowpit.matches.queue import cancel
from snowpit.notices.services import tell_owners
from snowpit.ratings.bosses import appoint_bosses
from snowpit.ratings.entries import enter_all
from snowpit.ratings.settling import settle

log = logging.getLogger(__name__)


def create_default_ladders() -> None:
    """One for each game that has none, with the game's id as its slug."""
    for game in map(find_game, game_ids()):
        if not Ladder.objects.filter(slug=game.id).exists():
            ladder = Ladder(slug=game.id, title=game.title, game=game.id)
            ladder.players, ladder.variant = game.default_players, game.variants[0]
            try:
                save_ladder(ladder)
            except BrokenPart as error:
                log.warning("%s gets no ladder yet. %s", game.title, error)


@transaction.atomic
def save_ladder(ladder: Ladder) -> None:
    ladder.save()
    bring_up_to_date(ladder)


@transaction.atomic
def bring_up_to_date(ladder: Ladder) -> None:
    """Give an open ladder this release's house bots, and a new season if its scale has changed."""
    ladder.lock()
    if not ladder.is_open:
        # Trials go on, since an event may be waiting for them.
        stopped = [Match.Purpose.LADDER, Match.Purpose.CHALLENGE, Match.Purpose.PRACTICE]
        cancel(ladder.matches.filter(purpose__in=stopped))
        return
    season = ladder.seasons.filter(closed_at=None).first()
    if season is None or (season.rules, season.anchor) != _scale(ladder):
        season = open_season(ladder)
    seat_house_bots(ladder)
    appoint_bosses(season)


@transaction.atomic(savepoint=False)
def open_season(ladder: Ladder) -> Season:
    """Close the season in play, if any, and start every active bot afresh."""
    close_season(ladder)
    rules, anchor = _scale(ladder)
    season = ladder.seasons.create(number=ladder.seasons.count() + 1, rules=rules, anchor=anchor)
    active = Submission.objects.filter(bot__ladder=ladder, status=Submission.Status.ACTIVE)
    enter_all(active, season)
    appoint_bosses(season)
    return season


@transaction.atomic(savepoint=False)
def close_season(ladder: Ladder) -> None:
    """Settle its table for good. Its unfinished matches could not count, and are cancelled."""
    ladder.lock()
    for season in ladder.seasons.filter(closed_at=None):
        cancel(season.matches.all())
        settle(season)
        season.distinct_games.all().delete()
        Season.objects.filter(pk=season.pk).update(closed_at=timezone.now())


@transaction.atomic
def close_ladder(ladder: Ladder, number: int | None = None) -> Season:
    """End the season, and take no uploads until the next one opens. `number` says which."""
    ladder.lock()
    if number not in (None, ladder.season.number):
        raise Refused(f"Season {number} is not in play, so nothing was closed.")
    if ladder.season.closed_at:
        raise Refused(f"{ladder.season}, has closed already.")
    close_season(ladder)
    ladder.is_open = False
    save_ladder(ladder)
    season = ladder.season
    tell_owners(
        season.ratings.values_list("owner", flat=True),
        ladder.competition_id,
        f"season/{season.pk}",
        f"The final standings of {season} are out.",
        reverse("season", args=[ladder.slug, season.number]),
    )
    return season


@transaction.atomic
def reopen_ladder(ladder: Ladder, number: int | None = None) -> Season:
    """Open the next season, provided that it is `number`."""
    ladder.lock()
    if number not in (None, ladder.season.number + 1):
        raise Refused(f"Season {number} is not the next, so nothing was opened.")
    if not ladder.season.closed_at:
        raise Refused(f"{ladder.season}, is still in play. Close it first.")
    ladder.is_open = True
    save_ladder(ladder)
    return ladder.season


def _scale(ladder: Ladder) -> tuple[int, str]:
    return ladder.game_rules.rules, house_digest(stand_in(ladder.game_rules))
