"""Takes a project the way a site does: intake, storage, build, storage again, and one turn."""

import io
import json

from arena import languages
from arena.intake import pack, take_in, unpack
from arena.source import Rejected, Source
from sandbox import Limits
from sandbox.output import run_to_end
from tests import services
from tests.sandbox.programs import line
from tests.uploads import zipped

TURN = b'{"type":"turn","id":7,"legal":["pass","draw"]}\n'


def taken(files, folder):
    """A zip of the project's folder. `files` may be the path of an upload instead."""
    upload = files
    if isinstance(files, dict):
        upload = folder / "project.zip"
        upload.write_bytes(zipped({f"project/{name}": text for name, text in files.items()}))
    return take_in(upload, folder / "taken")


def _started(source, box):
    if not box.image:
        services.tools_for(source.language)
    languages.build(source, box)
    moved = Source(source.folder.with_name("moved"), source.language, source.entry)
    pack(source.folder, packed := io.BytesIO())
    unpack(packed, moved.folder)
    return box.start(languages.program(moved, box, Limits()), Limits())


def assert_plays(source, box):
    process = _started(source, box)
    try:
        process.send(TURN)
        assert json.loads(line(process)) == {"id": 7, "move": "pass"}
    finally:
        process.stop()


def rejection(files, folder, box):
    """Why intake or the build refuses it, or else what is said of its crash."""
    try:
        process = _started(source := taken(files, folder), box)
    except Rejected as reason:
        return str(reason)
    return languages.with_advice(f"It exited.\n{run_to_end(process, seconds=30).output}", source)
