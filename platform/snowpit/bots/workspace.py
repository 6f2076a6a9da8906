"""Built bots. The first worker to need one builds it, and stores it for all the others."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from tempfile import gettempdir

from django.core.files.storage import default_storage

from arena import languages
from arena.intake import is_as_packed, pack, unpack
from arena.languages.building import BUILD_LIMITS
from arena.source import Rejected, Source
from sandbox import Sandbox, SandboxError
from snowpit import disk, store
from snowpit.bots.cache import (
    cached_bot,
    cached_keys,
    discard,
    folder_of,
    remove_bots,
    size_on_disk,
)
from snowpit.bots.models import Submission
from snowpit.bots.quotas import why_no_room


@contextmanager
def built(submission: Submission, sandbox: Sandbox, toolchain: str) -> Iterator[Source]:
    """The bot, ready to run until the block ends. Raises Rejected if it does not build.

    A build is known by its source and its toolchain, so a new compiler builds it anew.
    """
    key, name = _names(submission, sandbox, toolchain)
    with cached_bot(key, partial(_fetch_or_build, submission, sandbox, name)) as folder:
        yield Source(folder, submission.language, submission.entry)


def check_build(submission: Submission, sandbox: Sandbox, toolchain: str) -> None:
    """Raises SandboxError if this machine's copy is not the build that was stored."""
    key, name = _names(submission, sandbox, toolchain)
    with suppress(FileNotFoundError):  # it did not build, or its builds have been erased
        if not is_as_packed(BytesIO(store.get(name)), folder_of(key)):
            discard(key)
            raise SandboxError(f"This machine's copy of {submission} was damaged.")


def _names(submission: Submission, sandbox: Sandbox, toolchain: str) -> tuple[str, str]:
    """In this machine's cache, and in the store."""
    recipe = (submission.archive, submission.language, submission.entry, sandbox.name, toolchain)
    key = sha256("\n".join(recipe).encode()).hexdigest()
    return f"{submission.archive}-{key}", f"builds/{submission.archive}/{key}.zip"


def _fetch_or_build(submission: Submission, sandbox: Sandbox, name: str, folder: Path) -> None:
    with suppress(FileNotFoundError):
        unpack(BytesIO(store.get(name)), folder)
        return
    # Or small sources, all uploaded before any is built, could take any amount of room.
    is_new = submission.unpacked_size and not submission.passed
    if is_new and (problem := why_no_room(submission.bot.owner, 0)):
        raise Rejected(problem)
    unpack(BytesIO(store.get(submission.source_file)), folder)
    _build(Source(folder, submission.language, submission.entry), sandbox)
    with (folder.parent / "packed").open("w+b") as packed:
        pack(folder, packed)
        sizes = {"build_size": packed.tell(), "unpacked_size": size_on_disk(folder)}
        Submission.with_practice.filter(pk=submission.pk, unpacked_size__gt=0).update(**sizes)
        store.put(name, packed)


def _build(source: Source, sandbox: Sandbox) -> None:
    """A compiler that fails for our lack of room says nothing about the bot."""
    try:
        languages.build(source, sandbox)
    except Rejected as rejection:
        # It may have deleted what it wrote. Its words alone will not do, since a bot can fake them.
        no_space = os.strerror(errno.ENOSPC)
        wanted = BUILD_LIMITS.scratch_mb if no_space in str(rejection) else disk.RESERVE_MB
        if any(disk.has_less_than(wanted, each) for each in (source.folder, Path(gettempdir()))):
            raise OSError(errno.ENOSPC, no_space) from rejection
        raise


def erase(archive: str) -> None:
    """Take a source, and every build of it, out of the store and this machine's cache."""
    store.delete(Submission(archive=archive).source_file)
    erase_builds(archive)


def erase_builds(archive: str) -> None:
    remove_bots(key for key in cached_keys() if _archive_of(key) == archive)
    with suppress(FileNotFoundError):
        for build in default_storage.listdir(f"builds/{archive}")[1]:
            store.delete(f"builds/{archive}/{build}")


def drop_erased_bots() -> None:
    """From this machine's cache. Each worker does it, since the site cannot reach their disks."""
    if keys := cached_keys():
        stored = Submission.with_practice.filter(archive__in=set(map(_archive_of, keys)))
        kept = set(stored.values_list("archive", flat=True))
        remove_bots(key for key in keys if _archive_of(key) not in kept)


def _archive_of(key: str) -> str:
    return key.partition("-")[0]
