"""Numbers, times and names, written the same way on every page."""

from datetime import datetime
from typing import Any

from django import template
from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils import timezone
from django.utils.html import format_html
from django.utils.timesince import timesince

from arena.languages import languages

register = template.Library()
register.filter(ordinal)


@register.filter
def thousands(number: float) -> str:
    return f"{number:,.0f}"


@register.filter
def signed(number: float) -> str:
    return f"{round(number):+,}".replace("-", "\N{MINUS SIGN}") if round(number) else "0"


@register.filter
def percent(share: float) -> str:
    """A rare thing never reads as 0%."""
    if 0 < share < 0.001:
        return "<0.1%"
    return f"{share:.1%}" if 0 < share < 0.1 else f"{share:.0%}"


@register.filter
def duration(milliseconds: float) -> str:
    if milliseconds >= 1000:
        return f"{milliseconds / 1000:.4g} s"
    return f"{milliseconds:.3g} ms"


@register.filter
def roughly(seconds: float) -> str:
    """For an estimate, which should not look exact."""
    if seconds < 8:
        return "a few seconds"
    if seconds < 55:
        return f"about {round(seconds, -1):.0f} seconds"
    if seconds < 90:
        return "about a minute"
    if seconds < 90 * 60:
        return f"about {seconds / 60:.0f} minutes"
    return f"about {seconds / 3600:.0f} hours"


@register.filter
def ago(moment: datetime | None) -> str:
    if moment is None:
        return ""
    recent = (timezone.now() - moment).total_seconds() < 60
    return format_html(
        '<time datetime="{}" title="{}">{}</time>',
        moment.isoformat(timespec="seconds"),
        f"{timezone.localtime(moment):%Y-%m-%d %H:%M %Z}",
        "just now" if recent else f"{timesince(moment, depth=1)} ago",
    )


@register.filter
def deadline(moment: datetime) -> str:
    """With its time zone, since a reader may be in another."""
    local = timezone.localtime(moment)
    words = f"{local.day} {local:%b %Y, %H:%M %Z}"
    return format_html('<time datetime="{}">{}</time>', local.isoformat(timespec="seconds"), words)


@register.filter
def by_owner(bot: Any) -> str:
    """To go beside a bot's name, which many owners may have chosen."""
    return "" if bot.owner.is_house else format_html('<span class="by">by {}</span>', bot.owner)


@register.filter
def language(id: str) -> str:
    known = languages().get(id)
    return known.title if known else id.capitalize()
