"""Java: plain folders, and projects for Maven, Gradle, Ant and the usual IDEs."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import PurePosixPath

from arena.languages.families.family import Attempt, Family, Words, argument
from arena.languages.project import LONGEST_SOURCE, Project, distance, matches
from arena.languages.sources import JAVA_PACKAGE, bare_code
from arena.languages.usage import Usage

_BUILD_FILES = ("pom.xml", "build.gradle", "build.gradle.kts", "libs.versions.toml")
_MANIFESTS = (*_BUILD_FILES, "build.xml", "nbproject/project.properties", "MANIFEST.MF")
_COPIED_JARS = ("target/dependency/", "target/lib/")
_NO_LIBRARY = ("*-sources.jar", "*-javadoc.jar")
_LONGEST_CLASS_PATH = 1 << 16

_MAIN = re.compile(r"\bvoid\s++main\s*+\(")
_OUTLINE = re.compile(r"[{}]|\b(?:class|record|enum|interface)\s++(\w++)")
_NAME = re.compile(r"\w++(?:\.\w++)*+(?:\.\*)?")
_REMARK = re.compile(r"<!--.*?(?:-->|\Z)|^[ \t]*+(?://|#)[^\n]*", re.DOTALL | re.MULTILINE)
_MAIN_CLASS = re.compile(r'(?i)main[-._]?class(?:Name|\.set)?[^\w<]{1,20}+(?:value=")?([\w.]++)')
_DEPENDENCY = re.compile(
    r"""(?:<groupId>|group\W{1,5}+|["'])([\w.-]{1,100}+)"""
    r"""(?:</groupId>\s*+<artifactId>|["'],\s*+name\W{1,5}+|:)([\w.-]{1,100}+)"""
)
_MISSING = re.compile(
    r"package ([\w.]{1,200}) does not exist|NoClassDefFoundError: ([\w/]{1,200})/\w"
)


class Java(Family):
    tests = ("*Test.java", "*Tests.java", "src/jmh/", "src/testFixtures/")
    tooling = (".mvn/", "gradle/", "buildSrc/", "nbproject/")
    disposable = (".gradle/", "target/classes/", "target/site/", "build/classes/", "build/docs/")
    output = (*disposable, "target/", "build/", "out/", "dist/", "doc/", "javadoc/", "apidocs/")
    placeholders = ("libraries", "class_path")
    input = re.compile(r"(?:System|FileDescriptor)\s*+\.\s*+(?:in\b|\*)|IO\.readln|stdin|forName")
    frameworks = re.compile(r"org\.junit|org\.testng|junit\.framework")

    def can_start(self, project: Project, file: PurePosixPath) -> bool:
        text = project.read(file, LONGEST_SOURCE)
        return "main" in text and bool(_MAIN.search(bare_code(text)))

    def declared_entries(self, project: Project) -> list[PurePosixPath]:
        texts = (_REMARK.sub("", project.manifest(m)) for m in self.manifests(project, *_MANIFESTS))
        named = {name for text in texts for name in _MAIN_CLASS.findall(text)}
        own = (file for file in self.code(project) if named and not self.is_aside(file))
        return [file for file in own if named.intersection(_classes(project, file))]

    def usage(self, project: Project) -> Usage:
        def names(file: PurePosixPath) -> list[str]:
            whole_package = [] if self.is_test(project, file) else [f"{_package(project, file)}*"]
            return _classes(project, file) + whole_package

        def mentions(file: PurePosixPath) -> Iterator[str]:
            package = _package(project, file)
            for name in set(_NAME.findall(project.read(file))):
                parts = name.split(".")[:20]
                yield package + parts[0]
                yield from list(accumulate(parts, "{}.{}".format))[1:]

        return Usage(self.code(project), names, mentions)

    def fill(self, placeholder: str, project: Project, entry: PurePosixPath) -> Words:
        if placeholder == "libraries":
            return ["."]
        if placeholder == "class_path":
            return _class_path([*self._libraries(project), *self._resources(project, entry)])
        return super().fill(placeholder, project, entry)

    def attempts(self, project: Project, entry: PurePosixPath) -> Iterator[Attempt]:
        used = self.usage(project).used_by(entry)
        own = {file for file in self.code(project) if not self.is_aside(file)}
        libraries = _class_path(self._libraries(project))
        # All its own classes if they compile, since a bot may load one by a name that it makes up.
        for files in (own | used, used):
            sources = self._without_copies(project, entry, files)
            yield {"sources": list(map(argument, sources)), "libraries": libraries}

    def explain(self, project: Project, entry: PurePosixPath, output: str) -> str | None:
        if not (missing := _MISSING.search(output)):
            return None
        package = (missing[1] or missing[2]).replace("/", ".")
        if package.startswith("lombok"):
            return "Lombok does not work here, as no annotation processor is run. Use delombok."
        return (
            f"{self._who_wants(project, package)}Neither Java nor the upload has {package}. If it "
            "is a library, put its jar in the bot's folder, such as in lib/."
        )

    def _who_wants(self, project: Project, package: str) -> str:
        words = set(package.split(".")) - {"com", "org", "net", "io"}
        guesses = [
            (len(words.intersection(re.split(r"[.-]", f"{group}.{name}"))), file, group, name)
            for file in self.manifests(project, *_BUILD_FILES)
            for group, name in _DEPENDENCY.findall(project.manifest(file))
        ]
        shared, file, group, name = max(guesses, default=(0, None, "", ""))
        return f"{file} asks for {group}:{name}, but nothing is downloaded. " if shared else ""

    def _without_copies(
        self, project: Project, entry: PurePosixPath, files: set[PurePosixPath]
    ) -> list[PurePosixPath]:
        """One file for each class: the nearest, if a backup or a build holds another."""
        kept: dict[str, PurePosixPath] = {}
        for file in sorted(files, key=lambda f: (f != entry, distance(f, entry), len(f.name), f)):
            if file.name != "module-info.java":
                kept.setdefault(_classes(project, file)[0], file)
        return list(kept.values())

    def _libraries(self, project: Project) -> list[PurePosixPath]:
        named = map(PurePosixPath, project.layout.class_path)
        jars = [
            jar
            for jar in project.named("*.jar")
            if matches(jar, _COPIED_JARS) or not (self.is_aside(jar) or matches(jar, _NO_LIBRARY))
            if zipfile.is_zipfile(project.folder / jar)
        ]
        return [*(path for path in named if path in project or path in project.folders), *jars]

    def _resources(self, project: Project, entry: PurePosixPath) -> list[PurePosixPath]:
        """Folders so named, then the root of the sources, where IDEs and Ant look."""
        named = (folder for folder in project.folders if folder.name in ("resources", "res"))
        own = [folder for folder in named if not self.is_aside(folder / "any")]
        depth = min(_package(project, entry).count("."), len(entry.parents) - 1)
        nearest_first = sorted(own, key=lambda folder: (distance(folder / "any", entry), folder))
        return [*nearest_first, entry.parents[depth], PurePosixPath()]


def _package(project: Project, file: PurePosixPath) -> str:
    """With its last dot, if there is one."""
    found = JAVA_PACKAGE.search(bare_code(project.read(file, 1 << 14)))
    return f"{found[1][:200]}." if found else ""


def _classes(project: Project, file: PurePosixPath) -> list[str]:
    """The full names of its outermost classes."""
    names, depth = [], 0
    for found in _OUTLINE.finditer(bare_code(project.read(file))):
        depth += {"{": 1, "}": -1}.get(found[0], 0)
        if found[1] and depth == 0:
            names.append(found[1])
    package = _package(project, file)
    return [package + name for name in names[:100] or [file.stem]]


def _class_path(paths: Iterable[PurePosixPath]) -> Words:
    """Our own classes come first. A name that holds a separator cannot be on a class path."""
    words = [argument(path) for path in dict.fromkeys(paths) if not {":", ";"} & set(str(path))]
    ends = accumulate(len(word.encode()) + 1 for word in words)
    return [
        ".classes",
        *(w for w, end in zip(words, ends, strict=True) if end < _LONGEST_CLASS_PATH),
    ]


FAMILY = Java
