"""The languages that this site's workers offer, as an author needs to know them."""

from dataclasses import dataclass

from arena.languages import languages
from snowpit.operations.selectors import offered_languages


@dataclass(frozen=True)
class LanguageGuide:
    id: str
    title: str
    version: str
    entries: list[str]
    build: list[str]
    run: list[str]
    packages: list[str]


def language_guides() -> list[LanguageGuide]:
    """A language whose recipe only the workers have is listed without its commands."""
    guides = []
    for id, offer in sorted(offered_languages().items(), key=lambda item: item[0] != "python"):
        recipe = languages().get(id)
        parts = (recipe.entries, recipe.build, recipe.run, recipe.packages) if recipe else [()] * 4
        guides.append(LanguageGuide(id, offer["title"], offer["version"], *map(list, parts)))
    return guides
