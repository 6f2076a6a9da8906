"""Canvas renames a file that is handed in again: `bot-1.py`, or from the eighth time `bot-UUID.py`.

A student's own `layer-1.txt` looks just the same, so their code settles which it is.
"""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath

from arena.hand_ins.sites import read_text
from arena.intake.manifest import Member
from arena.intake.source_code import is_code

_EXTENSION = r"(?=(?:\.[A-Za-z][A-Za-z0-9]*)*(?:\.[A-Za-z0-9]*)?$)"
_RANDOM = re.compile(rf"-[0-9a-f]{{8}}(?:-[0-9a-f]{{4}}){{3}}-[0-9a-f]{{12}}{_EXTENSION}")
_NUMBER = re.compile(rf"-[1-9]\d?{_EXTENSION}")
_MANIFESTS = (".toml", ".mod", ".csproj", "package.json", "tsconfig.json", "pom.xml")
_FILES_READ, _BYTES_READ = 20, 200_000


def own_names(files: Sequence[Member]) -> list[str]:
    """One student's files, as they had named them."""
    names = [_RANDOM.sub("", file.name) for file in files]
    bare = [
        name if name != file.name else _NUMBER.sub("", name)
        for name, file in zip(names, files, strict=True)
    ]
    if bare == names:
        return names
    sources = [file for file, name in zip(files, bare, strict=True) if _is_code(name)]
    code = "\n".join(read_text(file, _BYTES_READ) for file in sources[:_FILES_READ])
    # Files that are handed in again together get the same number.
    numbers = {found[0] for file in sources if (found := _NUMBER.search(file.name))}
    uses = Counter(bare)

    def is_canvass(name: str, without: str) -> bool:
        if uses[without] > 1 or PurePosixPath(name).stem in code:
            return False
        number = _NUMBER.search(name)
        return _is_code(without) or without in code or bool(number and number[0] in numbers)

    return [new if is_canvass(old, new) else old for old, new in zip(names, bare, strict=True)]


def _is_code(name: str) -> bool:
    return is_code(PurePosixPath(name.lower().removesuffix(".txt"))) or name.endswith(_MANIFESTS)
