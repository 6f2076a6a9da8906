"""Bringing the site up, keeping it up, and taking it down."""

import os
import shlex
import signal
import socket
import sys
from threading import Event

from django.db import Error, connection

from snowpit.errors import Refused
from snowpit.folders import data_folder
from snowpit.server.children import Child, stop_all
from snowpit.server.locks import listen, lock_folder
from snowpit.startup import load_django

LOOPBACK = ("127.0.0.1", "localhost", "::1")


def run_site(host: str, port: int, workers: int | None) -> None:
    stop = Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stop.set())
    # On a terminal, a line for every match would bury the address.
    os.environ.setdefault("SNOWPIT_LOG_LEVEL", "WARNING")
    if host not in LOOPBACK and "SNOWPIT_URL" not in os.environ:
        os.environ.setdefault("SNOWPIT_HOSTS", "*")

    with listen(host, port) as listener, lock_folder(data_folder()):
        _say(f"Preparing the database and the ladders in {data_folder()}")
        sign_in = _prepare()
        _say("Starting the site and the scheduler, and trying the sandbox")
        children: list[Child] = []
        try:
            _start(children, listener, workers)
            sandbox = _await_workers(children, stop)
            if not stop.is_set():
                print(
                    f"\nSnowpit is running at {_address(host, listener)}\n"
                    f"  Sign in:  {sign_in}\n  Sandbox:  {sandbox}\n"
                    f"  Commands: snowpit manage --data {shlex.quote(str(data_folder()))} help\n"
                    "Press Ctrl-C to stop.",
                    flush=True,
                )
            _keep_alive(children, stop)
        finally:
            stop_all(children)
    _say("Stopped. The next start carries on from here.")


def _say(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)


def _prepare() -> str:
    load_django()
    from snowpit.maintenance.preparation import how_to_sign_in, prepare

    try:
        prepare()
        return how_to_sign_in()
    except Error as error:
        raise Refused(f"The database cannot be used: {str(error).strip()}") from None


def _start(children: list[Child], listener: socket.socket, workers: int | None) -> None:
    pinnable = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
    for number in range((len(pinnable) or os.cpu_count() or 1) if workers is None else workers):
        core = [f"--core={pinnable[number % len(pinnable)]}"] if pinnable else []
        children.append(Child("worker", ["snowpit", "manage", "worker", *core]))
    children.append(Child("scheduler", ["snowpit", "manage", "scheduler"]))
    web = ["gunicorn", "--config=python:snowpit.server.web", f"--bind=fd://{listener.fileno()}"]
    children.append(Child("web server", web, [listener.fileno()]))


def _await_workers(children: list[Child], stop: Event) -> str:
    """What the first of them found, once it has reported."""
    from snowpit.operations.models import Worker

    if all(child.role != "worker" for child in children):
        return "that of the workers that you start with `snowpit manage worker`"
    earlier = list(Worker.objects.values_list("pk", flat=True))
    while not (worker := Worker.objects.exclude(pk__in=earlier).first()):
        if stop.wait(0.1):
            return ""
        if dead := [child.role for child in children if not child.alive]:
            raise Refused(f"The {dead[0]} stopped as it was starting. Its message is above.")
    connection.close()
    if not worker.languages:
        return f"none works, so only house bots play and uploads are refused. {worker.problem}"
    languages = ", ".join(offer["title"] for offer in worker.languages.values())
    warning = " (UNCONFINED: an upload can do all that you can)" if worker.sandbox == "none" else ""
    return f"{worker.sandbox}{warning}, for bots in {languages}"


def _keep_alive(children: list[Child], stop: Event) -> None:
    while not stop.wait(1):
        for child in children:
            if not child.alive:
                _say(f"The {child.role} stopped, and is being started again")
                child.kill()
                child.start()


def _address(host: str, listener: socket.socket) -> str:
    name = socket.gethostname() if host in ("0.0.0.0", "::") else host
    name = f"[{name}]" if ":" in name else name
    return os.environ.get("SNOWPIT_URL") or f"http://{name}:{listener.getsockname()[1]}/"
