from datetime import datetime

from django import template
from django.utils.html import format_html

from snowpit.tournaments.models import Tournament

register = template.Library()


@register.filter
def when(tournament: Tournament, moment: datetime) -> str:
    """In the tournament's time zone, which it names."""
    return format_html(
        '<time datetime="{}">{}</time>', moment.isoformat(), tournament.in_words(moment)
    )
