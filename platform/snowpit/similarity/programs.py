"""Which programs on a ladder are compared, and their source."""

from collections import Counter, defaultdict
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from arena import house, parts
from arena.intake.names import SETTINGS
from arena.intake.source_code import is_code
from arena.similarity import Program
from arena.text import decode_text
from snowpit import store
from snowpit.accounts.models import Owner
from snowpit.bots.models import HOUSE_LANGUAGE, Submission
from snowpit.classes.models import Series
from snowpit.ladders.models import Ladder

VERSIONS_AN_OWNER = 3
MOST_PROGRAMS = 3000
BYTES_A_PROGRAM = 400_000
_PACKAGES = {"node_modules", "vendor"}
_HOUSE = Path(house.__file__).parent


def compared_on(ladder: Ladder) -> list[int]:
    """Each bot's latest version and the one that plays, and every version that has been marked."""
    own = Submission.objects.filter(bot__ladder=ladder).order_by("-pk")
    rows = own.exclude(archive="").values_list("pk", "bot", "bot__owner", "status")
    chosen, bots, of_owner = set(), set(), Counter[int]()
    for pk, bot, owner, status in rows.iterator():
        is_current = bot not in bots or status == Submission.Status.ACTIVE
        bots.add(bot)
        if is_current and of_owner[owner] < VERSIONS_AN_OWNER:
            of_owner[owner] += 1
            chosen.add(pk)
    marked = Series.objects.filter(milestone__ladder=ladder, final=True)
    chosen.update(marked.exclude(submission__archive="").values_list("submission", flat=True))
    names = (house.GREEDY, house.SEARCH, house.MASTER)
    houses = own.filter(language=HOUSE_LANGUAGE, bot__name__in=names).order_by("pk")
    return [*dict(houses.values_list("bot", "pk")).values(), *sorted(chosen)[-MOST_PROGRAMS:]]


def programs(ids: list[int]) -> list[Program]:
    uploads = Submission.objects.filter(pk__in=ids).select_related("bot__ladder").order_by("pk")
    people = defaultdict(list)
    belonging = Owner.members.through.objects.filter(owner__in=uploads.values("bot__owner"))
    for owner, user in belonging.values_list("owner", "user"):
        people[owner].append(user)
    found = []
    for upload in uploads:
        files, is_whole = source_of(upload)
        # The house, and an account that has gone, have no people.
        authors = people[upload.bot.owner_id] or [-upload.bot.owner_id]
        found.append(Program(upload.pk, files, authors, is_cut_short=not is_whole))
    return found


def source_of(upload: Submission) -> tuple[dict[str, str], bool]:
    """Its code by path, and whether that is all of it."""
    if upload.is_house:
        return _of_the_house(upload), True
    try:
        packed = store.get(upload.source_file) if upload.archive else b""
    except FileNotFoundError:
        packed = b""
    return code_in(packed, upload.entry) if packed else ({}, False)


def code_in(packed: bytes, entry: str = "") -> tuple[dict[str, str], bool]:
    files, room, is_whole = {}, BYTES_A_PROGRAM, True
    with ZipFile(BytesIO(packed)) as archive:
        # If it cannot all be read, tables of numbers are the least loss.
        for info in sorted(archive.infolist(), key=lambda it: (it.filename != entry, it.file_size)):
            path = PurePosixPath(info.filename)
            if info.filename == entry or (
                is_code(path) and path.name != SETTINGS and _PACKAGES.isdisjoint(path.parts)
            ):
                is_whole &= info.file_size <= room
                if room:
                    with archive.open(info) as file:
                        content = file.read(room)
                    room -= len(content)
                    files[info.filename] = _as_text(content)
    return files, is_whole


def _of_the_house(upload: Submission) -> dict[str, str]:
    game, name = upload.bot.ladder.game, upload.bot.name
    if name == house.GREEDY:
        files = [parts.path_by_id(game, "greedy.py")]
    elif name == house.SEARCH:
        files = [_HOUSE / "search.py"]
    else:
        folders = filter(None, (parts.path_by_id(game, "master"), _HOUSE / "native"))
        files = [file for folder in folders for file in sorted(folder.glob("*.hpp"))]
    return {
        f"{file.parent.name}/{file.name}": _as_text(file.read_bytes())
        for file in files
        if file and file.name != "weights.hpp"
    }


def _as_text(content: bytes) -> str:
    return "\n".join(decode_text(content).replace("\0", "").splitlines()) + "\n"
