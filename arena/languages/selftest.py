"""Finds out which languages work here, by building and running a small program in each."""

import re
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from arena.languages.building import BUILD_LIMITS, build
from arena.languages.commands import prepare, program
from arena.languages.recipes import Language, RecipeError, languages
from arena.source import Rejected, Source
from sandbox import Cause, Ending, Limits, Sandbox, SandboxError
from sandbox.output import run_to_end

_SECONDS = 60


@dataclass(frozen=True)
class LanguageReport:
    id: str
    title: str
    version: str
    """Empty if the tools would not say."""
    problem: str | None
    """None if the language works."""


def self_test(sandbox: Sandbox, ids: Iterable[str] | None = None) -> list[LanguageReport]:
    """A report on each language, or on those in `ids`."""
    known = languages()
    wanted = list(known if ids is None else ids)
    if unknown := [id for id in wanted if id not in known]:
        raise RecipeError(f"There is no language {unknown[0]!r}. There are {', '.join(known)}.")
    with ThreadPoolExecutor() as pool:
        return list(pool.map(lambda id: _test(known[id], sandbox), wanted))


def _test(language: Language, sandbox: Sandbox) -> LanguageReport:
    version, problem = "", None
    with tempfile.TemporaryDirectory(prefix="snowpit-sample-") as folder:
        source = Source(Path(folder), language.id, language.entries[0])
        (source.folder / source.entry).write_text(language.sample, encoding="utf-8")
        try:
            version = _version(language, source, sandbox)
            build(source, sandbox)
            _run(source, sandbox)
        except (Rejected, SandboxError) as error:
            problem = str(error)
    return LanguageReport(language.id, language.title, version, problem)


def _version(language: Language, source: Source, sandbox: Sandbox) -> str:
    command = prepare(language.version, language, source, sandbox, BUILD_LIMITS, building=True)
    result = sandbox.build(command, BUILD_LIMITS, _SECONDS)
    found = re.search(r"\d+(\.\d+)*", result.output)
    return found[0] if found and result.ending == Ending(Cause.EXITED) else ""


def _run(source: Source, sandbox: Sandbox) -> None:
    limits = Limits()
    result = run_to_end(sandbox.start(program(source, sandbox, limits), limits), _SECONDS)
    if result.ending != Ending(Cause.EXITED) or "42" not in result.output.split():
        raise Rejected(
            f"The sample should print 42 and exit, but ended ({result.ending.cause} "
            f"{result.ending.code}) after printing: {result.output.strip()[:1000] or 'nothing'}"
        )
