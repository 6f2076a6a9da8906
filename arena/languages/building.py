"""Builds a bot inside the sandbox, and words a failure for its author."""

import re
import time
from collections.abc import Iterator
from pathlib import PurePosixPath

from arena.languages.commands import language_of, prepare
from arena.languages.families import Attempt, abridged, family_of
from arena.languages.project import Project
from arena.languages.recipes import PLACEHOLDER, Language
from arena.languages.rejections import with_advice
from arena.source import Rejected, Source
from sandbox import BuildResult, Cause, Ending, Limits, Program, Sandbox

BUILD_LIMITS = Limits(memory_mb=1024, threads=128, scratch_mb=256)
BUILD_SECONDS = 120.0
_MESSAGE_CHARACTERS = 6000


def build(source: Source, sandbox: Sandbox) -> None:
    """Build in place, or raise Rejected. The folder can then be moved, and run anywhere."""
    language = language_of(source)
    if not language.build:
        return
    failures: dict[tuple[str, ...], str] = {}
    reason, began = "", time.monotonic()
    for attempt, is_shown in _attempts(source, language):
        compiler = prepare(language.build, language, source, sandbox, BUILD_LIMITS, True, attempt)
        if compiler.command not in failures:
            if len(failures) > 1 and time.monotonic() - began > BUILD_SECONDS:
                break
            whole = family_of(language).drive(compiler, PurePosixPath(source.entry), sandbox)
            result = sandbox.build(whole, BUILD_LIMITS, BUILD_SECONDS)
            if result.ending == Ending(Cause.EXITED):
                return
            parts = (_summary(result), _message(result, compiler))
            failures[compiler.command] = "\n".join(filter(None, parts))
        if is_shown:
            reason = failures[compiler.command]
    raise Rejected(with_advice(reason, source))


def _attempts(source: Source, language: Language) -> Iterator[tuple[Attempt, bool]]:
    """Each way to build it, and whether its author is to see that one's error.

    Compiling every file comes first, so that a bot that has been built so stays the same program.
    If `bot.toml` gives a layout it comes last instead, for a bot that was stored with those keys.
    """
    family, entry = family_of(language), PurePosixPath(source.entry)
    has_layout = any(Project(source.folder).layout)
    if not has_layout:
        yield {}, True
    project = abridged(Project(source.folder), [family])
    for attempt in list(family.attempts(project, entry)) or [{}]:
        yield attempt, True
    if not has_layout:
        return
    whole = Project(source.folder, whole=True)
    names = {"sources", *family.placeholders} & set(PLACEHOLDER.findall(" ".join(language.build)))
    yield {name: family.fill(name, whole, entry) for name in names}, False


def _summary(result: BuildResult) -> str:
    # A compiler deletes the file that was too large, often before the sandbox has seen it.
    match Cause.SCRATCH if "File size limit exceeded" in result.output else result.ending.cause:
        case Cause.TIME:
            return f"The build took more than its {BUILD_SECONDS:g} seconds."
        case Cause.MEMORY:
            return f"The build needed more than its {BUILD_LIMITS.memory_mb} MiB of memory."
        case Cause.THREADS:
            return f"The build started more than its {BUILD_LIMITS.threads} threads and processes."
        case Cause.SCRATCH:
            return f"The build wrote more than its {BUILD_LIMITS.scratch_mb} MiB of files."
        case Cause.SIGNAL:
            return f"The compiler crashed, with signal {result.ending.code}."
    return "" if result.output.strip() else f"The build failed, with status {result.ending.code}."


def _message(result: BuildResult, compiler: Program) -> str:
    """The tool's own words, less this machine's folders and what a page or database cannot hold."""
    text = result.output
    for folder in (compiler.folder.resolve(), compiler.folder.absolute()):
        text = re.sub(rf"{re.escape(str(folder))}[/\\]", "", text)
    text = re.sub(r"\S{0,200}snowpit-scratch-\w+[/\\]", "", text)
    text = re.sub(r"(?m)(^|(?<=from ))\./", "", text)
    text = re.sub(r"[\x00-\x08\x0b-\x1f\x7f]", "", text).strip()
    if len(text) > _MESSAGE_CHARACTERS:
        return f"{text[:_MESSAGE_CHARACTERS]}\n[The rest is cut.]"
    return text
