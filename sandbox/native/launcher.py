"""The process that forks a warden for each program.

A worker is large and has threads, so to fork it is slow and to run Python in its child is unsafe.
The launcher is small and has none. It and its wardens end when the worker does, however that is.
"""

import gc
import os
import select
import signal
import socket
from collections.abc import Sequence
from contextlib import suppress

from sandbox.interface import Cause, SandboxError
from sandbox.scratch import Scratch
from sandbox.warden.messages import Order
from sandbox.warden.process import ConfinedProcess
from sandbox.warden.syscalls import architecture

SUCCESS, FAILURE = b"+", b"-"


def main(requests_descriptor: int, worker: int) -> None:
    """Fork a warden for each request: a channel and three streams. `worker` is a pidfd."""
    requests = socket.socket(fileno=requests_descriptor)
    os.set_inheritable(worker, False)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # wardens leave no zombies
    # A service manager signals every process at once; the worker may want to finish its match.
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
    architecture()
    gc.disable()  # a collection would copy every page that a fork shares
    while worker not in select.select([requests, worker], [], [])[0]:
        _, descriptors, _, _ = socket.recv_fds(requests, 1, 4)
        if not descriptors:
            break
        for descriptor in descriptors:
            os.set_inheritable(descriptor, False)
        with suppress(BlockingIOError):  # no process to be had: the worker sees its channel close
            if os.fork() == 0:
                try:
                    requests.close()
                    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                    gc.enable()
                    _be_warden(socket.socket(fileno=descriptors[0]), descriptors[1:], worker)
                finally:
                    os._exit(0)
        for descriptor in descriptors:
            os.close(descriptor)


def _be_warden(channel: socket.socket, streams: Sequence[int], worker: int) -> None:
    """Reads an order and answers with the pid; when the worker shuts its end, with a report."""
    try:
        with channel.makefile("rb") as lines:
            order = Order.decode(lines.readline())
        confined = ConfinedProcess(order, streams, Scratch(order.scratch_parent))
        try:
            channel.sendall(b"%s%d\n" % (SUCCESS, confined.pid))
            confined.guard(channel.fileno(), worker)
        finally:
            report = confined.finish()
        # No program can signal its warden, so one that died of the same broadcast is blameless.
        died = report.ending.cause in (Cause.EXITED, Cause.SIGNAL) and report.ending.code != 0
        if died and signal.SIGTERM in signal.sigpending():
            raise SandboxError("A program was killed from outside, as the service was stopped.")
        channel.sendall(SUCCESS + report.encode() + b"\n")
    except Exception as error:
        reason = error if isinstance(error, SandboxError) else f"The sandbox failed: {error!r}."
        channel.sendall(FAILURE + str(reason).replace("\n", " ").encode(errors="replace") + b"\n")
