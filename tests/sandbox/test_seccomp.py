"""The filter for both architectures, run by a small interpreter, since a machine has only one."""

import errno
import mmap
import re
import struct
import subprocess
import sys
from dataclasses import replace

import pytest

from sandbox import Limits, SandboxError
from tests import services

if sys.platform != "linux":
    pytest.skip("seccomp is Linux's", allow_module_level=True)

from sandbox.warden import policy, seccomp
from sandbox.warden.messages import Order
from sandbox.warden.seccomp import ALLOW, ASK, KILL, fail
from sandbox.warden.syscalls import architecture

PID = 1234
BOT = Order(["bot"], "/bot", {}, Limits(memory_mb=512), building=False, cores=[])
HEADERS = {
    "x86_64": "#include <asm/unistd_64.h>",
    # arm64 takes the generic table, with these three options.
    "aarch64": "#define __ARCH_WANT_RENAMEAT\n#define __ARCH_WANT_NEW_STAT\n"
    "#define __ARCH_WANT_SET_GET_RLIMIT\n#include <asm-generic/unistd.h>",
}
machines = pytest.mark.parametrize("machine", HEADERS)


def decide(rules, machine, call, *arguments, audit=None):
    table = architecture(machine)
    code = list(struct.iter_unpack("HBBI", seccomp.assemble(rules, fail(errno.ENOSYS), table)))
    padded = [argument % (1 << 64) for argument in (*arguments, *[0] * 6)][:6]
    data = struct.pack("IIQ6Q", table.numbers.get(call, call), audit or table.audit, 0, *padded)
    at = value = 0
    while True:
        operation, if_true, if_false, constant = code[at]
        at += 1
        if operation == 0x06:
            return constant
        if operation == 0x20:
            (value,) = struct.unpack_from("I", data, constant)
        elif operation == 0x54:
            value &= constant
        else:
            holds = {0x15: value == constant, 0x35: value >= constant}[operation]
            at += if_true if holds else if_false


@machines
def test_the_numbers_are_those_in_the_kernels_headers(machine):
    numbers = architecture(machine).numbers
    text = HEADERS[machine] + "".join(f'\n"{name}" __NR_{name}' for name in numbers)
    result = subprocess.run(
        [services.program("cpp", "gcc"), "-P"], input=text, text=True, capture_output=True
    )
    if result.returncode:
        pytest.skip(f"this machine has no headers for {machine}")
    found = re.findall(r'"(\w+)" (\w+)', result.stdout)
    assert numbers == {name: int(value) if value.isdigit() else None for name, value in found}


@machines
@pytest.mark.parametrize(
    ("call", "arguments", "decision"),
    [
        ("read", (), ALLOW),
        ("socket", (1, 1), fail(errno.EPERM)),
        ("socket", (16, 3), fail(errno.EPERM)),
        (435, (), fail(errno.ENOSYS)),  # clone3
        (425, (), fail(errno.ENOSYS)),  # io_uring_setup
        (0x40000000, (), fail(errno.ENOSYS)),  # read, by x32's number
        ("clone", (0x3D0F00,), ALLOW),  # as pthread_create makes it
        ("clone", (0x3D0F00 | 0x10000000,), fail(errno.EPERM)),  # in a namespace of its own
        ("flock", (), fail(0)),
        ("fchmodat", (), fail(0)),
        ("sched_setaffinity", (0,), fail(0)),
        ("sched_setaffinity", (PID + 1,), fail(errno.EPERM)),
        ("kill", (PID, 6), ALLOW),
        ("kill", (PID + 1, 6), fail(errno.EPERM)),
        ("kill", (-1, 6), fail(errno.EPERM)),
        ("kill", (PID, 9 + (1 << 32)), fail(errno.EPERM)),
        ("prlimit64", (0, 0, 0), ALLOW),
        ("prlimit64", (0, 0, 1 << 32), fail(errno.EPERM)),
        ("openat", (-100, 0, 0o1001), ALLOW),
        ("openat", (-100, 0, 0o1000), fail(errno.EPERM)),
    ],
)
def test_the_allow_list(machine, call, arguments, decision):
    assert decide(policy.allow_list(BOT, PID), machine, call, *arguments) == decision


@machines
@pytest.mark.parametrize(
    ("call", "argument"),
    [
        ("socket", 2),
        ("socket", 10),
        ("fchmod", 3),
        ("clone", 17),
        ("clone", 0x3D0F00 & ~0x400),  # a thread with descriptors of its own
    ],
)
def test_what_is_left_to_the_warden_is_always_asked_and_never_permitted(machine, call, argument):
    assert decide(policy.questions(BOT), machine, call, argument) == ASK
    assert not policy.is_a_matter_of_limits(BOT, seccomp.Question(0, PID, call, (argument,)))


@machines
@pytest.mark.parametrize(("call", "decision"), [("socket", fail(errno.EPERM)), ("fchmod", fail(0))])
def test_a_build_is_stopped_by_the_filter_alone(machine, call, decision):
    assert decide(policy.allow_list(replace(BOT, building=True), PID), machine, call, 2) == decision


@machines
def test_a_call_from_another_architecture_kills(machine):
    assert decide(policy.allow_list(BOT, PID), machine, "read", audit=0x40000003) == KILL


@machines
@pytest.mark.parametrize(
    ("size", "decision"),
    [(512 << 20, ALLOW), ((512 << 20) + 1, ASK), (1 << 32, ASK), (1 << 40, ASK)],
)
def test_the_warden_hears_of_a_mapping_larger_than_the_limit(machine, size, decision):
    private = mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS
    questions = policy.questions(BOT)
    assert decide(questions, machine, "mmap", 0, size, mmap.PROT_WRITE, private) == decision
    assert decide(questions, machine, "mmap", 0, size, 0, private) == ALLOW


def test_another_architecture_is_refused_by_name():
    with pytest.raises(SandboxError, match="x86-64 or arm64, not riscv64"):
        architecture("riscv64")
