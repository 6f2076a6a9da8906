"""The code that everyone on a ladder has been given, which is no sign of copying."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import Any, get_args

from django.core.files import File
from django.db import transaction

from arena import intake, parts
from arena.intake.source_code import is_code
from arena.source import Rejected
from snowpit import starters
from snowpit.bots.cache import scratch_folder
from snowpit.bots.uploads import intake_limits
from snowpit.errors import Refused
from snowpit.ladders.models import Ladder
from snowpit.similarity.models import Handout
from snowpit.similarity.programs import BYTES_A_PROGRAM, code_in
from snowpit.source_tree import source_files

MOST_HANDOUTS = 20
_CODE_BLOCK = re.compile(r"(?ms)^```(python|cpp|js)\n(.*?)^```")
_SUFFIXES = {"python": ".py", "cpp": ".cpp", "js": ".js"}


def given_on(ladder: Ladder) -> Iterator[tuple[str, str]]:
    for language in get_args(starters.Language):
        files = starters.starter(ladder.game_rules, language).items()
        yield from ((name, text) for name, text in files if is_code(PurePosixPath(name)))
    for name, file in source_files().items():
        if name.endswith(".md"):
            blocks = _CODE_BLOCK.findall(file.read_text("utf-8-sig"))
            yield from ((f"manual{_SUFFIXES[language]}", code) for language, code in blocks)
        elif name.startswith(("examples/", "arena/bot.py")) and is_code(PurePosixPath(name)):
            yield name, file.read_text("utf-8-sig")
    if rules := parts.path_by_id(ladder.game, "rules.py"):
        yield rules.name, rules.read_text("utf-8-sig")
    for handout in ladder.handouts.all():
        yield from handout.files.items()


def hand_out(ladder: Ladder, upload: "File[Any]") -> Handout:
    """A source file or an archive. It need not be a whole bot."""
    name = "".join(filter(str.isprintable, Path(upload.name or "handout").name))[-255:]
    with scratch_folder() as scratch:
        with (scratch / "upload").open("wb") as received:
            received.writelines(upload.chunks())
        try:
            intake.unpack_upload(scratch / "upload", name, scratch / "files", intake_limits())
        except Rejected as reason:
            raise Refused(str(reason)) from None
        intake.pack(scratch / "files", packed := BytesIO())
    files, is_whole = code_in(packed.getvalue())
    if not files or not is_whole:
        raise Refused(f"Give source code, and {BYTES_A_PROGRAM // 1000} KB of it at most.")
    with transaction.atomic():
        ladder.lock()
        if ladder.handouts.count() >= MOST_HANDOUTS:
            raise Refused(f"A ladder may have {MOST_HANDOUTS} handouts. Put some in one zip.")
        return ladder.handouts.create(name=name, files=files)
