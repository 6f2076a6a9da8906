from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from snowpit.bots import selectors
from snowpit.bots.models import Bot, Submission
from snowpit.bots.selectors import visible_owners
from snowpit.matches.browsing import OUTCOMES, Browsing, played_matches
from snowpit.matches.performance import performance
from snowpit.pages.shortcuts import page_of
from snowpit.ratings.bosses import next_boss
from snowpit.ratings.selectors import head_to_head, opponents
from snowpit.ratings.tables import histories, latest_entry, place_of
from snowpit.standings.charts import rating_chart
from snowpit.standings.forms import VersionForm


def bot(request: HttpRequest, pk: int) -> HttpResponse:
    reader = request.user
    bot = get_object_or_404(selectors.visible_bots(reader).select_related("ruling"), pk=pk)
    shown = _version_asked_for(request, bot)
    chosen = Browsing(request.GET).chosen()
    context = {
        "bot": bot,
        "shown": shown,
        "yours": selectors.own_bots(reader).filter(pk=pk).exists(),
        "inspectable": selectors.may_inspect(reader, bot),
        "performance": performance(reader, shown),
        "versions": page_of(request, selectors.versions(bot), 8, "versions"),
        "matches": played_matches(reader, 10, program=shown.pk, **chosen),
        "outcomes": list(OUTCOMES),
        "outcome": chosen.get("outcome"),
        "opponent": selectors.visible_bots(reader).filter(pk=chosen.get("opponent") or 0).first(),
    }
    return render(request, "standings/bot.html", context | _rating_context(request, shown))


def _version_asked_for(request: HttpRequest, bot: Bot) -> Submission:
    number = VersionForm(request.GET).number()
    if number is None:
        return selectors.current_version(bot)
    return get_object_or_404(bot.submissions, version=number)


def _rating_context(request: HttpRequest, shown: Submission) -> dict[str, Any]:
    if (entry := latest_entry(shown)) is None:
        return {}
    rating, met = entry.rating, page_of(request, opponents(entry.rating), 8, "opponents")
    return {
        "entry": entry,
        "rating": rating,
        "fault_rate": rating.faults / max(rating.games, 1),
        "place": place_of(entry),
        "next_boss": next_boss(entry),
        "playing": entry.listed and not entry.season.closed_at and shown.bot.ladder.is_open,
        "chart": rating_chart(histories(shown.bot, entry)),
        "opponents": met,
        "records": head_to_head(rating, met),
    }


def owner(request: HttpRequest, pk: int) -> HttpResponse:
    owner = get_object_or_404(visible_owners(request.user), pk=pk)
    if request.user.is_authenticated and owner.pk == request.user.owner_id:
        listed = selectors.own_bots(request.user)  # their teams' too
    else:
        listed = selectors.visible_bots(request.user).filter(owner=owner)
    bots = selectors.with_current_versions(listed)
    context = {
        "owner": owner,
        "yours": owner.members.filter(pk=request.user.pk or 0).exists(),
        "page": page_of(request, bots.order_by("ladder_id", "-pk")),
    }
    return render(request, "standings/owner.html", context)
