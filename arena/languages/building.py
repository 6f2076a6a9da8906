"""Builds a bot inside the sandbox, and words a failure for its author."""

import re
from pathlib import PurePosixPath

from arena.languages.commands import language_of, prepare
from arena.languages.families import family_of
from arena.languages.project import Project
from arena.source import Rejected, Source
from sandbox import BuildResult, Cause, Limits, Program, Sandbox

BUILD_LIMITS = Limits(memory_mb=1024, threads=128, scratch_mb=256)
BUILD_SECONDS = 120.0
_MESSAGE_CHARACTERS = 6000


def build(source: Source, sandbox: Sandbox) -> None:
    """Build in place, or raise Rejected. The folder can then be moved, and run anywhere."""
    language = language_of(source)
    if not language.build:
        return
    compiler = prepare(language.build, language, source, sandbox, BUILD_LIMITS, building=True)
    result = sandbox.build(compiler, BUILD_LIMITS, BUILD_SECONDS)
    if result.ending.cause is not Cause.EXITED or result.ending.code != 0:
        message, entry = _message(result, compiler), PurePosixPath(source.entry)
        advice = family_of(language).explain(Project(source.folder), entry, message)
        raise Rejected("\n".join(filter(None, (_summary(result), message, advice))))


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
