"""The languages that this site's workers offer, as an author needs to know them."""

from dataclasses import dataclass

from arena.languages import languages
from arena.languages.python.packages import modules_of
from snowpit.operations.selectors import offered_languages


@dataclass(frozen=True)
class LanguageGuide:
    id: str
    title: str
    version: str
    suffixes: tuple[str, ...] = ()
    entries: tuple[str, ...] = ()
    build: tuple[str, ...] = ()
    run: tuple[str, ...] = ()
    packages: tuple[str, ...] = ()

    @property
    def modules(self) -> tuple[str, ...] | None:
        return modules_of(self.packages)


def language_guides() -> list[LanguageGuide]:
    """A language whose recipe only the workers have is listed without its commands."""
    guides = []
    for id, offer in sorted(offered_languages().items(), key=lambda item: item[0] != "python"):
        own = languages().get(id)
        parts = (own.suffixes, own.entries, own.build, own.run, own.packages) if own else ()
        guides.append(LanguageGuide(id, offer["title"], offer["version"], *parts))
    return guides
