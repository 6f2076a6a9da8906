"""What a worker can run, found by trying it."""

import logging
from dataclasses import dataclass, field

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

    @property
    def abilities(self) -> set[str]:
        return abilities(self.languages, self.masters, self.add_ons)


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
