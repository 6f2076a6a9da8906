"""The games that `snowpit debug` goes through again, from a file or from a site."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import typer

from arena import house
from arena.games import Game
from arena.parameters import Values
from arena.referee.log import printable
from arena.referee.player import Allowance, SeatRecord
from arena.referee.transcript import Sent, transcript
from arena.replay import BadReplay, Replay
from snowpit.cli.exits import bad, wrong_usage
from snowpit.cli.remote import talking
from snowpit.cli.replay_files import read_or_exit, records_beside, verified
from snowpit.client import matches
from snowpit.client.responses import Match


@dataclass(frozen=True)
class RecordedGame:
    title: str
    replay: Replay
    seat: int
    allowance: Allowance
    record: SeatRecord | None
    turns_before: int = 0
    wanted: bool = True
    """False for a game that is fed to the bot only because its process had played it before."""

    def messages(self, values: Values | None = None) -> Iterator[Sent]:
        """With these values of its parameters, or else with those that it had."""
        return transcript(
            self.replay, self.seat, self.allowance, self.record, self.turns_before, values
        )

    @property
    def turns(self) -> int:
        return sum(sent.id is not None for sent in self.messages())

    @property
    def fault(self) -> str | None:
        return next((it.kind for it in self.replay.result.faults if it.seat == self.seat), None)


Lifetime = list[RecordedGame]
"""The games that one process of the bot played."""


def from_file(file: Path, rules: type[Game], seat: int | None) -> list[Lifetime]:
    replay = read_or_exit(file, rules)
    seat = _chosen(seat, [player.name for player in replay.players], None)
    kept = records_beside(file, replay)
    allowance, record = (kept.allowance, kept.seats.get(seat)) if kept else (Allowance(), None)
    return [[RecordedGame(file.name, replay, seat, allowance, record)]]


def from_site(address: str, rules: type[Game], seat: int | None) -> list[Lifetime]:
    with talking():
        site, match, game = matches.follow(address)
        records = matches.own_records(site, match)
        documents = matches.replays_of(site, match)
    # A game's page shows who sat where. The match's lists its bots in one order.
    entrants = sorted(each.entrant for each in match.seats)
    order = entrants if game is None else match.results[game].seating
    names = {each.entrant: each.bot for each in match.seats}
    yours = [order.index(entrant) for entrant in records]
    entrant = order[_chosen(seat, [names[entrant] for entrant in order], yours)]
    if entrant not in records:
        typer.echo("Only that bot's owner has its clock, so `time_ms` will differ.", err=True)
    try:
        replays = [verified(document, rules) for document in documents]
    except BadReplay as problem:
        bad(f"Match {match.id}: {problem}")
    lifetimes = _lifetimes(match, replays, entrant, records.get(entrant), game)
    return [lifetime for lifetime in lifetimes if lifetime and lifetime[-1].wanted]


def _lifetimes(
    match: Match,
    replays: list[Replay],
    entrant: int,
    records: list[SeatRecord] | None,
    only: int | None,
) -> Iterator[Lifetime]:
    """Group games by the bot's process: it has a new one for each rotation and after a fault."""
    allowance = matches.allowance_of(match)
    games: Lifetime = []
    for index, replay in enumerate(replays if only is None else replays[: only + 1]):
        if games and (games[-1].fault or games[-1].replay.rotation != replay.rotation):
            yield games
            games = []
        seat = match.results[index].seating.index(entrant)
        turns = games[-1].turns_before + games[-1].turns if games else 0
        record = records[index] if records else None
        wanted = only in (None, index)
        games.append(RecordedGame(f"Game {index}", replay, seat, allowance, record, turns, wanted))
    yield games


def _chosen(seat: int | None, names: list[str], yours: list[int] | None) -> int:
    """The seat that was asked for, or else the only one that can be the author's."""
    likely = yours or [at for at, name in enumerate(names) if not name.startswith(house.PREFIX)]
    if seat is None and len(likely) == 1:
        return likely[0]
    if seat is None or seat >= len(names):
        seats = ", ".join(f"{number} for {name}" for number, name in enumerate(names))
        wrong_usage(printable(f"Say which seat is yours with --seat: {seats}."))
    return seat
