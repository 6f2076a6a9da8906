"""A review's parts of other apps' pages. Each keeps itself up to date while it waits."""

from typing import Any

from django import template
from django.template.loader import render_to_string

from snowpit.bots.models import Submission
from snowpit.matches.models import Match
from snowpit.reviews.parts import game_part, version_part

register = template.Library()


@register.simple_tag(takes_context=True)
def game_review(context: Any, match: Match, index: int) -> str:
    part = game_part(context.request.user, match, index)
    return render_to_string("reviews/game.html", part, context.request)


@register.simple_tag(takes_context=True)
def costliest_moves(context: Any, submission: Submission) -> str:
    part = version_part(context.request.user, submission)
    return render_to_string("reviews/version.html", part, context.request)


@register.filter
def whole_percent(share: float) -> str:
    """An estimate, which should not look exact."""
    return f"{share:.0%}"
