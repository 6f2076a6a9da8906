"""Where `--replays` keeps a run's games."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

import typer

from arena.local.bots import LocalBot, Setting
from arena.local.private_records import PrivateRecords, private_records, write_beside
from arena.match import MatchGame
from snowpit.cli.exits import wrong_usage


def keep_records(replay: Path, records: PrivateRecords) -> bool:
    """Whether they could be. The replays are worth having without them."""
    try:
        write_beside(replay, records)
    except OSError as error:
        typer.echo(f"Notes and logs are not kept: {error.filename}: {error.strerror}.", err=True)
        return False
    return True


class ReplayFolder:
    """Writes replays, numbered on from those already there so that none is written over."""

    def __init__(self, folder: Path, setting: Setting) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            names = [path.name for path in folder.iterdir()]
        except FileExistsError:
            wrong_usage(f"Cannot keep replays in {folder}: it is a file, not a folder.")
        except OSError as error:
            wrong_usage(f"Cannot keep replays in {folder}: {error.strerror}.")
        ours = re.compile(rf"{re.escape(setting.game_id)}-([0-9]+)\.json")
        self._number = max((int(found[1]) for found in map(ours.match, names) if found), default=0)
        self._folder, self._setting, self._keeps_records = folder, setting, True

    def keep(self, bots: Sequence[LocalBot], game: MatchGame, seed: str) -> Path:
        played, path = game.played, self._claim()
        try:
            path.write_bytes(self._setting.replay(bots, game, seed) + b"\n")
        except BaseException:
            path.unlink()
            raise
        records = private_records(played.steps, self._setting.allowance, played.records)
        if records and self._keeps_records:
            self._keeps_records = keep_records(path, records)
        return path

    def _claim(self) -> Path:
        while True:
            self._number += 1
            path = self._folder / f"{self._setting.game_id}-{self._number:05}.json"
            try:
                path.touch(exist_ok=False)
            except FileExistsError:  # another run is writing here too
                continue
            return path
