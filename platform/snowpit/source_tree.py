"""Snowpit's own files, under the names that they have in a checkout.

Anyone may read them, so the rest of a checkout is left out: it can hold a site's data and secrets.
"""

from functools import cache
from pathlib import Path

_SNOWPIT = Path(__file__).parent
# A wheel carries a copy of what lies beside the packages: see setup.py.
_COPY = _SNOWPIT / "home" / "checkout"
ROOT = _COPY if _COPY.is_dir() else _SNOWPIT.parents[1]
_INSTALLED = _SNOWPIT.parent if _COPY.is_dir() else ROOT

_PACKAGES = {
    "arena": _INSTALLED / "arena",
    "sandbox": _INSTALLED / "sandbox",
    "platform/snowpit": _SNOWPIT,
}
_BESIDE_PACKAGES = (
    *("README.md", "pyproject.toml", "setup.py", "deploy/sandbox/Dockerfile"),
    *("docs/*.md", "docs/*.png", "examples/**/*"),
)
_NOT_SOURCE_FOLDERS = ("__pycache__", "build", "checkout")
_NOT_SOURCE_ENDINGS = (".so", ".pyd", ".pyc", ".egg-info", ".orig", ".bak", "~")


@cache
def source_files() -> dict[str, Path]:
    files = beside_packages(ROOT)
    for package, folder in _PACKAGES.items():
        files |= {f"{package}/{name}": file for name, file in _found(folder, "**/*").items()}
    return dict(sorted(files.items()))


def files_under(folder: str) -> list[str]:
    return [name for name in source_files() if name.startswith(f"{folder}/")]


def beside_packages(root: Path) -> dict[str, Path]:
    return _found(root, *_BESIDE_PACKAGES)


def _found(folder: Path, *patterns: str) -> dict[str, Path]:
    files = {file.relative_to(folder): file for each in patterns for file in folder.glob(each)}
    return {
        name.as_posix(): file
        for name, file in files.items()
        if file.is_file() and all(map(_is_source, name.parts))
    }


def _is_source(name: str) -> bool:
    hidden = name.startswith(".")
    return not (hidden or name in _NOT_SOURCE_FOLDERS or name.endswith(_NOT_SOURCE_ENDINGS))
