"""C and C++: plain folders, and projects for CMake, Make, Meson and the usual IDEs."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import PurePosixPath

from arena.languages.families.c_headers import Headers, explain_missing, includes
from arena.languages.families.family import Attempt, Family, Words, argument
from arena.languages.project import LONGEST_SOURCE, Project, matches, resolve
from arena.languages.sources import bare_code
from arena.languages.usage import Usage

_C, _CPP = (".c",), (".cpp", ".cc", ".cxx")
_HEADERS = (".h", ".hh", ".hpp", ".hxx", ".inl", ".ipp", ".tpp")
_MANIFESTS = (
    *("CMakeLists.txt", "sources.cmake", "Makefile", "makefile", "GNUmakefile", "meson.build"),
    *("*.vcxproj", "*.cbp", "*.pro", "project.pbxproj"),
)
_MAIN = re.compile(r"(?:\b(?:int|int32_t|signed|auto|void)\s++|^)main\s*+\(", re.MULTILINE)
_CONDITION = re.compile(r"^[ \t]*+#[ \t]*+(if|endif)", re.MULTILINE)
_REMARK = re.compile(r"#[^\n]*")
_FILE_NAME = re.compile(r"(?<![\w+-])([\w+-]++)\.(cpp|cc|cxx|c|o|obj)\b")
_EVERY_FILE = re.compile(r"\*\.c|aux_source_directory")
_UNDEFINED = re.compile(r"undefined reference to .([^\n']{1,100})")
_LINKED = "the linker"
_DOWNLOADED = ("_deps/", "vcpkg_installed/")


class C(Family):
    tests = (
        *("*_test.c*", "*_tests.c*", "*_unittest.c*", "*Test.c*", "*Tests.c*", "*.test.c*"),
        *("test_*", "test.c*", "tests.c*", "*.Tests/", "bench/", "fuzz/", "example/"),
    )
    disposable = ("cmake-build-*/", "CMakeFiles/", *_DOWNLOADED, "x64/Debug/")
    output = (*disposable, "build/", "builddir/", "out/", "x64/", "Debug/", "Release/")
    placeholders = ("options", "other_sources")
    input = re.compile(
        r"stdin|STDIN|STD_INPUT|cin\b|\bw?scanf|getchar|\bgets|\bread\s*+\(\s*+0|fdopen|/fd/0"
    )
    frameworks = re.compile(r"gtest|gmock|[Cc]atch2|catch\.hpp|doctest|unity\.h|INFO:compiler")

    def can_start(self, project: Project, file: PurePosixPath) -> bool:
        text = project.read(file, LONGEST_SOURCE)
        return "main" in text and bool(_MAIN.search(bare_code(text)))

    def declared_entries(self, project: Project) -> list[PurePosixPath]:
        listed = self._listed(project)
        return [
            file for file in listed if not self.is_aside(file) and self.can_start(project, file)
        ]

    def usage(self, project: Project) -> Usage:
        def names(file: PurePosixPath) -> list[str]:
            """A program may call any helper, whether or not it includes a header for it."""
            foreign = self.is_test(project, file) or matches(file, _DOWNLOADED)
            alone = file.suffix in _HEADERS or foreign or self.can_start(project, file)
            return [file.stem] if alone else [file.stem, _LINKED]

        def mentions(file: PurePosixPath) -> list[str]:
            return [_LINKED, *(each.path.stem for each in includes(project.read(file)))]

        return Usage(self.code(project), names, mentions)

    def code(self, project: Project) -> list[PurePosixPath]:
        return [file for file in project.files if file.suffix in (*_C, *_CPP, *_HEADERS)]

    def fill(self, placeholder: str, project: Project, entry: PurePosixPath) -> Words:
        return [] if placeholder in self.placeholders else super().fill(placeholder, project, entry)

    def attempts(self, project: Project, entry: PurePosixPath) -> Iterator[Attempt]:
        helpers = self._helpers(project, entry)
        listed = set(self._listed(project))
        manifests = self.manifests(project, *_MANIFESTS)
        if entry in listed and not any(_EVERY_FILE.search(project.manifest(m)) for m in manifests):
            yield self._attempt(project, entry, [file for file in helpers if file in listed])
        yield self._attempt(project, entry, helpers)

    def explain(self, project: Project, entry: PurePosixPath, output: str) -> str | None:
        if advice := explain_missing(project, self.manifests(project, *_MANIFESTS), output):
            return advice
        if "multiple definition of" in output:
            return (
                "Every source file that has no main is compiled. If one is no part of the bot, "
                'say so in bot.toml, as in leave_out = ["old_strategy.cpp"].'
            )
        if undefined := _UNDEFINED.search(output):
            return (
                f"No file that was compiled defines {undefined[1]}. Only the standard libraries "
                "are linked, and no .a, .so or .lib: put a library's source in the bot's folder."
            )
        return None

    def _helpers(self, project: Project, entry: PurePosixPath) -> list[PurePosixPath]:
        """The sources that may be part of the bot, before its headers are looked at."""
        sources = [file for file in project.files if file.suffix in (*_C, *_CPP) and file != entry]
        return [file for file in sources if not _is_program(project.read(file))]

    def _attempt(
        self, project: Project, entry: PurePosixPath, helpers: list[PurePosixPath]
    ) -> Attempt:
        others = {
            file.parent
            for file in self.code(project)
            if file.suffix not in _HEADERS and self.can_start(project, file)
        } - set(entry.parents)

        @cache
        def is_apart(file: PurePosixPath) -> bool:
            """A test, a tool's output, or part of another program."""
            elsewhere = not others.isdisjoint(file.parents)
            return elsewhere or self.is_aside(file) or self.can_start(project, file)

        headers = Headers(project, entry, is_apart)
        chosen = [entry, *(file for file in helpers if not is_apart(file))]
        # One that stands apart is needed after all if the bot includes its header.
        spare: dict[str, list[PurePosixPath]] = {}
        for file in helpers:
            if is_apart(file) and not self.is_test(project, file):
                spare.setdefault(file.stem, []).append(file)
        for file in chosen[1:]:
            spare.pop(file.stem, None)
        for file in chosen:
            for header in headers.follow(file):
                if header.stem in spare:
                    chosen.append(headers.nearest(spare.pop(header.stem), header))
        chosen = [entry, *(file for file in chosen[1:] if file not in headers.included)]
        ours = [file for file in chosen if file == entry or file.suffix in self.language.suffixes]
        defines = [f"-D{each}" for each in project.layout.defines]
        return {
            "sources": list(map(argument, ours)),
            "other_sources": _in_the_other_language(sorted(set(chosen) - set(ours))),
            "options": [*_named_folders(project), *headers.options(), *defines],
        }

    def _listed(self, project: Project) -> list[PurePosixPath]:
        """The sources that its manifests name, as themselves or as object files."""
        named = set()
        for manifest in self.manifests(project, *_MANIFESTS):
            for stem, suffix in _FILE_NAME.findall(_REMARK.sub("", project.manifest(manifest))):
                named.add(stem if suffix.startswith("o") else f"{stem}.{suffix}")
        sources = (file for file in project.files if file.suffix in (*_C, *_CPP))
        return [file for file in sources if file.name in named or file.stem in named]


def _is_program(text: str) -> bool:
    """Whether it has a `main` outside any #if, where a library may keep its own test."""
    if "main" not in text:
        return False
    depth = 0
    pieces = _CONDITION.split(bare_code(text))
    for directive, code in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        depth += {"if": 1, "endif": -1}.get(directive, 0)
        if depth <= 0 and _MAIN.search(code):
            return True
    return False


def _named_folders(project: Project) -> Words:
    folders = (resolve(PurePosixPath(), each) for each in project.layout.header_folders)
    return [f"-I{argument(folder)}" for folder in folders if folder in project.folders]


def _in_the_other_language(files: list[PurePosixPath]) -> Words:
    # g++ heeds `-x c` for one file only.
    words = [("-x", "c" if file.suffix in _C else "c++", argument(file)) for file in files]
    library = ["-lstdc++"] if any(file.suffix in _CPP for file in files) else []
    return [word for three in words for word in three] + library


FAMILY = C
