"""Turns whatever an author hands in into a clean folder with a known entry point.

    source = take_in(Path("My Bot.zip"), into=Path("bot"))

`formats` tells what an upload is from its bytes. `archives` lists its files, which a `manifest`
holds to the limits before any is unpacked. `names` and `source_code` undo what editors and
archivers do to them, and `entry_point` finds the one to run. Nothing here runs any of the bot's
code.
"""

from arena.intake.bot_toml import read_parameters, stored_values
from arena.intake.manifest import IntakeLimits
from arena.intake.packing import digest, is_as_packed, pack, unpack
from arena.intake.upload import gather, take_in, unpack_upload

__all__ = [
    "IntakeLimits",
    "digest",
    "gather",
    "is_as_packed",
    "pack",
    "read_parameters",
    "stored_values",
    "take_in",
    "unpack",
    "unpack_upload",
]
