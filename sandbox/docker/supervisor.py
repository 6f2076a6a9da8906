"""A container's first process: the program's warden, which also relays its streams and clock."""

import json
import os
import select
import sys
import threading
from pathlib import Path

from sandbox.docker import files
from sandbox.docker.frames import Kind, Reader, frame
from sandbox.folders import walk
from sandbox.interface import Cause, SandboxError
from sandbox.output import CHUNK
from sandbox.pipes import Pipes, plumb
from sandbox.scratch import Scratch
from sandbox.warden.messages import Order
from sandbox.warden.process import PERIOD, ConfinedProcess

_STDIN = 0


def main(root: Path) -> None:
    try:
        _supervise(_receive_order(root), root)
    except Exception as error:
        reason = error if isinstance(error, SandboxError) else f"The sandbox failed: {error!r}."
        _tell(frame(Kind.FAILURE, str(reason).encode(errors="replace")))


def _receive_order(root: Path) -> Order:
    reader, unpacker = Reader(), files.Unpacker(root)
    while data := os.read(_STDIN, CHUNK):
        for (kind, _, _), payload in reader.feed(data):
            if kind == Kind.ORDER:
                return Order.decode(payload)
            unpacker.take(kind, payload)
    sys.exit()


def _supervise(order: Order, root: Path) -> None:
    scratch = Scratch(order.scratch_parent)
    _seal(root, spared=[scratch.path, Path(order.folder)])
    ours, theirs = plumb(with_input=not order.building)
    confined = ConfinedProcess(order, theirs, scratch)
    _tell(frame(Kind.CLOCK))
    done, say_done = os.pipe()
    guard = threading.Thread(target=_guard, args=[confined, done], daemon=True)
    guard.start()
    _relay(confined, Pipes(*ours))
    os.close(say_done)
    guard.join()
    report = confined.finish()
    if order.building and report.ending.cause in (Cause.EXITED, Cause.SIGNAL):
        for piece in files.pack(Path(order.folder), "built"):
            _tell(piece)
    _tell(frame(Kind.REPORT, report.encode(), report.usage.cpu_ns))


def _seal(root: Path, spared: list[Path]) -> None:
    """Make our files read-only. The program has our uid, but the policy denies it chmod."""
    for path in (root, *(Path(entry.path) for entry in walk(root))):
        if not any(map(path.is_relative_to, spared)):
            path.chmod(path.stat().st_mode & 0o555)


def _guard(confined: ConfinedProcess, done: int) -> None:
    """Enforce the limits, on a thread of its own since the relay can block on the worker."""
    try:
        confined.guard(done)
    except BaseException as error:
        print(repr(error), file=sys.stderr, flush=True)
        os._exit(1)  # which ends the container, rather than leave the program unwatched


def _relay(confined: ConfinedProcess, pipes: Pipes) -> None:
    """Pass streams on until the program's output ends, or the worker says stop or has gone."""
    reader, told_ns = Reader(), 0
    for descriptor in (_STDIN, confined.exited):
        pipes.poller.register(descriptor, select.POLLIN)
    while True:
        ready = pipes.poller.poll(PERIOD * 1000)
        out, err = pipes.serve(ready)
        descriptors = dict(ready)
        if _STDIN in descriptors:
            if not (data := os.read(_STDIN, CHUNK)):
                return
            for (kind, _, _), payload in reader.feed(data):
                if kind == Kind.INPUT:
                    pipes.send(payload)
                elif kind == Kind.USAGE:
                    usage = confined.meter.usage()
                    _tell(frame(Kind.USAGE, json.dumps(vars(usage)).encode(), usage.cpu_ns))
                else:
                    return
        if confined.exited in descriptors and not out and not err:
            out, err = pipes.exchange(0)
            if not out and not err:
                return
        if out or err or not ready:
            cpu_ns = confined.meter.cpu_ns()
            if err:
                _tell(frame(Kind.ERRORS, err, cpu_ns))
            if out:
                _tell(frame(Kind.OUTPUT, out, cpu_ns))
            elif not ready and cpu_ns != told_ns:
                _tell(frame(Kind.CLOCK, b"", cpu_ns))
            told_ns = cpu_ns


def _tell(data: bytes) -> None:
    while data:
        data = data[os.write(1, data) :]
