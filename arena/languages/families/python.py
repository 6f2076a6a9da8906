"""Python: scripts and packages. How a package is started is settled by `python.inside.check`."""

import re
from functools import cache
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from arena.languages.families.family import Family, Words, argument
from arena.languages.project import Project
from arena.languages.usage import Usage

if TYPE_CHECKING:
    from arena.languages.recipes import Language

EXPORT_A_NOTEBOOK = (
    "A notebook cannot be run. Export it with `jupyter nbconvert --to script`, or download it as "
    ".py in Colab, and upload that."
)

_REQUIREMENTS = ("requirements*.txt", "pyproject.toml", "setup.*", "Pipfile", "environment.yml")
_DISTRIBUTIONS = {
    "sklearn": "scikit-learn",
    "cv2": "opencv-python",
    "PIL": "pillow",
    "yaml": "pyyaml",
}
_COMMENT_OR_STRING = re.compile(
    r"""#[^\n]*|("{3}|'{3}).*?(?:\1|\Z)|"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?""", re.DOTALL
)
_IMPORT = re.compile(r"\b(?:from|import)\b[^\n(]*+(?:\([^()]*+)?")
_STATEMENT = re.compile(r"^[^\s)\]}][^\n]*", re.MULTILINE)
_DOES_NOTHING = re.compile(
    r"(?:def|async def|class)\b|(?:import|from)\b[^;]*+$|(?!@)[^(]*+(?<!:)$"
    r"|@(?:dataclass|functools|cache|lru_cache)"
    r"|\w++ = (?:logging|re|random|np|numpy|math|os|collections|typing)\."
)
_SCRIPT = re.compile(r"""[\w"'][ \t]*+=[ \t]*+["']?(\w[\w.]{0,200}+):(\w[\w.]{0,100}+)""")
_MISSING = re.compile(r"No module named '(\w{1,100})'")


class Python(Family):
    tests = ("test_*.py", "*_test.py", "test.py", "tests.py", "conftest.py")
    tooling = ("setup.py", "noxfile.py", "conanfile.py", "versioneer.py", "documentation/")
    disposable = (".tox/", ".nox/", "htmlcov/")
    output = (*disposable, "build/", "dist/", "*.egg-info/")
    placeholders = ("options",)
    input = re.compile(
        r"(?<![\w.])stdin\b(?!\s*+=)|sys\.stdin|__stdin__|\bsys as\b|\binput\s*+[(,)]|= ?input\b"
        r"|fileinput|arena\.bot|from arena import|(?:open|read|FileIO)\(\s*+0|/fd/0"
        r"|importlib|__import__|runpy|\bexec\(|ctypes"
    )
    frameworks = re.compile(r"\b(?:import|from) (?:pytest|unittest|setuptools)|\bdef test_")

    def __init__(self, language: "Language") -> None:
        super().__init__(language)
        self._scripts = cache(self._find_scripts)

    def declared_entries(self, project: Project) -> list[PurePosixPath]:
        return list(self._scripts(project)) or self.manifests(project, "__main__.py")

    def usage(self, project: Project) -> Usage:
        def names(file: PurePosixPath) -> list[str]:
            return [file.parent.name, f"{file.parent}/"] if file.stem == "__init__" else [file.stem]

        def mentions(file: PurePosixPath) -> list[str]:
            imports = " ".join(_IMPORT.findall(_bare_code(project.read(file))))
            return [f"{file.parent}/", *re.findall(r"\w+", imports)]

        return Usage(self.code(project), names, mentions)

    def runs(self, project: Project, file: PurePosixPath, imported: bool) -> bool:
        if not imported and file in self._scripts(project):
            return True
        return any(
            "stdin" in line or not (_DOES_NOTHING.match(line) or (imported and "__name__" in line))
            for line in map(str.rstrip, _STATEMENT.findall(_bare_code(project.read(file))))
        )

    def fill(self, placeholder: str, project: Project, entry: PurePosixPath) -> Words:
        if placeholder != "options":
            return super().fill(placeholder, project, entry)
        folders = map(PurePosixPath, project.layout.import_folders)
        function = self._scripts(project).get(entry)
        return [
            *(f"--folder={argument(folder)}" for folder in folders if folder in project.folders),
            *([f"--call={function}"] if function else []),
        ]

    def explain(self, project: Project, entry: PurePosixPath, output: str) -> str | None:
        if missing := _MISSING.search(output):
            return self._way_out(project, missing[1])
        notebooks = project.named("*.ipynb")
        if notebooks and "exited" in output and not self.reads_input(project, entry):
            return f"Is the bot in {notebooks[0]}? {EXPORT_A_NOTEBOOK}"
        if "get_ipython" in output:
            return "Lines that began with % or ! work only in a notebook. Take them out."
        return None

    def _way_out(self, project: Project, module: str) -> str:
        for file in self.code(project):
            found = file.parent if file.stem == "__init__" else file.with_suffix("")
            if found.name == module:
                return (
                    f'The upload has {file}. Add import_folders = ["{found.parent}"] to bot.toml.'
                )
            if found.name.lower() == module.lower():
                return f"The upload has {file}. On Linux, write its name in that case."
        name = _DISTRIBUTIONS.get(module, module)
        pattern = re.compile(rf"(?i)(?<![\w-]){name.replace('_', '[-_]')}(?![\w-])")
        wanting = [
            f"{manifest} asks for {name}, but nothing is installed. "
            for manifest in self.manifests(project, *_REQUIREMENTS)
            if pattern.search(project.manifest(manifest))
        ]
        return (
            f"{''.join(wanting[:1])}If {module} is pure Python, copy it into the bot's folder. If "
            "not, do without it, or ask the site's operator to add it."
        )

    def _find_scripts(self, project: Project) -> dict[PurePosixPath, str]:
        """The function that each of the project's commands calls, by its file."""
        commands = []
        for manifest in self.manifests(project, "pyproject.toml", "setup.cfg", "setup.py"):
            if manifest.suffix == ".toml":
                scripts = project.table(manifest, "project", "scripts")
                scripts |= project.table(manifest, "tool", "poetry", "scripts")
                text = "\n".join(f"command = {target}" for target in scripts.values())
            else:
                text = project.manifest(manifest).partition("console_scripts")[2]
            commands += [(manifest.parent, *command) for command in _SCRIPT.findall(text)[:20]]
        return {
            file: function
            for folder, module, function in reversed(commands)
            for root in (folder, folder / "src")
            for ending in (".py", "/__init__.py")
            if (file := root / (module.replace(".", "/") + ending)) in project
        }


def _bare_code(text: str) -> str:
    return _COMMENT_OR_STRING.sub("", text).replace("\\\n", " ")


FAMILY = Python
