"""Turns a tournament's BOT arguments into entrants. A broken one is noted, and the rest go on."""

import os
from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from time import perf_counter

from arena import hand_ins, house, intake
from arena.local.bots import LocalBot, Setting, name_of, prepared
from arena.local.cores import on_cores
from arena.local.naming import COMMAND, named
from arena.local.signals import signals_held
from arena.parameters import Parameters
from arena.source import Rejected, Source
from arena.tournaments import Cost
from arena.trial import Trial, run_trial


@dataclass(frozen=True)
class Entry:
    name: str
    identity: str
    """The same for as long as the bot is."""
    source: Source | None = None
    """Until it is built."""
    bot: LocalBot | None = None
    cost: Cost | None = None
    problem: str | None = None
    found: str = ""
    """For a student's hand-in: its files, in words."""
    parameters: Parameters = field(default_factory=dict)
    """If it was named with other values than its own."""


def gather(
    arguments: Sequence[str], classes: Sequence[Path], setting: Setting, scratch: Path
) -> list[Entry]:
    """An entry for each bot, with a unique name. Nothing is built or run yet."""
    entries: list[Entry] = []
    classes = list(classes)
    uploads = [each for each in arguments if not each.startswith((house.PREFIX, COMMAND))]
    names = Counter(name_of(Path(upload)) for upload in set(uploads))
    for argument in arguments:
        if argument in uploads and named(argument).values:
            entries.append(_with_values(argument, scratch / f"bot-{len(entries)}"))
        elif argument not in uploads or not os.path.exists(argument):  # noqa: PTH110
            with prepared([argument], setting) as (bot,):
                entries.append(Entry(bot.name, argument, bot=bot))
        elif hand_ins.is_course_export(path := Path(argument)):
            classes.append(path)
        else:
            name = name_of(path) if names[name_of(path)] == 1 else argument
            entry = _take_in(name, path, scratch / f"bot-{len(entries)}")
            # A tournament needs two, and a folder of many programs is no bot.
            alone = len(uploads) == 1 and not classes and (entry.problem or len(arguments) == 1)
            if alone and _holds_several(path):
                classes.append(path)
            else:
                entries.append(entry)
    for path in classes:
        with hand_ins.opened(path) as export:
            for hand_in in export.hand_ins:
                entries.append(_of_a_student(hand_in, scratch / f"bot-{len(entries)}"))
    return _named_apart(entries)


def _holds_several(path: Path) -> bool:
    try:
        with hand_ins.opened(path) as export:
            return len(export.hand_ins) > 1
    except Rejected:
        return False


def _of_a_student(hand_in: hand_ins.HandIn, folder: Path) -> Entry:
    try:
        entry = _take_in(hand_in.name, hand_ins.unpack(hand_in, folder / "given"), folder / "bot")
    except Rejected as reason:
        entry = Entry(hand_in.name, "", problem=str(reason))
    remark = f" ({hand_in.remark})" if hand_in.remark else ""
    return replace(entry, found=hand_in.file_names() + remark)


def _take_in(name: str, upload: Path, folder: Path) -> Entry:
    try:
        source = intake.take_in(upload, folder)
    except Rejected as reason:
        return Entry(name, "", problem=str(reason))
    except PermissionError as error:
        return Entry(name, "", problem=f"{error.filename} cannot be read.")
    return Entry(name, intake.digest(source), source)


def _with_values(argument: str, folder: Path) -> Entry:
    name = named(argument)
    entry = _take_in(argument, Path(name.bot), folder)
    if entry.source is None:
        return entry
    parameters = name.applied_to(intake.read_parameters(folder))
    return replace(entry, identity=entry.identity + name.suffix, parameters=parameters)


def _named_apart(entries: list[Entry]) -> list[Entry]:
    by_name: dict[str, Entry] = {}
    for entry in entries:
        # A file's name may hold anything, and this one will be printed.
        name = plain = "".join(each if each.isprintable() else "?" for each in entry.name)
        copy = 1
        while name in by_name:
            name = f"{plain} ({(copy := copy + 1)})"
        by_name[name] = replace(entry, name=name)
    return list(by_name.values())


def examine(
    entries: Sequence[Entry], setting: Setting, players: int, seed: str | None, jobs: int
) -> Generator[Entry, None, None]:
    """Build each entry. With a seed, also put it through an upload's trial, to measure its cost."""
    worth_a_pool = sum(entry.source is not None for entry in entries) > 2
    work = partial(_examine, setting, players, seed)
    return on_cores(work, entries, min(jobs, len(entries)) if worth_a_pool else 1)


def _examine(
    setting: Setting, players: int, seed: str | None, entry: Entry
) -> Generator[Entry, None, None]:
    try:
        if entry.source:
            bot = setting.built(entry.name, entry.source)
            bot = replace(bot, parameters=entry.parameters or bot.parameters)
            entry = replace(entry, source=None, bot=bot)
    except Rejected as reason:
        entry = replace(entry, problem=str(reason))
    if entry.bot and seed is not None:
        began = perf_counter()
        with signals_held() as checkpoint:
            player = setting.player(entry.bot, checkpoint)
            trial = run_trial(setting.game, setting.variant, players, player, seed)
        cost = _cost(trial, players, perf_counter() - began)
        problem = trial.reason and entry.bot.explained(trial.reason)
        entry = replace(entry, cost=cost, problem=problem)
    yield entry


def _cost(trial: Trial, players: int, seconds: float) -> Cost:
    """Estimate its cost from its trial. First answers count as start-up, and the rest as play."""
    firsts = [game.played.records[game.seating.index(0)] for game in trial.games if game.deal == 0]
    starting = sum(record.wall_us[0] for record in firsts if record and record.wall_us) / 1e6
    return Cost(max(0, seconds - starting) / len(trial.games), starting / players)
