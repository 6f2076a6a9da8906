"""A Celery broker that needs no server: a folder, with a file for each message.

kombu's own file transport can read a message, or its routing table, half written, and a worker
dies of that. Here a file appears whole, by a rename, and routing needs no table.
"""

import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from django.conf import settings
from kombu.transport import virtual
from kombu.utils.json import dumps, loads


class Channel(virtual.Channel):
    def _folder(self, queue: str) -> Path:
        folder = Path(settings.DATA, "broker", queue)
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def _messages(self, queue: str) -> list[Path]:
        return sorted(path for path in self._folder(queue).iterdir() if path.suffix == ".json")

    def _put(self, queue: str, message: Any, **options: Any) -> None:
        draft = self._folder(queue) / f"{time.time_ns()}-{uuid.uuid4().hex}.draft"
        try:
            draft.write_text(dumps(message))
            draft.rename(draft.with_suffix(".json"))
        finally:
            draft.unlink(missing_ok=True)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for path in self._messages(queue):
            try:
                text = path.read_text()
                # Only one reader's unlink succeeds.
                path.unlink()
                return loads(text)
            except (FileNotFoundError, ValueError):
                # Taken by another, or emptied by a power cut.
                continue
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._messages(queue))

    def _purge(self, queue: str) -> int:
        messages = self._messages(queue)
        for path in messages:
            path.unlink(missing_ok=True)
        return len(messages)


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "folder"
    polling_interval = 0.1
