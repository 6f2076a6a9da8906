"""Takes a bot in by a site's limits and lists, and notes where this machine differs from it.

A site's commands are never run here: only its names for things are used.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from arena import intake
from arena.languages import Language, choice, languages, self_test
from arena.languages.python.packages import modules_of
from arena.languages.recipes import standing_in
from arena.source import Rejected, Source
from sandbox import Sandbox
from snowpit.client.responses import Offer
from snowpit.client.terms import Terms

_NO_MODULE = re.compile(r"No module named '(\w+)'")
_NEVER_RUN = ("false",)


class NotTried(Exception):
    """The site may well take the bot, but this machine cannot build or run it."""


@dataclass
class SiteIntake:
    terms: Terms
    sandbox: Sandbox
    differences: list[str] = field(default_factory=list)
    _own: set[str] = field(default_factory=lambda: set(languages()))
    _chosen: str = ""

    @contextmanager
    def languages(self) -> Iterator[None]:
        recipes = dict(languages())
        for offer in self.terms.offers.values():
            with suppress(ValueError):  # one that only its workers know has no entry points
                recipes[offer.id] = _recipe(offer)
        with standing_in(recipes):
            yield

    def take_in(self, upload: Path, folder: Path) -> Source:
        source = intake.take_in(upload, folder, limits=self.terms.limits)
        self._chosen = choice(source.language, source.entry)
        if not self.terms.offers:
            self.differences.append(
                "The site has no worker just now, so its languages are unknown."
            )
        elif offer := self.terms.offers.get(source.language):
            self._try_tools(offer)
        else:
            titles = ", ".join(each.title for each in self.terms.offers.values())
            raise Rejected(
                f"{self._chosen} The site does not run that language. It offers {titles}."
            )
        return source

    def doubt(self, reason: str) -> None:
        """Raise NotTried if the bot may have failed for want of a package that the site has."""
        python, wanted = self.terms.offers.get("python"), _NO_MODULE.search(reason)
        if not (python and wanted and (absent := _absent(python.packages))):
            return
        if python.modules is None or wanted[1] in python.modules:
            raise NotTried(
                f"It imports {wanted[1]!r}. The site has packages that this machine lacks: "
                f"to try it here, run `pip install {' '.join(absent)}`.\n{self._chosen}"
            )
        self.differences.append(f"On the site, bots may also import {', '.join(absent)}.")

    def _try_tools(self, offer: Offer) -> None:
        if offer.id not in self._own:
            raise NotTried(f"Only the site knows how to run {offer.title}.\n{self._chosen}")
        [here] = self_test(self.sandbox, [offer.id])
        if here.problem:
            raise NotTried(f"{here.problem}\n{self._chosen}")
        if here.version.split(".")[:2] != offer.version.split(".")[:2]:
            self.differences.append(
                f"The site's {offer.title} tools are version {offer.version}, "
                f"and this machine's are {here.version}."
            )


def _recipe(offer: Offer) -> Language:
    if own := languages().get(offer.id):
        absent = _absent(offer.packages)
        packages = tuple(name for name in offer.packages if name not in absent)
        suffixes = offer.suffixes or own.suffixes
        return replace(
            own, suffixes=suffixes, entries=offer.entries or own.entries, packages=packages
        )
    suffixes = offer.suffixes or tuple(PurePosixPath(name).suffix for name in offer.entries)
    # Intake asks a recipe's build only whether it compiles several files together.
    build = tuple(word for word in offer.build if word == "{sources}")
    return Language(
        offer.id, offer.title, suffixes, offer.entries, _NEVER_RUN, _NEVER_RUN, "", build
    )


def _absent(packages: tuple[str, ...]) -> list[str]:
    return [name for name in packages if modules_of((name,)) is None]
