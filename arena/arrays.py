"""Writes the decisions in replays as NumPy arrays, a game at a time, so memory stays flat."""

import shutil
import tempfile
import zipfile
from collections.abc import Container
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from arena.encodings import Encoding
from arena.ratings.sequential import game_reward
from arena.replay import Replay, opening_length, walk

_TYPES = {
    "observations": np.float32,
    "masks": np.bool_,
    "actions": np.int32,
    "outcomes": np.float32,
    "games": np.int32,
    "seats": np.int8,
}


class OtherTable(Exception):
    pass


class ArrayWriter:
    """Rows wait in `scratch`, since an array's file begins with its length."""

    def __init__(self, scratch: Path) -> None:
        self.rows = self.games = 0
        self._scratch = scratch
        self._table: tuple[int, str] | None = None
        self._shapes: dict[str, tuple[int, ...]] = {}

    def add(self, replay: Replay, seats: Container[int]) -> None:
        table = len(replay.players), replay.variant
        if self._table is None:
            self._table, self._encoding = table, Encoding(replay.game, *table)
        if table != self._table:
            raise OtherTable(
                "it has {} players and the variant {}, where those before it have {} and {}".format(
                    *table, *self._table
                )
            )
        if rows := self._rows(replay, seats):
            for (name, kind), column in zip(_TYPES.items(), zip(*rows, strict=True), strict=True):
                array: NDArray[Any] = np.array(column, kind)
                self._shapes[name] = array.shape[1:]
                with (self._scratch / name).open("ab") as file:
                    file.write(array.tobytes())
            self.rows += len(rows)
            self.games += 1

    def save(self, target: Path) -> None:
        """As one compressed `.npz`, or else as a folder of `.npy` files, which can be mapped."""
        with tempfile.TemporaryDirectory(dir=self._scratch) as name:
            drafts = Path(name)
            if target.suffix.lower() == ".npz":
                with zipfile.ZipFile(drafts / "all", "w", zipfile.ZIP_DEFLATED, True, 1) as packed:
                    for array in _TYPES:
                        with packed.open(f"{array}.npy", "w", force_zip64=True) as file:
                            self._write(array, file)
                (drafts / "all").replace(target)
                return
            for array in _TYPES:
                with (drafts / f"{array}.npy").open("wb") as file:
                    self._write(array, file)
            target.mkdir(exist_ok=True)
            for draft in drafts.iterdir():
                draft.replace(target / draft.name)

    def _write(self, name: str, file: IO[bytes]) -> None:
        header = {
            "descr": np.dtype(_TYPES[name]).str,
            "fortran_order": False,
            "shape": (self.rows, *self._shapes[name]),
        }
        np.lib.format.write_array_header_1_0(file, header)
        with (self._scratch / name).open("rb") as rows:
            shutil.copyfileobj(rows, file)
        (self._scratch / name).unlink()

    def _rows(self, replay: Replay, seats: Container[int]) -> list[tuple[Any, ...]]:
        """One for each move that a bot chose: no forced move, opening or stand-in's."""
        faults = {fault.seat: fault.step for fault in replay.result.faults}
        opening, rows = opening_length(replay), []
        for step, _, _, game in walk(replay):
            seat = game.actor
            chosen = opening <= step < faults.get(seat, len(replay.steps))
            if seat in seats and chosen and len(game.legal()) > 1:
                actions = self._encoding.actions(seat, game.legal())
                mask = np.zeros(len(self._encoding.moves), bool)
                mask[list(actions)] = True
                action = next(
                    n for n, move in actions.items() if move == replay.steps[step]["move"]
                )
                outcome = game_reward(seat, replay.result.ranks)
                observation = self._encoding.observe(game.view(seat))
                rows.append((observation, mask, action, outcome, self.games, seat))
        return rows
