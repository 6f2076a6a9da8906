"""The supervisor's code, as it is sent to each container, and the command that receives it."""

import io
import marshal
import zipfile
from functools import cache
from importlib.util import MAGIC_NUMBER
from pathlib import Path

from sandbox.docker.engine import ROOT

_PACKAGE = Path(__file__).resolve().parents[1]
_UNCHECKED_BYTECODE = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
_RECEIVER = f"""
import os, sys
with open("{ROOT}/supervisor.zip", "wb") as archive:
    while (wanted := int(sys.argv[1]) - archive.tell()) > 0:
        archive.write(os.read(0, wanted) or sys.exit())
sys.path.append(archive.name)
from sandbox.docker.supervisor import Path, main
main(Path("{ROOT}"))
"""


def command() -> list[str]:
    return ["python3", "-I", "-S", "-B", "-c", _RECEIVER, str(len(archive()))]


@cache
def archive() -> bytes:
    """The supervisor's code as a zip, with bytecode that the image's Python uses if it can."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as zipped:
        for pattern in ("*.py", "warden/*.py", "docker/*.py"):
            for path in _PACKAGE.glob(pattern):
                name, source = path.relative_to(_PACKAGE.parent).as_posix(), path.read_bytes()
                code = compile(source, name, "exec", optimize=0)
                zipped.writestr(name, source)
                zipped.writestr(f"{name}c", _UNCHECKED_BYTECODE + marshal.dumps(code))
    return buffer.getvalue()
