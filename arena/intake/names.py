"""The paths inside an upload: which are safe, which are litter, and how each is best spelt."""

import re
import unicodedata
from pathlib import PurePosixPath

from arena.languages import Language, languages
from arena.languages.layout import SETTINGS as SETTINGS
from arena.source import Rejected

_LITTER = {
    *("__macosx", ".ds_store", "thumbs.db", "desktop.ini"),
    *(".git", ".hg", ".svn", ".gitignore", ".gitattributes", ".idea", ".vscode", ".vs"),
    *("__pycache__", ".ipynb_checkpoints", ".mypy_cache", ".pytest_cache", ".ruff_cache"),
    *("venv", ".venv", "site-packages", ".bin"),
    # What our own builds write.
    *(".bot", ".bot.exe", ".bot.dll", ".bot.runtimeconfig.json", ".classes"),
}
_CARGOS_WORK = re.compile(
    r"/target/(?:[^/]++/)?(?:debug|release)/(?:deps|build|incremental|examples|\.fingerprint)/"
)
_CONTROL = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")
_DRIVE = re.compile("[A-Za-z]:")
_LONGEST_NAME = 255
_LONGEST_PATH = 500
_DEEPEST = 32


def safe_path(name: str) -> PurePosixPath:
    """A relative path that stays inside the bot's folder, or Rejected."""
    if len(name) > _LONGEST_PATH:
        raise Rejected(f"The path {quoted(name)} is longer than {_LONGEST_PATH} characters.")
    path = PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/"))
    if path.is_absolute() or any(part == ".." or _DRIVE.match(part) for part in path.parts):
        raise Rejected(
            f"The path {quoted(name)} leads outside the bot's folder. "
            "Pack the folder again, from inside it or from just above it."
        )
    if is_litter(path):
        return path
    if len(path.parts) > _DEEPEST:
        raise Rejected(f"The path {quoted(name)} is more than {_DEEPEST} folders deep.")
    if _CONTROL.search(name):
        raise Rejected(f"The name {quoted(name)} has a character that cannot be shown. Rename it.")
    if any(len(part.encode()) > _LONGEST_NAME for part in path.parts):
        raise Rejected(f"The name {quoted(name)} is longer than {_LONGEST_NAME} bytes.")
    return path


def is_litter(path: PurePosixPath) -> bool:
    return bool(_CARGOS_WORK.search(f"/{path}/")) or any(
        part.lower() in _LITTER or part.startswith("._") or part == "Icon\r" for part in path.parts
    )


def respelt(path: PurePosixPath) -> PurePosixPath:
    """`bot.py.txt` and `bot.PY` as `bot.py`. The names of data files stay as they are."""
    meant = path.with_suffix("") if path.suffix.lower() == ".txt" and path.stem != "." else path
    if meant.name.lower() == SETTINGS:
        return meant.with_name(SETTINGS)
    language = language_by_suffix(meant)
    if language is None or (language.newer and meant.name.lower() not in language.entries):
        return path
    return meant.with_suffix(meant.suffix.lower())


def language_by_suffix(path: PurePosixPath) -> Language | None:
    suffix = path.suffix.lower()
    return next((each for each in languages().values() if suffix in each.suffixes), None)


def quoted(name: object) -> str:
    text = _CONTROL.sub("?", str(name)[:101])
    return f'"{text}"' if len(text) <= 100 else f'"{text[:100]}..."'


def listed(paths: list[PurePosixPath], most: int = 12) -> str:
    more = f" and {len(paths) - most:,} more" if len(paths) > most else ""
    return ", ".join(map(quoted, paths[:most])) + more
