"""Takes a bot's files the way a site does: build, move, run."""

import shutil
import textwrap

from arena.languages import build, program
from arena.source import Source
from sandbox import Limits
from sandbox.output import run_to_end


def write(folder, language, files):
    """The first file is the entry point."""
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return Source(folder, language, next(iter(files)))


def start(box, folder, language, files, **limits):
    source = write(folder / "built", language, files)
    build(source, box)
    # Like unpacking, this keeps the modes but not the times.
    moved = shutil.copytree(source.folder, folder / "moved", copy_function=shutil.copy)
    shutil.rmtree(source.folder)
    limits = Limits(**limits)
    return box.start(program(Source(moved, language, source.entry), box, limits), limits)


def run(box, folder, language, files, **limits):
    return run_to_end(start(box, folder, language, files, **limits), seconds=60)
