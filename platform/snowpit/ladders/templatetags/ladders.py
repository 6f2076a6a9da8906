from functools import cache

from django import template

from arena import parts
from arena.games import NoSuchGame, find_game
from arena.schemas import rules_page
from snowpit.ladders.models import Ladder
from snowpit.ladders.selectors import organises
from snowpit.operations.game_errors import recent_game_errors
from snowpit.operations.models import Flag
from snowpit.pages.markdown import read_markdown

register = template.Library()
register.filter(organises)


@register.filter
def blurb(ladder: Ladder) -> str:
    """Its own description, or else how its game's rules begin."""
    try:
        return ladder.description or _first_sentence_of_rules(ladder.game)
    except NoSuchGame:
        return ""


@register.filter
def notice(ladder: Ladder) -> str:
    """What its game's folder says to everyone who enters."""
    try:
        file = parts.path(find_game(ladder.game), parts.NOTICE)
    except NoSuchGame:
        return ""
    return file.read_text("utf-8-sig", errors="replace").strip() if file else ""


@register.filter
def game_errors(ladder: Ladder) -> list[Flag]:
    return list(recent_game_errors(ladder.pk))


@cache
def _first_sentence_of_rules(game_id: str) -> str:
    return read_markdown(rules_page(find_game(game_id)), lambda link: None).lead
