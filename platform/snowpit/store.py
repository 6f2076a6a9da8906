"""The file store that every machine of a site shares: a folder, or any other Django storage."""

import os
import secrets
from io import BytesIO
from pathlib import Path
from typing import IO, Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage


class StoreError(Exception):
    """A write failed. Each storage back end has exceptions of its own for that."""


class FolderStorage(FileSystemStorage):
    """Writes a file whole or not at all, and replaces one of the same name, as S3 does."""

    def get_available_name(self, name: str, max_length: int | None = None) -> str:
        return name

    def _save(self, name: str, content: "File[Any]") -> str:
        path = Path(self.path(name))
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{secrets.token_hex(8)}.draft")
        try:
            with draft.open("wb") as file:
                file.writelines(content.chunks())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        return name


def put(name: str, content: bytes | IO[bytes]) -> None:
    file = File(BytesIO(content) if isinstance(content, bytes) else content)
    try:
        default_storage.save(name, file)
    except Exception as error:
        raise StoreError(f"Could not store {name}: {error}") from error


def get(name: str) -> bytes:
    """Raises FileNotFoundError if there is no such file."""
    with default_storage.open(name) as file:
        content: bytes = file.read()
    return content


def delete(name: str) -> None:
    default_storage.delete(name)
