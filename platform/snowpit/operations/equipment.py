"""What a worker can run, found by trying it."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import inf
from time import monotonic

from django.conf import settings

from arena.games import find_game, game_ids
from arena.games.registry import add_ons
from arena.house import master
from arena.languages import RecipeError, self_test
from sandbox import Sandbox, SandboxError, open_sandbox
from snowpit.errors import Refused
from snowpit.operations.models import LanguageOffer, abilities

log = logging.getLogger(__name__)


def _compiled_masters() -> list[str]:
    return [game for game in game_ids() if master.is_built(find_game(game))]


@dataclass(frozen=True)
class Equipment:
    sandbox: Sandbox | None
    languages: dict[str, LanguageOffer] = field(default_factory=dict)
    problem: str = ""
    masters: list[str] = field(default_factory=_compiled_masters)
    """By their games' ids."""
    add_ons: list[str] = field(default_factory=add_ons)
    withdrawn: dict[str, str] = field(default_factory=dict, init=False)
    """Why each language that has stopped working did so."""
    _passed_at: dict[str, float] = field(default_factory=dict)

    @property
    def abilities(self) -> set[str]:
        return abilities(self.languages.keys() - self.withdrawn, self.masters, self.add_ons)

    def broken(self, ids: Iterable[str], trusted_seconds: float = 0) -> dict[str, str]:
        """Test these again, unless they passed so lately. Those that fail are withdrawn."""
        known, lately = self.languages.keys() & set(ids), monotonic() - trusted_seconds
        due = [id for id in known if self._passed_at.get(id, -inf) < lately]
        for report in self_test(self.sandbox, due) if self.sandbox and due else ():
            if report.problem:
                why = f"{report.title} has stopped working: {report.problem:.2000}"
                self.withdrawn[report.id] = why.replace("\0", "")
            else:
                self.withdrawn.pop(report.id, None)
                self._passed_at[report.id] = monotonic()
        return {id: why for id, why in self.withdrawn.copy().items() if id in known}


def find_equipment(sandbox_name: str) -> Equipment:
    """Try the sandbox and each language. With no sandbox, a worker plays house bots only."""
    try:
        sandbox = open_sandbox(sandbox_name, private=[settings.DATA])
        reports = self_test(sandbox, settings.OFFERED_LANGUAGES or None)
    except RecipeError as error:
        raise Refused(str(error)) from None
    except SandboxError as error:
        log.warning("No sandbox, so only house bots will play: %s", error)
        return Equipment(None, problem=str(error))
    languages: dict[str, LanguageOffer] = {}
    for report in reports:
        if report.problem:
            log.info("%s is not offered: %s", report.title, report.problem)
        else:
            languages[report.id] = {"title": report.title, "version": report.version or ""}
    return Equipment(sandbox, languages, "" if languages else "No language passed its self-test.")
