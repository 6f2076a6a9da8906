"""The package that `snowpit new-game` writes: a small game that works, to be changed."""

import json
import keyword
import re
import sys
import unicodedata
from dataclasses import dataclass
from importlib.resources import files
from importlib.util import find_spec

from arena.games import game_ids, openspiel

LONGEST_NAME = 50
_FILLED = re.compile(r"\{\{(id|package|title|quoted title)\}\}")


class BadName(ValueError):
    pass


@dataclass(frozen=True)
class NewGame:
    id: str
    title: str

    @property
    def package(self) -> str:
        """Its id, unless Python could not import that or has something else by that name."""
        name = self.id.replace("-", "_")
        is_usable = name.isidentifier() and not keyword.iskeyword(name)
        is_free = is_usable and name not in sys.stdlib_module_names and not _is_installed(name)
        return name if is_free else f"game_{name}"

    def files(self) -> dict[str, str]:
        """The text of each, by its path."""
        package = self.package
        fillings = {"id": self.id, "package": package, "title": self.title}
        fillings["quoted title"] = json.dumps(self.title, ensure_ascii=False)
        paths = {
            "pyproject.toml": "pyproject.toml",
            "__init__.py": f"{package}/__init__.py",
            "table.py": f"{package}/table.py",
            "rules.md": f"{package}/rules.md",
            "test.py": "tests/test_rules.py",
        }
        texts = {
            path: (files(__package__) / "game" / f"{name}.txt").read_text(encoding="utf-8")
            for name, path in paths.items()
        }
        return {path: _FILLED.sub(lambda at: fillings[at[1]], text) for path, text in texts.items()}


def game_named(name: str) -> NewGame:
    """From a title such as `Thin Ice`, or an id such as `thin-ice`."""
    name = " ".join(name.split())
    plain = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    id = "-".join(re.findall("[a-z0-9]+", plain.replace("'", "")))
    if not id or len(name) > LONGEST_NAME or not name.isprintable():
        raise BadName(
            f"A game's name has at most {LONGEST_NAME} characters, with a Latin letter or a digit "
            "among them. You can change its title afterwards."
        )
    if id in game_ids() or id.startswith(openspiel.PREFIX):
        raise BadName(f"The id {id} is taken. Choose another name.")
    return NewGame(id, name.replace("-", " ").title() if name == id else name)


def _is_installed(name: str) -> bool:
    # A mere folder of that name, such as an earlier try, is a package with no origin.
    return (found := find_spec(name)) is not None and found.origin is not None
