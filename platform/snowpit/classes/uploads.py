"""Which uploads are a student's: their own, and a team's according to when they were in it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from django.db.models import QuerySet

from snowpit.bots.models import Submission
from snowpit.competitions.models import Membership
from snowpit.teams.models import Spell


class StudentUploads:
    """Read at once for a whole class."""

    def __init__(self, uploads: QuerySet[Submission], members: Sequence[Membership]) -> None:
        self._spells = _spells(members)
        self.owners = {spell.team_id for spells in self._spells.values() for spell in spells}
        self._uploads: dict[tuple[int, int], list[Submission]] = defaultdict(list)
        self._barred = set()
        for upload in uploads.filter(bot__owner__in=self.owners).select_related("bot"):
            self._uploads[upload.bot.ladder_id, upload.bot.owner_id].append(upload)
            if upload.bot.disqualified:
                self._barred.add(_files(upload))

    def of(
        self, member: Membership, ladder_id: int, since: datetime, until: datetime
    ) -> list[Submission]:
        """Those made by `until`, the newest first.

        A team's count if the student was in it at any time from `since` to `until`, but for those
        that were made after they had left.
        """
        found = {
            upload
            for spell in self._spells[member.pk]
            if spell.overlaps(since, until)
            for upload in self._uploads[ladder_id, spell.team_id]
            if upload.created_at <= min(until, spell.left_at or until)
        }
        return sorted(found, key=lambda upload: -upload.pk)

    def may_count(self, upload: Submission) -> bool:
        """Whether it is among those that were read, whenever it was made."""
        return upload in self._uploads[upload.bot.ladder_id, upload.bot.owner_id]

    def is_disqualified(self, upload: Submission) -> bool:
        """The same files under another of the owner's names are, too."""
        return _files(upload) in self._barred


def _files(upload: Submission) -> tuple[int, int, str]:
    return upload.bot.ladder_id, upload.bot.owner_id, upload.digest


def _spells(members: Sequence[Membership]) -> dict[int, list[Spell]]:
    """By member. A person counts as a team of one, for as long as their account lasts."""
    spells: dict[int, list[Spell]] = defaultdict(list)
    member_of: dict[int, int] = {}
    for member in members:
        present = member.user.owner_id if member.user else None
        for person, left_at in (present, None), (member.former_owner_id, member.account_deleted_at):
            if person:
                member_of[person] = member.pk
                spells[member.pk].append(Spell(team_id=person, left_at=left_at))
    for spell in Spell.objects.filter(person__in=member_of):
        spells[member_of[spell.person_id]].append(spell)
    return spells
