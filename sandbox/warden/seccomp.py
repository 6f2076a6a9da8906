"""Compiles rules into a seccomp filter, and carries the filter's questions to the warden."""

import ctypes
import errno
import fcntl
import struct
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from sandbox.warden.syscalls import Architecture, architecture, call

ALLOW = 0x7FFF0000
ASK = 0x7FC00000
KILL = 0x80000000

_WORD = 0xFFFFFFFF
_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_NUMBER, _ARCHITECTURE, _ARGUMENTS = 0, 4, 16  # offsets in struct seccomp_data
_INSTRUCTION = struct.Struct("HBBI")
_QUESTION = struct.Struct("QIIiIQ6Q")
_ANSWER = struct.Struct("QqiI")
_RECEIVE, _SEND = 0xC0502100, 0xC0182101
_SET_FILTER, _NEW_LISTENER, _CONTINUE = 1, 8, 1


class Test(NamedTuple):
    """A test of one half of an argument. The kernel reads only the low half of an int."""

    argument: int
    mask: int
    value: int
    high: bool = False
    comparison: int = _IF_EQUAL


class Rule:
    def __init__(self, call: str, action: int, *tests: Test) -> None:
        self.call, self.action, self.tests = call, action, tests


class Question(NamedTuple):
    id: int
    thread: int
    call: str
    arguments: tuple[int, ...]


def fail(number: int) -> int:
    """The action of returning that errno, without making the call."""
    return 0x00050000 | number


def masked(argument: int, mask: int, value: int) -> Test:
    return Test(argument, mask, value & _WORD)


def is_(argument: int, value: int) -> Test:
    return masked(argument, _WORD, value)


def has(argument: int, bits: int) -> Test:
    return masked(argument, bits, bits)


def lacks(argument: int, bits: int) -> Test:
    return masked(argument, bits, 0)


def at_least(argument: int, value: int) -> list[tuple[Test, ...]]:
    """The two ways in which a 64-bit argument can be that large."""
    high, low = divmod(value, 1 << 32)
    return [
        (Test(argument, _WORD, high + 1, True, _IF_AT_LEAST),),
        (Test(argument, _WORD, high, True), Test(argument, _WORD, low, False, _IF_AT_LEAST)),
    ]


def assemble(rules: Iterable[Rule], otherwise: int, machine: Architecture) -> bytes:
    """A call whose rules all miss gets EPERM; a call with no rules gets `otherwise`."""
    by_call = defaultdict(list)
    for rule in rules:
        by_call[rule.call].append(rule)
    # Another architecture's calls, such as x86's 32-bit ones, have other numbers.
    code = [(_LOAD, 0, 0, _ARCHITECTURE), (_IF_EQUAL, 1, 0, machine.audit), (_RETURN, 0, 0, KILL)]
    code.append((_LOAD, 0, 0, _NUMBER))
    for name, its_rules in by_call.items():
        if (number := machine.numbers[name]) is not None:
            block = [instruction for rule in its_rules for instruction in _assemble_rule(rule)]
            if its_rules[-1].tests:
                block.append((_RETURN, 0, 0, fail(errno.EPERM)))
            code += [(_IF_EQUAL, 0, len(block), number), *block]
    code.append((_RETURN, 0, 0, otherwise))
    return b"".join(_INSTRUCTION.pack(*instruction) for instruction in code)


def _assemble_rule(rule: Rule) -> list[tuple[int, int, int, int]]:
    code = [(_RETURN, 0, 0, rule.action)]
    for test in reversed(rule.tests):
        code[:0] = [
            (_LOAD, 0, 0, _ARGUMENTS + 8 * test.argument + 4 * test.high),
            (_AND, 0, 0, test.mask),
            (test.comparison, 0, len(code), test.value),
        ]
    return code


def install(rules: Iterable[Rule], otherwise: int, listen: bool = False) -> int:
    """Filter this process for good. With `listen`, returns the descriptor that hears each ASK."""
    code = assemble(rules, otherwise, architecture())
    buffer = ctypes.create_string_buffer(code)
    program = struct.pack("HP", len(code) // _INSTRUCTION.size, ctypes.addressof(buffer))
    return call("seccomp", _SET_FILTER, _NEW_LISTENER if listen else 0, program)


def hear(listener: int) -> Question | None:
    """Read the filter's next question, or None if the asker was killed or interrupted meanwhile."""
    buffer = bytearray(_QUESTION.size)
    try:
        fcntl.ioctl(listener, _RECEIVE, buffer)
    except FileNotFoundError:
        return None
    id, thread, _, number, _, _, *arguments = _QUESTION.unpack(buffer)
    return Question(id, thread, architecture().names[number], tuple(arguments))


def answer(listener: int, question: Question, error: int) -> None:
    """Have the call return that errno, or succeed if it is zero, without being made."""
    with suppress(FileNotFoundError):
        fcntl.ioctl(listener, _SEND, _ANSWER.pack(question.id, 0, -error, 0))


def permit(listener: int, question: Question) -> None:
    with suppress(FileNotFoundError):
        fcntl.ioctl(listener, _SEND, _ANSWER.pack(question.id, 0, 0, _CONTINUE))
