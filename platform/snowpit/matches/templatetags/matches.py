from collections.abc import Iterable

from django import template

from snowpit.matches.models import Seat

register = template.Library()


@register.filter
def best_first(seats: Iterable[Seat]) -> list[Seat]:
    return sorted(seats, key=lambda seat: -(seat.score or 0))
