"""This machine's own folders: built bots, and scratch space. All of it can be made again."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.files.storage import default_storage

from arena import languages
from arena.intake import pack, unpack
from arena.source import Source
from sandbox import Sandbox
from snowpit import store
from snowpit.bots.models import Submission

UNUSED_SECONDS = 24 * 3600


def _folder(name: str) -> Path:
    folder: Path = settings.DATA / "cache" / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with TemporaryDirectory(dir=_folder("scratch")) as folder:
        yield Path(folder)


def built(submission: Submission, sandbox: Sandbox, toolchain: str) -> Source:
    """The bot, ready to run. The first worker to need it builds it for all the others.

    A build is known by its source and its toolchain, so a new compiler builds it anew.
    Raises Rejected if it does not build.
    """
    recipe = (submission.archive, submission.language, submission.entry, sandbox.name, toolchain)
    key = sha256("\n".join(recipe).encode()).hexdigest()
    folder = _folder("bots") / key
    if not folder.is_dir():
        with scratch_folder() as scratch:
            draft = scratch / "bot"
            _fetch_or_build(submission, sandbox, f"builds/{submission.archive}/{key}.zip", draft)
            try:
                draft.rename(folder)
            except OSError:
                # Another worker on this machine may have got there first.
                if not folder.is_dir():
                    raise
    folder.touch()
    return Source(folder, submission.language, submission.entry)


def _fetch_or_build(submission: Submission, sandbox: Sandbox, name: str, folder: Path) -> None:
    folder.mkdir()
    with suppress(FileNotFoundError):
        unpack(BytesIO(store.get(name)), folder)
        return
    unpack(BytesIO(store.get(submission.source_file)), folder)
    languages.build(Source(folder, submission.language, submission.entry), sandbox)
    with (folder.parent / "packed").open("w+b") as packed:
        pack(folder, packed)
        store.put(name, packed)


def erase(archive: str) -> None:
    """Take a source, and every build of it, out of the store. `tidy` sees to local copies."""
    store.delete(Submission(archive=archive).source_file)
    with suppress(FileNotFoundError):
        for build in default_storage.listdir(f"builds/{archive}")[1]:
            store.delete(f"builds/{archive}/{build}")


def tidy() -> None:
    """Remove bots that no longer play here, and what killed processes left behind."""
    for folder in [*_folder("bots").iterdir(), *_folder("scratch").iterdir()]:
        with suppress(FileNotFoundError), scratch_folder() as bin_:
            if time.time() - folder.stat().st_mtime > UNUSED_SECONDS:
                # Moved first, so that nobody can find half of it.
                shutil.move(folder, bin_)
