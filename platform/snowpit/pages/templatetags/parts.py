"""Pieces of a page that need more than a template can work out."""

from django import template
from django.template import RequestContext
from django.templatetags.static import static
from django.utils.html import format_html

from arena.parts import EMBLEM, STYLES
from snowpit.pages.game_files import address_of
from snowpit.pages.shortcuts import full_address
from snowpit.version import version

register = template.Library()
register.simple_tag(version, name="snowpit_version")


@register.simple_tag
def emblem(game: str) -> str:
    picture = address_of(game, EMBLEM) or static("pages/emblem.svg")
    return format_html('<img class="emblem" src="{}" alt="">', picture)


@register.simple_tag
def game_styles(game: str) -> str:
    sheet = address_of(game, STYLES)
    return format_html('<link rel="stylesheet" href="{}">', sheet) if sheet else ""


@register.simple_tag(takes_context=True)
def current(context: RequestContext, *names: str) -> str:
    """Marks a link to the page that is open."""
    match = getattr(context.get("request"), "resolver_match", None)
    return format_html(' aria-current="{}"', "page") if match and match.view_name in names else ""


@register.simple_tag(takes_context=True)
def page_link(context: RequestContext, name: str, number: int) -> str:
    """This address, at another page of one of its lists."""
    query = context.request.GET.copy()
    query[name or "page"] = str(number)
    return f"{context.request.path}?{query.urlencode()}#{name}".removesuffix("#")


@register.simple_tag(takes_context=True)
def site_address(context: RequestContext) -> str:
    return full_address(context.request, "/").rstrip("/")
