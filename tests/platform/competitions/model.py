"""The rules for marks and entrants, as plainly as they can be put. It has no clock and no database.

An owner is a name: a person's, or a team's.
"""

from collections import defaultdict
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Upload:
    id: int
    owner: str
    bot: int
    passes: bool


@dataclass
class Milestone:
    is_past: bool = False
    at_deadline: dict = field(default_factory=dict)
    """By person, the uploads that were theirs at that moment."""
    since_deadline: dict = field(default_factory=lambda: defaultdict(set))
    """And those that have been theirs at any moment since."""
    extended: dict = field(default_factory=dict)
    """By person, the uploads that count once their extension has ended, and None until then."""
    marks: dict = field(default_factory=dict)
    tested: set = field(default_factory=set)


@dataclass
class Tournament:
    entered: list = field(default_factory=list)
    players: dict | None = None
    """By owner, the upload that plays. None until the start."""
    at_deadline: dict = field(default_factory=dict)
    gone: set = field(default_factory=set)
    is_over: bool = False


class Model:
    def __init__(self, students, organiser):
        self.organiser = organiser
        self.accounts = {*students, organiser}
        self.rows = set(students)
        self.teams, self.last_member = {}, {}
        self.uploads, self.disqualified, self.erased = [], set(), set()
        self.milestones, self.tournaments = {}, {}

    @property
    def members(self):
        return self.rows & self.accounts | {self.organiser}

    def people_in(self, owner):
        return self.teams.get(owner, {owner}) & self.accounts

    def uploads_of(self, person):
        return {upload for upload in self.uploads if person in self.people_in(upload.owner)}

    def take_note(self):
        """After every change."""
        for milestone in self.milestones.values():
            for person in self.accounts if milestone.is_past else ():
                milestone.since_deadline[person] |= self.uploads_of(person)

    # Marks

    def reach_deadline(self, milestone):
        milestone.is_past = True
        milestone.at_deadline = {person: self.uploads_of(person) for person in self.accounts}

    def extend(self, milestone, person, has_ended):
        milestone.marks.pop(person, None)
        milestone.extended[person] = set(milestone.since_deadline[person]) if has_ended else None

    def withdraw_extension(self, milestone, person):
        if person in milestone.extended:
            del milestone.extended[person]
            milestone.marks.pop(person, None)

    def make_marks(self):
        for milestone in self.milestones.values():
            for person in self.rows - milestone.marks.keys() if milestone.is_past else ():
                usual = milestone.at_deadline.get(person, set())
                if (counting := milestone.extended.get(person, usual)) is not None:
                    milestone.marks[person] = self._last(counting, milestone)

    def _last(self, uploads, milestone):
        barred = {upload for upload in uploads if upload.bot in self.disqualified}
        kept = {u for u in uploads - barred if u.owner not in self.erased or u in milestone.tested}
        last = max(kept or barred, key=lambda upload: upload.id, default=None)
        milestone.tested.add(last)
        return last

    def result(self, milestone, person):
        if person not in milestone.marks:
            return "open", None
        if (upload := milestone.marks[person]) is None:
            return "no bot", None
        if upload.bot in self.disqualified:
            return "disqualified", upload.id
        return "passed" if upload.passes else "not passed", upload.id

    # Entrants

    def behind(self, tournament, owner):
        return (self.people_in(owner) | tournament.at_deadline.get(owner, set())) & self.members

    def version_of(self, owner):
        own = [u for u in self.uploads if u.owner == owner and u.bot not in self.disqualified]
        return own[-1] if own and owner not in self.erased else None

    def field_from(self, tournament, owners):
        """A larger team keeps its seat, and otherwise the earlier entry."""
        players, seated = {}, set()
        for owner in sorted(owners, key=lambda owner: -len(self.behind(tournament, owner))):
            if not self.behind(tournament, owner) <= seated and self.version_of(owner):
                players[owner] = self.version_of(owner)
            seated |= self.behind(tournament, owner)
        return players

    def take_out_the_absent(self):
        for cup in self.tournaments.values():
            if cup.players is None:
                cup.entered = [owner for owner in cup.entered if self.behind(cup, owner)]
            elif not cup.is_over:
                cup.gone |= {owner for owner in cup.players if not self.behind(cup, owner)}

    def play_tournaments(self):
        for cup in self.tournaments.values():
            if cup.players and not cup.is_over:
                cup.is_over = True
                for owner, upload in cup.players.items():
                    if upload.bot in self.disqualified or owner in self.erased:
                        cup.gone.add(owner)

    # People

    def leave(self, team, person):
        self.teams[team].remove(person)
        if not self.teams[team]:
            self.last_member[team] = person

    def remove(self, person):
        self.rows.remove(person)
        for milestone in self.milestones.values():
            milestone.marks.pop(person, None)
            milestone.extended.pop(person, None)
        self.take_out_the_absent()

    def delete(self, person):
        self.make_marks()  # a deadline that has passed is owed its test
        for team in [team for team, people in self.teams.items() if person in people]:
            self.leave(team, person)
        self.accounts.remove(person)
        self.erased |= {person, *(t for t, last in self.last_member.items() if last == person)}
        self.take_out_the_absent()
