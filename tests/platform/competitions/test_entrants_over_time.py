"""Who plays in a competition's tournament, when its members change."""

import pytest

from snowpit.accounts.services import create_user
from snowpit.bots.versions import retire
from snowpit.organising.removal import remove_member
from snowpit.profile.deletion import delete_account
from snowpit.ratings.models import Rating
from snowpit.teams.services import accept, create_team, invite, leave
from snowpit.tournaments import entering, organising
from snowpit.tournaments.sizing import forecast
from tests.platform.competitions.classroom import admitted, as_team
from tests.platform.tournaments.events import announced, in_days, play_on

pytestmark = pytest.mark.slow


@pytest.fixture
def cleo(competition):
    return competition.members.create(user=create_user("cleo", None)).user


def entered(ladder, *players, **settings):
    cup = announced(ladder, **settings)
    for player in players:
        admitted(player, ladder)
        entering.enter(cup, player.owner)
    return cup


def statuses(cup):
    return dict(cup.entrants.values_list("owner__name", "status"))


@pytest.mark.parametrize("started", [False, True])
@pytest.mark.parametrize("how", ["removed", "deleted"])
def test_someone_who_has_gone_cannot_win(competition, ladder, ada, bob, cleo, worker, started, how):
    cup = entered(ladder, ada, bob, cleo)
    if started:
        organising.start(cup)
    if how == "removed":
        assert "ada has left Cup" in remove_member(competition.members.get(user=ada))
    else:
        delete_account(ada)
    if not started:
        organising.start(cup)
    assert len(play_on(worker, cup).places) == 2
    assert cup.entrants.get(owner=ada.owner_id).status == ("withdrawn" if started else "left-out")


def test_a_team_plays_while_anyone_who_was_in_it_at_the_deadline_is_a_member(
    competition, ladder, ada, bob, cleo
):
    team = create_team(ada, "Flurry")
    accept(invite(team, "bob"))
    cup = entered(ladder, as_team(team), cleo)
    organising.start(cup)
    leave(team, bob)
    remove_member(competition.members.get(user=ada))
    assert statuses(cup)["Flurry"] == "entered"
    remove_member(competition.members.get(user=bob))
    assert statuses(cup)["Flurry"] == "withdrawn"


def test_teams_that_change_after_entering_give_nobody_two_seats_and_no_seat_to_nobody(
    competition, ladder, ada, bob, cleo, teacher
):
    team, empty = create_team(ada, "Flurry"), create_team(cleo, "Ghosts")
    cup = entered(ladder, bob, as_team(team), as_team(empty), teacher)
    retire(bob.owner.bots.get())
    accept(invite(team, "bob"))
    leave(empty, cleo)
    organising.start(cup)
    playing = [name for name, status in statuses(cup).items() if status == "entered"]
    assert sorted(playing) == ["Flurry", "teacher"]


@pytest.mark.parametrize("pins", [False, True])
def test_the_standings_enter_an_organiser_only_who_asks(
    competition, ladder, ada, bob, teacher, pins
):
    for user in (teacher, ada, bob):
        admitted(user, ladder)
    for value, user in enumerate((bob, ada, teacher), 2000):
        Rating.objects.filter(owner=user.owner).update(value=value)
    cup = announced(ladder, entry="standings", top=2)
    if pins:
        entering.enter(cup, teacher.owner)
    assert forecast(cup).plan.entrants == 2
    organising.start(cup)
    assert set(statuses(cup)) == {"ada", "teacher" if pins else "bob"}


def test_an_upload_after_the_deadline_takes_nobodys_place(competition, ladder, ada, bob, cleo):
    for user in (ada, bob):
        admitted(user, ladder)
    cup = announced(ladder, entry="standings", top=2)
    organising.change(cup, {"deadline": in_days(0)})
    admitted(cleo, ladder)
    Rating.objects.filter(owner=cleo.owner).update(value=3000)
    organising.start(cup)
    assert statuses(cup) == {"ada": "entered", "bob": "entered"}
