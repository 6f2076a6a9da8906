"""A whole tournament on this machine's cores."""

import gzip
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from arena import house, seeds
from arena.local.bots import LocalBot, Setting
from arena.local.cores import on_cores
from arena.local.journal import Journal, Played
from arena.local.signals import signals_held
from arena.match import MatchGame, play_match
from arena.tournaments import HOUSE, Plan, Record, Result, Seating, draw


def replays_of(table: Seating) -> str:
    """The name of the folder that holds a table's replays."""
    return f"round-{table.round + 1}-table-{table.number + 1}"


@dataclass(frozen=True)
class LocalTournament:
    setting: Setting
    plan: Plan
    bots: list[LocalBot]
    seed: str
    replays: Path | None = None

    def play(self, journal: Journal, jobs: int) -> Generator[Played, None, None]:
        """Play each match that the journal lacks, and yield it once it is saved there."""
        while waiting := [t for t in recorded(self.plan, journal).tables if not t.is_settled]:
            with closing(on_cores(self.play_table, waiting, min(jobs, len(waiting)))) as matches:
                for played in matches:
                    journal.add(played)
                    yield played

    def play_table(self, table: Seating) -> Generator[Played, None, None]:
        setting = self.setting
        filler = LocalBot(house.stand_in(setting.game).name)
        bots = [filler if each == HOUSE else self.bots[each] for each in table.seats]
        # One way only, so that a replay's seed gives away no other table's deals.
        seed = seeds.seed_hash(f"{self.seed}/table/{table.round}/{table.number}")[:32]
        ranks, fingerprints, faults = [], [], [0] * len(bots)
        with signals_held() as checkpoint:
            players = [setting.player(bot, checkpoint) for bot in bots]
            match = play_match(setting.game, setting.variant, players, seed, table.deals)
            with closing(match):
                for game in match:
                    checkpoint()
                    result = game.played.result
                    ranks.append([result.ranks[game.seating.index(n)] for n in range(len(bots))])
                    fingerprints += game.fingerprints(table.seats)
                    for fault in result.faults:
                        faults[game.seating[fault.seat]] += 1
                    if self.replays:
                        self._keep(game, bots, seed, self.replays / replays_of(table))
        yield Played(table.with_result(Result.of(ranks, fingerprints)), faults)

    def _keep(self, game: MatchGame, bots: list[LocalBot], seed: str, folder: Path) -> None:
        document = self.setting.replay(bots, game, seed)
        folder.mkdir(parents=True, exist_ok=True)
        name = f"deal-{game.deal + 1}-rotation-{game.rotation + 1}.json.gz"
        (folder / name).write_bytes(gzip.compress(document, compresslevel=5))


def recorded(plan: Plan, journal: Journal) -> Record:
    """Every table that can be drawn, with the results that the journal holds."""
    tables: list[Seating] = []
    while drawn := draw(plan, Record(tables)):
        for table in drawn:
            played = journal.played.get((table.round, table.number))
            tables.append(played.table if played and played.table.seats == table.seats else table)
    return Record(tables)
