"""Tells the author of a bot that crashed or hung which of the sandbox's rules it met.

There are two witnesses: the sandbox, which notes what it refused, and the end of the bot's log.
Runtimes try things as they start and do without them, so a refusal counts only if the log
complains of it, or if it came since the bot's last answer and looks like the bot's own doing.
"""

import re
from collections.abc import Sequence

from arena.referee.faults import Finding
from arena.referee.log import printable
from sandbox import Program, Refusal, Wall

_LAST_WORDS = 3000
_INSISTENT = 5
_KERNELS = ("/proc/", "/sys/")
_RULES = {
    Wall.PROCESSES: (
        "A bot cannot start processes, and this one tried to.",
        "It has one core, so do the work in the bot itself, or in threads.",
    ),
    Wall.NETWORK: (
        "A bot has no network, and this one tried to use it.",
        "Put the data or the model that it needs in the upload.",
    ),
    Wall.WRITING: (
        "A bot can write only in its own folder and in $TMPDIR, and this one tried to write to {}.",
        "Use a relative path, such as bot.log.",
    ),
    Wall.READING: (
        "A bot can use only the files in its own folder and in $TMPDIR, and this one asked for {}.",
        "Put the file in the upload, and open it by a relative path.",
    ),
}
_COMPLAINTS = {
    Wall.PROCESSES: re.compile(r"(?i)not permitted|EPERM|multiprocessing|fork|spawn"),
    Wall.NETWORK: re.compile(
        r"(?i)not permitted|EPERM|EAI_AGAIN|name resolution|getaddrinfo|socket|UnknownHost"
    ),
}
_NO_FILE = re.compile(
    r"(?i)permission denied|EACCES|AccessDenied|UnauthorizedAccess|read-only file system"
    r"|no such file|NoSuchFile|ENOENT|could not find (?:file|a part)"
)
# The log has lost the bot's own folders by now, so a path from the root leads out of them.
_OUTSIDE = re.compile(r"""(?<![^\s'"])(?:\.\.)?/[^\s'":,]{1,200}""")


def explained(
    finding: Finding, program: Program, refusals: Sequence[Refusal], log: str, answered_ns: int
) -> Finding:
    """The finding, with the rule that led to it if one did. `answered_ns` is on the CPU clock."""
    last_words = log[-_LAST_WORDS:]
    causes = (
        [each for each in refusals if _is_complained_of(each, last_words)]
        or _paths_complained_of(last_words)
        or [each for each in refusals if each.cpu_ns > answered_ns and _is_own(each, program)]
    )
    if not causes:
        return finding
    rule, advice = _RULES[causes[-1].wall]
    rule = rule.format(printable(causes[-1].path))
    return Finding(finding.kind, f"{finding.explanation} {rule}", f"{advice} {finding.advice}")


def _is_complained_of(refusal: Refusal, last_words: str) -> bool:
    if refusal.path:
        return refusal.path in _OUTSIDE.findall(last_words)
    return bool(_COMPLAINTS[refusal.wall].search(last_words))


def _paths_complained_of(last_words: str) -> list[Refusal]:
    """The sandbox hears only of some ways to use a path. The log tells of the others."""
    lines = filter(_NO_FILE.search, last_words.splitlines())
    paths = (path for line in lines for path in _OUTSIDE.findall(line))
    # Libraries warn that they cannot learn about the machine from these, and carry on.
    return [Refusal(Wall.READING, 0, path) for path in paths if not path.startswith(_KERNELS)]


def _is_own(refusal: Refusal, program: Program) -> bool:
    """Java and some libraries open a socket or two just to see if they can."""
    has_no_runtime = program.command[0].startswith("./")
    return refusal.wall is not Wall.NETWORK or has_no_runtime or refusal.times >= _INSISTENT
