"""Serves the static/ in each game's folder as /static/games/ID/."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from django.contrib.staticfiles.finders import BaseFinder
from django.contrib.staticfiles.utils import get_files
from django.core.files.storage import FileSystemStorage, Storage
from django.templatetags.static import static

from arena import parts
from arena.games import game_ids
from arena.games.openspiel.drawn import drawn_ids


class GameFinder(BaseFinder):
    def __init__(self) -> None:
        folders = {game: parts.path_by_id(game, "static") for game in [*game_ids(), *drawn_ids()]}
        self._storages = [_GameStorage(game, folder) for game, folder in folders.items() if folder]

    def find(self, path: str, find_all: bool = False) -> Any:
        found = [
            storage.path(name)
            for storage in self._storages
            if (name := path.removeprefix(f"{storage.prefix}/")) != path and storage.exists(name)
        ]
        return found[0] if found and not find_all else found

    def list(self, ignore_patterns: Iterable[str] | None) -> Iterator[tuple[str, Storage]]:
        for storage in self._storages:
            yield from ((name, storage) for name in get_files(storage, ignore_patterns))


class _GameStorage(FileSystemStorage):
    def __init__(self, game_id: str, folder: Path) -> None:
        super().__init__(folder)
        self.prefix = f"games/{game_id}"


def address_of(game_id: str, part: str) -> str | None:
    """None if the game lacks that file, or has been uninstalled."""
    found = parts.path_by_id(game_id, part)
    return static(f"games/{game_id}/{found.name}") if found else None
