"""Calls the newest SDK's compiler, and writes the files that MSBuild would have written."""

import json
import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from .tools import Failed, main, run, scratch

# Our own options, which the compiler lacks.
_USING, _FOLDER = "-using:", "-folder:"
_START = Path(__file__).with_name("Start.cs")


def build(entry: Path, command: list[str]) -> None:
    tool, *words = command
    dotnet = Path(shutil.which(tool) or tool).resolve()
    sdk = _newest(dotnet.parent / "sdk")
    pack = _newest(dotnet.parent / "packs/Microsoft.NETCore.App.Ref")
    major = int(pack.name.partition(".")[0])

    framework = {"name": "Microsoft.NETCore.App", "version": f"{major}.0.0"}
    settings = {"runtimeOptions": {"framework": framework, "rollForward": "Major"}}
    assembly = Path(_values("-out:", words)[0])
    assembly.with_suffix(".runtimeconfig.json").write_text(json.dumps(settings))

    added, options = scratch() / "Project.cs", scratch() / "options.rsp"
    folder = json.dumps(_values(_FOLDER, words)[0])
    added.write_text(
        "".join(f"global using {name};\n" for name in _values(_USING, words))
        + f"namespace __Snowpit; partial class Start {{ const string Folder = {folder}; }}",
        encoding="utf-8",
    )
    # In a file, since they are longer than Windows lets a command be.
    options.write_text("\n".join(_options(pack, major)), encoding="utf-8")

    own = [word for word in words if not word.startswith((_USING, _FOLDER))]
    compiler = [str(dotnet), "exec", str(sdk / "Roslyn/bincore/csc.dll"), "-noconfig"]
    compiler += [f"@{options}", *own, str(added), str(_START)]
    if sys.platform != "win32":
        # .NET finds its stack in /proc/self/maps, which only a build's first process may read.
        os.execv(dotnet, compiler)
    run(compiler)


def _options(pack: Path, major: int) -> Iterator[str]:
    yield from (f'-reference:"{each}"' for each in sorted(pack.glob("ref/*/*.dll")))
    # The SDK's generators behind [GeneratedRegex] and [JsonSerializable].
    generators = pack.glob("analyzers/dotnet/cs/System.Text.*.dll")
    yield from (f'-analyzer:"{each}"' for each in generators)
    yield from (f"-define:NET{version}_0_OR_GREATER" for version in range(5, major + 1))
    yield "-features:FileBasedProgram"  # the #! and #: lines of `dotnet run bot.cs`
    # A stack trace should name the author's files, and not the folder that they were built in.
    here = str(Path.cwd()).replace(",", ",,").replace("=", "==")
    yield f'-pathmap:"{here}=."'


def _values(option: str, words: list[str]) -> list[str]:
    return [word.removeprefix(option) for word in words if word.startswith(option)]


def _newest(folder: Path) -> Path:
    versions = list(folder.glob("[0-9]*"))
    if not versions:
        raise Failed("C# needs the .NET SDK, which this machine lacks. The runtime is not enough.")
    return max(versions, key=lambda path: [int(part) for part in re.findall(r"\d+", path.name)])


if __name__ == "__main__":
    main(build)
