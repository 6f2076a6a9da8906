"""A competition is driven through random changes, and held to `model` whenever it comes to rest."""

from collections import Counter
from contextlib import suppress
from random import Random
from types import SimpleNamespace

import pytest
from django.utils import timezone

from arena import seeds
from snowpit.accounts.models import Owner, User
from snowpit.accounts.services import create_user
from snowpit.bots.models import Bot
from snowpit.bots.versions import retire
from snowpit.classes import milestones
from snowpit.classes.models import Milestone
from snowpit.classes.progress import class_progress
from snowpit.classes.runner import MilestoneRunner
from snowpit.competitions.services import join
from snowpit.errors import Refused
from snowpit.ladders.services import close_ladder, reopen_ladder
from snowpit.matches.models import Match
from snowpit.matches.rulings import disqualify
from snowpit.organising.removal import remove_member
from snowpit.organising.voiding import void
from snowpit.profile.deletion import delete_account
from snowpit.profile.erasing import finish_erasing
from snowpit.teams import services as teams
from snowpit.tournaments import entering, organising
from snowpit.tournaments.models import Tournament
from snowpit.tournaments.runner import TournamentRunner
from tests.matrix import in_matrix_but
from tests.platform.competitions import model
from tests.platform.competitions.classroom import (
    admitted,
    as_team,
    make_private,
    reach_deadline,
    set_milestone,
)
from tests.platform.tournaments.conftest import QUICK
from tests.platform.tournaments.events import announced, in_days

STUDENTS = ["ada", "bob", "cleo", "dag", "eve", "finn"]
CRASHES = "raise SystemExit(1)"
STEPS = {
    "upload": 12,
    "retire": 3,
    "join_a_team": 8,
    "leave_a_team": 4,
    "remove_or_readmit": 2,
    "delete": 1,
    "next_deadline": 3,
    "extend": 7,
    "disqualify": 2,
    "void": 2,
    "turn_season": 1,
    "enter": 3,
    "start": 3,
    "disqualify_an_entrant": 1,
    "rest": 4,
}


class NothingToDo(Exception):
    pass


class Drive:
    """Each step acts on the site and then, unless that was refused, on the model."""

    def __init__(self, seed, ladder, teacher, worker, client):
        self.rng, self.ladder, self.teacher = Random(seed), ladder, teacher
        self.worker, self.client, self.seen = worker, client, Counter()
        users = [create_user(name, None) for name in STUDENTS]
        self.owners = {user.username: user.owner for user in (*users, teacher)}
        self.competition = make_private(ladder, teacher, *users)
        self.model = model.Model(STUDENTS, "teacher")
        self.reference = self._upload("teacher", passes=False)
        for name in STUDENTS[:4]:
            self._upload(name, passes=True)
        self._set_milestone()
        self._announce()
        client.force_login(teacher)

    def run(self, steps):
        for step in self.rng.choices(list(STEPS), list(STEPS.values()), k=steps):
            print(step)
            self.ladder.refresh_from_db()
            with suppress(Refused, NothingToDo):
                getattr(self, step)()
            self.model.take_note()
        self.rest()

    def pick(self, among):
        if not (among := sorted(among)):
            raise NothingToDo
        return self.rng.choice(among)

    def owner_in_the_class(self):
        people = self.model.members - {"teacher"}
        return self.pick(owner for owner in self.owners if self.model.people_in(owner) & people)

    def member(self, name):
        return next(each for each in self.competition.members.all() if each.username == name)

    # Bots

    def upload(self):
        if not self.ladder.is_open and self.rng.random() < 0.5:
            reopen_ladder(self.ladder)
        self._upload(self.owner_in_the_class(), passes=self.rng.random() < 0.7)

    def _upload(self, owner, passes):
        source = f"{QUICK if passes else CRASHES}\n# {len(self.model.uploads)}"
        made = admitted(as_team(self.owners[owner]), self.ladder, self.pick("ab"), source)
        self.model.uploads.append(model.Upload(made.pk, owner, made.bot_id, passes))
        return made

    def retire(self):
        for bot in self.owners[self.owner_in_the_class()].bots.all():
            retire(bot)

    def disqualify(self):
        bot = self.pick({upload.bot for upload in self.model.uploads[1:]})
        disqualify(Bot.objects.get(pk=bot), self.teacher, "Copied")
        self.model.disqualified.add(bot)

    def turn_season(self):
        (close_ladder if self.ladder.is_open else reopen_ladder)(self.ladder)

    # People

    def join_a_team(self):
        person = self.pick(self.model.accounts - {"teacher"})
        user, new = User.objects.get(username=person), f"Team {len(self.owners)}"
        for bot in user.owner.bots.all():
            retire(bot)
        team = self.pick([new, *(team for team, people in self.model.teams.items() if people)])
        if team == new:
            self.owners[team] = teams.create_team(user, team)
        else:
            teams.accept(teams.invite(self.owners[team], person))
        self.model.teams.setdefault(team, set()).add(person)

    def leave_a_team(self):
        team, person = self.pick((t, p) for t, people in self.model.teams.items() for p in people)
        teams.leave(self.owners[team], User.objects.get(username=person))
        self.model.leave(team, person)

    def remove_or_readmit(self):
        if (person := self.pick(self.model.accounts - {"teacher"})) in self.model.rows:
            remove_member(self.member(person))
            self.model.remove(person)
        else:
            join(User.objects.get(username=person), self.competition.code)
            self.model.rows.add(person)

    def delete(self):
        person = self.pick(self.model.accounts - {"teacher"})
        delete_account(User.objects.get(username=person))
        self.model.delete(person)
        self.rest()

    # Milestones

    def _set_milestone(self):
        self.coming = set_milestone(self.ladder, self.reference, target=100, games=2)
        self.model.milestones[self.coming.pk] = model.Milestone()

    def next_deadline(self):
        reach_deadline(self.coming)
        self.model.reach_deadline(self.model.milestones[self.coming.pk])
        self._set_milestone()

    def extend(self):
        pk, person = (
            self.pick(self.model.milestones.keys() - {self.coming.pk}),
            self.pick(self.model.rows),
        )
        milestone, modelled = Milestone.objects.get(pk=pk), self.model.milestones[pk]
        until = self.rng.choice([timezone.now(), timezone.now(), in_days(1), None])
        if until:
            milestones.extend(milestone, self.member(person), until)
            self.model.extend(modelled, person, has_ended=until < timezone.now())
        else:
            milestones.withdraw_extension(milestone, self.member(person))
            self.model.withdraw_extension(modelled, person)

    # Tournaments

    def _announce(self):
        entry = self.pick(["sign-up", "standings"])
        self.cup = announced(self.ladder, format="knockout", entry=entry)
        self.model.tournaments[self.cup.pk] = model.Tournament()

    def enter(self):
        modelled = self.model.tournaments[self.cup.pk]
        for _ in range(6 if self.cup.entry == "sign-up" else 0):
            with suppress(Refused):
                owner = self.owner_in_the_class()
                entering.enter(self.cup, self.owners[owner])
                modelled.entered += {owner} - {*modelled.entered}

    def start(self):
        modelled, names = self.model.tournaments[self.cup.pk], self.names()
        if self.cup.entry == "sign-up":
            order = [names[each.owner_id] for each in self.cup.entrants.order_by("pk")]
            owners = [owner for owner in order if owner in modelled.entered]
        else:
            listed = self.ladder.season.entries.filter(listed=True).order_by("-rating__value", "pk")
            owners = dict.fromkeys(names.get(entry.rating.owner_id) for entry in listed)
            owners = [o for o in owners if o != "teacher" and self.model.version_of(o)]
        players = self.model.field_from(modelled, owners)
        if len(players) < 2:
            with pytest.raises(Refused, match="needs two entrants"):
                organising.start(self.cup)
            self.cup.refresh_from_db()
            return
        organising.start(self.cup)
        modelled.players = players
        modelled.at_deadline = {owner: set(self.model.people_in(owner)) for owner in players}
        self._announce()

    def disqualify_an_entrant(self):
        self.rest()
        cups = self.model.tournaments
        pk, owner = self.pick(
            (pk, owner) for pk, cup in cups.items() for owner in cup.players or ()
        )
        entrant = Tournament.objects.get(pk=pk).entrants.get(owner=self.owners[owner])
        entering.disqualify(entrant, self.teacher, "Copied")
        cups[pk].gone.add(owner)

    def void(self):
        self.rest()
        played = Match.objects.filter(status="finished")
        match = Match.objects.get(pk=self.pick(played.values_list("pk", flat=True)))
        table = getattr(match, "table", None)
        void(match, self.teacher, "A power cut")
        if table and not table.struck:
            self.model.tournaments[table.tournament_id].is_over = False
            self.model.take_out_the_absent()
        self.rest()

    # Coming to rest, and checking

    def rest(self):
        while True:
            MilestoneRunner.advance_all()
            TournamentRunner.advance_all()
            if not self.worker.play_one():
                break
            self.worker.play_waiting_matches()
        finish_erasing()
        self.model.make_marks()
        self.model.play_tournaments()
        assert not Match.objects.filter(failures__gt=0).exists()
        assert not self.ladder.flags.exists()
        assert not Owner.objects.filter(is_being_erased=True).exists()
        for pk, modelled in self.model.milestones.items():
            self.check_marks(Milestone.objects.get(pk=pk), modelled)
        for pk, modelled in self.model.tournaments.items():
            if modelled.players:
                self.check_tournament(Tournament.objects.get(pk=pk), modelled)

    def names(self):
        return {owner.pk: name for name, owner in self.owners.items()}

    def check_marks(self, milestone, modelled):
        found = {
            each.member.username: (each.state, each.mark and each.submission and each.submission.pk)
            for each in class_progress(milestone)
        }
        assert found == {person: self.model.result(modelled, person) for person in self.model.rows}
        self.seen.update(state.value for state, _ in found.values())

    def check_tournament(self, cup, modelled):
        entrants = {each.number: each for each in cup.entrants.exclude(number=None)}
        names = {number: self.names()[each.owner_id] for number, each in entrants.items()}
        assert {names[number]: each.submission_id for number, each in entrants.items()} == {
            owner: upload.id for owner, upload in modelled.players.items()
        }
        assert cup.status == "finished"
        assert {names[each.entrant] for each in cup.places} == set(modelled.players) - modelled.gone

        standings = self.client.get(f"/tournaments/{cup.pk}/").context["standings"]
        rounds = [[s for table in each.tables for s in table.seats] for each in standings.rounds()]
        ticked = [{seat.name.text for seat in seats if seat.state == "through"} for seats in rounds]
        seated = [{s.name.text for s in seats if s.state in ("", "through")} for seats in rounds]
        assert ticked[:-1] == seated[1:]
        if ticked[-1]:
            assert ticked[-1] == set(standings.winners)
        self.seen["bracket"] += 1


@pytest.mark.slow
@pytest.mark.parametrize("seed", in_matrix_but(range(4), 0))
def test_marks_entrants_and_brackets_follow_the_model(
    seed, ladder, teacher, worker, client, monkeypatch
):
    deals = Random(seed)
    monkeypatch.setattr(
        seeds, "secrets", SimpleNamespace(token_hex=lambda n: deals.randbytes(n).hex())
    )
    drive = Drive(seed, ladder, teacher, worker, client)
    drive.run(steps=100)
    assert drive.seen.keys() >= {"open", "passed", "bracket"}
