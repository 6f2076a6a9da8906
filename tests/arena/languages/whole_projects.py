"""Takes a whole project the way a site does: intake, build, move, run."""

import shutil
from dataclasses import replace

import pytest

from arena.intake import digest, take_in
from arena.languages import build, program
from arena.source import Rejected
from sandbox import Limits
from sandbox.output import run_to_end
from tests import services
from tests.arena.languages import bots


def taken_in(folder, files):
    return take_in(bots.write(folder / "upload", "", files).folder, folder / "built")


def outcome(box, folder, files, **limits):
    """The entry point that was chosen, and what the bot printed."""
    source = taken_in(folder, files)
    if not box.image:
        services.tools_for(source.language)
    before = digest(source)
    build(source, box)
    assert digest(source) == before
    source = replace(source, folder=shutil.move(source.folder, folder / "moved"))
    limits = Limits(**limits)
    result = run_to_end(box.start(program(source, box, limits), limits), seconds=60)
    return source.entry, result.output.strip()


def refusal(box, folder, files):
    with pytest.raises(Rejected) as raised:
        outcome(box, folder, files)
    assert str(folder) not in str(raised.value)
    return str(raised.value)
