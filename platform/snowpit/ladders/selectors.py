from django.db.models import Q, QuerySet

from arena.games import game_ids, openspiel
from arena.games.registry import openspiel_ids
from snowpit.accounts.models import Reader
from snowpit.competitions.selectors import organised_competitions, visible_competitions
from snowpit.ladders.models import Ladder, Season


def visible_ladders(reader: Reader) -> QuerySet[Ladder]:
    """The public ladders and the reader's competitions'. All that is on a ladder goes by this."""
    if not reader.is_authenticated:
        return Ladder.objects.filter(competition=None)
    return Ladder.objects.filter(
        Q(competition=None) | Q(competition__in=visible_competitions(reader))
    )


def listed_games(reader: Reader) -> list[str]:
    """For menus. OpenSpiel's are too many, so each joins them when it gets a ladder."""
    ladders = visible_ladders(reader).filter(game__startswith=openspiel.PREFIX)
    in_use = set(ladders.values_list("game", flat=True)) if openspiel.is_installed() else set()
    return game_ids() + (sorted(in_use & set(openspiel_ids())) if in_use else [])


def organised_ladders(reader: Reader) -> QuerySet[Ladder]:
    """Those that the reader runs: all of them for staff, and an organiser's own competitions'."""
    if reader.is_staff:
        return Ladder.objects.all()
    if not reader.is_authenticated:
        return Ladder.objects.none()
    return Ladder.objects.filter(competition__in=organised_competitions(reader))


def organises(reader: Reader, ladder: Ladder | None) -> bool:
    """Whether the reader runs this ladder. Only staff run a public one."""
    if ladder is None or ladder.competition_id is None:
        return reader.is_staff
    return organised_ladders(reader).filter(pk=ladder.pk).exists()


def season_of(ladder: Ladder, number: int | None) -> Season | None:
    """That season, or with no number the latest."""
    seasons = ladder.seasons.order_by("-number")
    return (seasons if number is None else seasons.filter(number=number)).first()
