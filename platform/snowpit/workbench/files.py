"""A draft's files: from a starter or a version, and back into something that can be uploaded."""

from contextlib import suppress
from io import BytesIO
from pathlib import PurePosixPath
from typing import NamedTuple, cast, get_args
from zipfile import ZipFile, ZipInfo

from django.core.files.base import ContentFile

from arena.games import Game
from arena.intake.names import is_litter, language_by_suffix, quoted, safe_path
from arena.languages import languages
from arena.source import Rejected
from snowpit import starters, store
from snowpit.bots.models import Submission
from snowpit.errors import Refused, TooLarge
from snowpit.operations.selectors import offered_languages
from snowpit.workbench.models import Draft, Files

MOST_FILES = 100
MOST_BYTES = 2**20
_STARTERS: tuple[str, ...] = get_args(starters.Language)


class Contents(NamedTuple):
    texts: Files
    kept: list[str]
    """Binary files, and those for which an editor has no room."""


def languages_to_write_in() -> dict[str, str]:
    """Titles by id, Python first. With no worker up to say, all those that have a starter."""
    titles = {id: offer["title"] for id, offer in offered_languages().items()}
    titles = titles or {id: each.title for id, each in languages().items() if id in _STARTERS}
    return dict(sorted(titles.items(), key=lambda item: item[0] != "python"))


def starter_files(game: type[Game], language: str) -> Files:
    """The entry point comes first. An operator's own language begins with an empty file."""
    if language not in _STARTERS:
        recipe = languages().get(language)
        return {recipe.entries[0] if recipe else "bot.txt": ""}
    texts = starters.starter(game, cast(starters.Language, language))
    del texts["RULES.md"]
    entries = languages()[language].entries
    names = sorted(texts, key=lambda name: PurePosixPath(name).name not in entries)
    return {name: texts[name].replace("RULES.md", "The Rules tab") for name in names}


def contents_of(submission: Submission) -> Contents:
    """The entry point comes first, then the other code, and then data, while there is room."""

    def importance(info: ZipInfo) -> tuple[bool, bool, int]:
        is_code = language_by_suffix(PurePosixPath(info.filename))
        return info.filename != submission.entry, not is_code, info.file_size

    texts: Files = {}
    # The other half is left to write in.
    room = MOST_BYTES // 2
    with archive_of(submission) as archive:
        for info in sorted(archive.infolist(), key=importance):
            name = info.filename
            may_edit = len(texts) < MOST_FILES - 20 and _is_allowed(name)
            if may_edit and (text := text_of(archive, name, room)) is not None:
                texts[name], room = text, room - info.file_size
        return Contents(texts, [name for name in archive.namelist() if name not in texts])


def archive_of(submission: Submission) -> ZipFile:
    try:
        return ZipFile(BytesIO(store.get(submission.source_file)))
    except FileNotFoundError:
        raise Refused(f"No source is kept for {submission}.") from None


def text_of(archive: ZipFile, name: str, most_bytes: int = MOST_BYTES) -> str | None:
    """None if it is too long, or is not UTF-8 text and so would not survive an editor."""
    if archive.getinfo(name).file_size <= most_bytes:
        with suppress(UnicodeDecodeError):
            if "\0" not in (text := archive.read(name).decode()):
                return text
    return None


def size_of(files: Files) -> int:
    """In bytes. It refuses files that no draft may hold."""
    if not 1 <= len(files) <= MOST_FILES:
        raise Refused(f"A draft has 1 to {MOST_FILES} files. Upload a larger project instead.")
    for name in files:
        if not _is_allowed(name):
            raise Refused(f"A bot cannot have a file called {quoted(name)}. Rename it.")
    size = sum(len(name.encode()) + len(text.encode()) for name, text in files.items())
    if size > MOST_BYTES:
        raise TooLarge(
            f"These files hold {size / 2**20:.1f} MB of text, and a draft may hold 1 MB. Put large "
            "data in an upload: a draft that is opened on that version keeps it."
        )
    return size


def as_upload(draft: Draft, files: Files) -> "ContentFile[bytes]":
    """`files` with the draft's kept ones, as a zip."""
    packed, modes = BytesIO(), {}
    with ZipFile(packed, "w") as archive:
        if draft.source:
            with archive_of(draft.source) as source:
                modes = {info.filename: info.external_attr for info in source.infolist()}
                for name in sorted(set(draft.kept) - set(files)):
                    archive.writestr(source.getinfo(name), source.read(name))
        for name, text in files.items():
            info = ZipInfo(name)
            info.external_attr = modes.get(name, 0)
            archive.writestr(info, text)
    return ContentFile(packed.getvalue(), "workbench.zip")


def _is_allowed(name: str) -> bool:
    """An old version may hold a file that intake has since learnt to leave out."""
    try:
        path = safe_path(name)
    except Rejected:
        return False
    return bool(path.parts) and str(path) == name and not is_litter(path)
