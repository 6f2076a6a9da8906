"""Turns a recipe's command into a program that a sandbox can run."""

import glob
import platform
import shutil
import sys
from functools import cache
from pathlib import Path, PurePosixPath

from arena.languages.families import Attempt, Words, argument, family_of
from arena.languages.project import Project
from arena.languages.python import runtime as python_runtime
from arena.languages.recipes import PLACEHOLDER, Language, languages
from arena.source import Rejected, Source
from sandbox import Limits, Program, Sandbox, SandboxError

_BASELINES = {"x86_64": "x86-64-v2", "amd64": "x86-64-v2", "aarch64": "armv8-a", "arm64": "armv8-a"}
_ONE_MATHS_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
# Where a compiler finds its assembler and linker.
_SYSTEM_TOOLS = ("/usr/bin", "/bin", "/usr/libexec")
_LONGEST_COMMAND = 1 << 19
_INSTALLATION = Path(__file__).resolve().parents[2]


def program(source: Source, sandbox: Sandbox, limits: Limits) -> Program:
    """What to pass to `sandbox.start`, for a source that has been built."""
    language = language_of(source)
    return prepare(language.run, language, source, sandbox, limits)


def language_of(source: Source) -> Language:
    if source.language not in languages():
        raise SandboxError(f"This machine has no recipe for the language {source.language!r}.")
    return languages()[source.language]


def prepare(
    template: tuple[str, ...],
    language: Language,
    source: Source,
    sandbox: Sandbox,
    limits: Limits,
    building: bool = False,
    attempt: Attempt | None = None,
) -> Program:
    python = python_runtime.prepare(sandbox) if "{python}" in template else None
    on_windows = sys.platform == "win32" and sandbox.image is None
    values = {
        "entry": argument(source.entry),
        "executable": "./.bot.exe" if on_windows else "./.bot",
        "baseline": _BASELINES.get(platform.machine().lower(), "native"),
        "memory_mb": str(limits.memory_mb),
        # What is left of the limit once a virtual machine has its code, stacks and young objects.
        "heap_mb": str(max(16, limits.memory_mb * 7 // 8 - 80)),
        "scratch": "$TMPDIR",
        "python": python.interpreter if python else "",
        "library": str(python.library) if python else "",
    }
    words = {name: [value] for name, value in values.items()} | (attempt or {})
    family, project = family_of(language), Project(source.folder)
    for name in set(PLACEHOLDER.findall(" ".join(template))) - set(words):
        words[name] = family.fill(name, project, PurePosixPath(source.entry))
    command = _filled(template, words, ";" if on_windows else ":")

    heap_hex = hex(int(values["heap_mb"]) << 20)
    environment = {
        name: text.replace("{heap_mb}", values["heap_mb"]).replace("{heap_hex}", heap_hex)
        for name, text in language.environment.items()
    }

    runtime = python.reads if python else ()
    if sandbox.image is None and not command[0].startswith("./"):
        tool = family.real_tool(_find(command[0], language))
        command[0] = str(tool)
        extra = (*language.build_reads, *_SYSTEM_TOOLS) if building else ()
        runtime += (tool, *_matching((*language.reads, *extra), home=tool.parent.parent))
    elif sandbox.image is None:
        runtime += _matching(language.reads, home=Path("/usr"))
    return Program(
        tuple(command),
        source.folder,
        runtime,
        _ONE_MATHS_THREAD | environment | (python.environment if python else {}),
        hidden=(_INSTALLATION, *(python.hidden if python else ())),
        library=python.library if python else None,
        out_of_memory=language.out_of_memory,
    )


def _filled(template: tuple[str, ...], words: dict[str, Words], separator: str) -> Words:
    command: Words = []
    for word in template:
        if alone := PLACEHOLDER.fullmatch(word):
            command += words[alone[1]]
        else:
            command.append(PLACEHOLDER.sub(lambda found: separator.join(words[found[1]]), word))
    if len("".join(command).encode(errors="replace")) > _LONGEST_COMMAND:
        raise Rejected("There are too many source files, or their names are too long, to compile.")
    return command


def _find(tool: str, language: Language) -> Path:
    found = shutil.which(tool)
    if found is None:
        raise SandboxError(f"{language.title} needs `{tool}`, which is not installed.")
    path = Path(found).resolve()
    # ccache and version managers stand in for many tools, and tell which by the name they get.
    return path if Path(tool).name in path.name else Path(found).absolute()


@cache
def _matching(patterns: tuple[str, ...], home: Path) -> tuple[Path, ...]:
    filled = (pattern.replace("{home}", glob.escape(str(home))) for pattern in patterns)
    return tuple(Path(path) for pattern in filled for path in glob.glob(pattern))  # noqa: PTH207
