"""An export's files, put together student by student."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from zipfile import is_zipfile

from arena.games.wording import counted
from arena.hand_ins.canvas_names import own_names
from arena.hand_ins.sites import SITES, Claim, Person, is_a_students_folder
from arena.intake import IntakeLimits, archives
from arena.intake.manifest import Member, manifest_of, write_out
from arena.intake.names import is_litter, language_by_suffix, respelt
from arena.source import Rejected

_ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tbz", ".tar.xz", ".txz")
_PAPERWORK = (".csv", ".xlsx", ".html", ".md", ".pdf", ".txt", ".yml")
_MOST_WRAPPERS = 32
_WHOLE_CLASS = IntakeLimits(files=50_000)
_FILES_SHOWN = 8


@dataclass(frozen=True)
class HandIn:
    name: str
    """No other in the export has it."""
    people: tuple[Person, ...]
    files: list[Member]
    remark: str = ""
    problem: str = ""

    def file_names(self) -> str:
        names = [file.name[:100] for file in self.files]
        more = f" and {len(names) - _FILES_SHOWN:,} more" * (len(names) > _FILES_SHOWN)
        return _printable(", ".join(names[:_FILES_SHOWN]) + more) or "no file"


@dataclass(frozen=True)
class Export:
    site: str
    """Empty for a folder that was put together by hand."""
    hand_ins: list[HandIn]


def is_course_export(path: Path) -> bool:
    """Whether most of its files are named as some course site names them."""
    if not path.is_dir() and not is_zipfile(path):
        return False
    try:
        with _files(path) as files:
            return bool(_claimed(files)[0])
    except Rejected:
        return False


@contextmanager
def opened(path: Path) -> Iterator[Export]:
    """A file or folder that no site has named is one student's. Raises Rejected."""
    with _files(path) as files:
        try:
            site, claims = _claimed(files)
            claimed = {claim.file.name for claim in claims}
            claims += filter(None, (_by_hand(file) for file in files if file.name not in claimed))
            by_student = defaultdict(list)
            for claim in claims:
                by_student[claim.key].append(claim)
            hand_ins = [_hand_in(own, site) for own in by_student.values() if own[0].people]
        except archives.DAMAGE:
            raise Rejected("The zip is cut short or damaged. Download it again.") from None
        keys = [key for key, own in by_student.items() if own[0].people]
        namesakes = Counter(each.name for each in hand_ins)
        apart = [
            replace(each, name=f"{each.name} ({_printable(key.partition(' ')[0])})")
            if namesakes[each.name] > 1
            else each
            for each, key in zip(hand_ins, keys, strict=True)
        ]
        yield Export(site, sorted(apart, key=lambda each: each.name))


def unpack(hand_in: HandIn, folder: Path, limits: IntakeLimits | None = None) -> Path:
    """The file or folder to take in as the student's upload. Raises Rejected."""
    if hand_in.problem:
        raise Rejected(hand_in.problem)
    try:
        paths = write_out(manifest_of(hand_in.files, limits or IntakeLimits()), folder)
    except (*archives.DAMAGE, PermissionError):
        raise Rejected("Its files are damaged, or cannot be read.") from None
    folder.mkdir(parents=True, exist_ok=True)
    packed_up = [path for path in paths if path.name.lower().endswith(_ARCHIVES)]
    if len(paths) == 1:
        return folder / paths[0]
    if len(packed_up) == 1 and not any(map(language_by_suffix, paths)):
        return folder / packed_up[0]  # with a report beside it
    return folder


@contextmanager
def _files(export: Path) -> Iterator[list[Member]]:
    with ExitStack() as stack:
        try:
            if export.is_dir():
                files = _listed(archives.in_folder(export))
            else:
                packed = stack.enter_context(export.open("rb"))
                files = _listed(archives.in_zip(packed, _WHOLE_CLASS))
        except archives.DAMAGE:
            raise Rejected(f"{export.name} is not a folder or a whole zip.") from None
        yield files


def _listed(members: Iterator[Member]) -> list[Member]:
    files = []
    for count, member in enumerate(members):
        if count > _WHOLE_CLASS.entries:
            raise Rejected(f"A class's folder may hold {_WHOLE_CLASS.entries:,} files at most.")
        name = member.name.replace("\\", "/")
        if member.kind != "folder" and not is_litter(PurePosixPath(name)):
            files.append(replace(member, name=name))
    # People pack the folder as often as its contents.
    for _ in range(_MOST_WRAPPERS):
        tops = {file.name.partition("/")[0] for file in files}
        if len(tops) != 1 or any("/" not in f.name or is_a_students_folder(f.name) for f in files):
            break
        files = [replace(file, name=file.name.partition("/")[2]) for file in files]
    return files


def _claimed(files: Sequence[Member]) -> tuple[str, list[Claim]]:
    plain = [file for file in files if file.kind == "file"]
    for site, claims_of in SITES.items():
        claims = list(claims_of(plain))
        claimed = {claim.file.name for claim in claims}
        if len(claims) > sum(file.name not in claimed and bool(_by_hand(file)) for file in files):
            return site, claims
    return "", []


def _by_hand(file: Member) -> Claim | None:
    top, _, inside = file.name.partition("/")
    if inside:
        return Claim(file, top, (Person(top, login=top),), inside)
    meant = respelt(PurePosixPath(top))
    if meant.suffix.lower() in _PAPERWORK or top.startswith("."):
        return None
    name = meant.with_suffix("").name.removesuffix(".tar")
    return Claim(file, top, (Person(name, login=name),), top)


def _hand_in(claims: list[Claim], site: str) -> HandIn:
    name = _printable(" & ".join(person.name for person in claims[0].people))[:200]
    attempts = defaultdict(list)
    for claim in claims:
        if claim.own_name:
            attempts[claim.attempt].append(claim)
    if not attempts:
        return HandIn(name, claims[0].people, [], problem="No file was handed in.")
    # A report that is sent after the bot does not replace it.
    with_bots = [own for own in attempts.values() if any(map(_may_be_a_bot, own))]
    choices = with_bots or list(attempts.values())
    if len(choices) > 1 and not all(own[0].when for own in choices):
        problem = "The dates of its attempts cannot be read. Delete all but the latest."
        return HandIn(name, claims[0].people, [], problem=problem)
    latest = max(choices, key=lambda own: str(own[0].when))
    files = [replace(claim.file, name=claim.own_name) for claim in latest]
    if site == "Canvas":
        files = [replace(file, name=own) for file, own in zip(files, own_names(files), strict=True)]
    remarks = [
        "late" * latest[0].is_late,
        _printable(latest[0].attempt),
        f"{counted(len(attempts) - 1, 'other attempt')} left out" * (len(attempts) > 1),
    ]
    return HandIn(name, claims[0].people, files, "; ".join(filter(None, remarks)))


def _may_be_a_bot(claim: Claim) -> bool:
    path = respelt(PurePosixPath(claim.own_name))
    return bool(language_by_suffix(path)) or path.name.lower().endswith(_ARCHIVES)


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() else "?" for each in text)
