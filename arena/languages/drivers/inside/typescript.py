"""Bundles a TypeScript project as one ES module, in which each file still knows where it was."""

import json
import re
from pathlib import Path

from .tools import Failed, main, run, scratch

# esbuild marks each use of these for us, and passes over strings and local names.
_OWN_PLACE = {
    "__dirname": "dirname",
    "__filename": "filename",
    "import.meta.dirname": "dirname",
    "import.meta.filename": "filename",
    "import.meta.url": "url",
    "import.meta.main": "isMain",
    "require.main": "main",
}
_MARK = "__snowpit_here"
_IS_MAIN = re.compile(
    rf"{_MARK}\.main (?P<after>[=!]==?) module\d*|\bmodule\d* (?P<before>[=!]==?) {_MARK}\.main"
)
# One line, which also gives code that was written for CommonJS its `require`.
_PRELUDE = """
    import * as __snowpit_url from "node:url";
    import * as __snowpit_path from "node:path";
    import * as __snowpit_module from "node:module";
    function __snowpit_place(name, isMain) {
        const bundle = __snowpit_url.fileURLToPath(import.meta.url);
        const filename = __snowpit_path.join(bundle, "../..", name);
        const url = __snowpit_url.pathToFileURL(filename).href;
        const main = { filename: process.argv[1] };
        return { filename, dirname: __snowpit_path.dirname(filename), url, isMain, main };
    }
    process.argv[1] = __snowpit_place(ENTRY).filename;
    var require = __snowpit_module.createRequire(process.argv[1]);
"""
_UNRESOLVED = re.compile(r'Could not resolve "((?:@[\w.-]+/)?\w[\w.-]*)')
_ADVICE_ON_FLAGS = re.compile(r"(?m)^ *You can mark the path .*\n(?: +\S.*\n)*\n?")


def build(entry: Path, command: list[str]) -> None:
    bundle = Path(next(word for word in command if word.startswith("--outfile=")).partition("=")[2])
    report = scratch() / "report.json"
    prelude = " ".join(_PRELUDE.split()).replace("ENTRY", json.dumps(entry.as_posix()))
    marks = [f"--define:{name}={_MARK}.{part}" for name, part in _OWN_PLACE.items()]
    try:
        run([*command, *marks, f"--banner:js={prelude}", f"--metafile={report}"])
    except Failed as failure:
        raise _explained(_ADVICE_ON_FLAGS.sub("", f"{failure}\n")) from None
    _fill_in_places(bundle, set(json.loads(report.read_bytes())["inputs"]), entry.as_posix())


def _fill_in_places(bundle: Path, files: set[str], entry: str) -> None:
    """A comment in the bundle names the file that the next lines came from."""
    lines, file = bundle.read_bytes().decode().split("\n"), entry
    for number, line in enumerate(lines):
        if line.startswith("// ") and line[3:] in files:
            file = line[3:]
        elif _MARK in line:
            place = f"__snowpit_place({json.dumps(file)}, {json.dumps(file == entry)})"
            line = _IS_MAIN.sub(rf"{_MARK}.isMain \g<before>\g<after> true", line)
            lines[number] = line.replace(_MARK, place)
    bundle.write_bytes("\n".join(lines).encode())


def _explained(said: str) -> Failed:
    if absent := dict.fromkeys(_UNRESOLVED.findall(said)):
        return Failed(
            f"The upload lacks the package {', '.join(absent)}. Nothing is installed here: use "
            "Node's own modules, or run `npm install --omit=dev` and upload node_modules/ too."
            f"\n\n{said}"
        )
    return Failed(said)


if __name__ == "__main__":
    main(build)
