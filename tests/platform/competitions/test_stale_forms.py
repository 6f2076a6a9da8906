"""A page that was opened before a change does not undo it."""

import pytest

from snowpit.bots.models import Submission
from snowpit.ladders.models import Ladder
from snowpit.ladders.services import close_ladder, open_season, reopen_ladder
from snowpit.tournaments import organising
from tests.platform.competitions.classroom import admitted, set_milestone
from tests.platform.forms import filled
from tests.platform.playing import FIRST_MOVE
from tests.platform.tournaments.events import announced

SETTINGS, TURN = "/ladders/duel/settings/", "/ladders/duel/seasons/turn/"


@pytest.fixture(autouse=True)
def _as_the_teacher(client, competition, teacher):
    client.force_login(teacher)


def state_of(ladder):
    ladder.refresh_from_db()
    return ladder.is_open, ladder.season.number


def test_old_ladder_settings_do_not_reopen_it_and_keep_what_was_typed(client, ladder):
    old = client.get(SETTINGS)
    close_ladder(ladder)
    refused = client.post(SETTINGS, filled(old, title="Renamed"))
    assert "“Open” changed after you opened this page" in refused.text
    assert (state_of(ladder), ladder.title) == ((False, 1), "Duel")
    assert client.post(SETTINGS, filled(refused)).status_code == 302
    assert (state_of(ladder), ladder.title) == ((False, 1), "Renamed")


def test_old_tournament_settings_do_not_hide_released_results(client, ladder):
    cup = announced(ladder, held_back=True, time_zone="Asia/Tokyo", description="One\nTwo")
    path = f"/tournaments/{cup.pk}/settings/"
    old = client.get(path)
    organising.release(cup)
    refused = client.post(path, filled(old, title="Renamed"))
    assert "because “Hold the results back” changed" in refused.text
    client.post(path, filled(refused))
    cup.refresh_from_db()
    assert (cup.held_back, cup.title) == (False, "Renamed")


@pytest.mark.parametrize("kind", ["competition", "milestone", "member"])
def test_two_organisers_changes_both_last(client, competition, ladder, ada, kind):
    milestone, member = set_milestone(ladder), competition.members.get(user=ada)
    row, address, theirs, mine = {
        "competition": (competition, "settings", "description", "title"),
        "milestone": (milestone, f"milestones/{milestone.pk}/settings", "target", "title"),
        "member": (member, f"members/{member.pk}", "student_id", "name"),
    }[kind]
    path = f"/competitions/class/{address}/"
    old = client.get(path)
    assert client.post(path, filled(client.get(path), **{theirs: "77"})).status_code == 302
    refused = client.post(path, filled(old, **{mine: "Mine"}))
    assert "Nothing was saved" in refused.text
    client.post(path, filled(refused, **{mine: "Mine"}))
    row.refresh_from_db()
    assert (str(getattr(row, theirs)), getattr(row, mine)) == ("77", "Mine")


def test_an_old_page_does_not_turn_a_later_season(client, api, ladder, teacher):
    closing = filled(client.get(TURN), close="")
    close_ladder(ladder)
    opening = filled(client.get(TURN), open="")
    reopen_ladder(ladder)
    assert "Season 1 is not in play" in client.post(TURN, closing, follow=True).text
    assert api(teacher).post("/api/v1/ladders/duel/close-season/?season=1").status_code == 400
    assert state_of(ladder) == (True, 2)
    client.post(TURN, filled(client.get(TURN), close=""))
    client.post(TURN, opening)
    assert state_of(ladder) == (False, 2)
    client.post(TURN, filled(client.get(TURN), open=""))
    assert state_of(ladder) == (True, 3)


def test_an_old_page_does_not_start_a_second_new_season(client, ladder):
    old = client.get(SETTINGS)
    open_season(ladder)
    assert "“Season” changed" in client.post(SETTINGS, filled(old, new_season="on")).text
    assert state_of(ladder) == (True, 2)


@pytest.mark.parametrize("close", [close_ladder, lambda _: Ladder.objects.update(is_open=False)])
def test_opening_with_a_new_season_makes_one(client, ladder, close):
    close(ladder)
    client.post(SETTINGS, filled(client.get(SETTINGS), is_open="on", new_season="on"))
    assert state_of(ladder) == (True, 2)


def test_unticking_open_warns_of_a_running_milestone_first(client, ladder):
    set_milestone(ladder)
    warned = client.post(SETTINGS, filled(client.get(SETTINGS), is_open=None))
    assert "The milestone First is still open" in warned.text
    assert state_of(ladder) == (True, 1)
    client.post(SETTINGS, filled(warned, warned=""))
    assert state_of(ladder) == (False, 1)


def test_a_script_that_sends_no_hidden_fields_is_taken_at_its_word(client, ladder):
    set_milestone(ladder)
    client.post(SETTINGS, filled(client.get(SETTINGS), is_open=None, seen=None, form_key=None))
    assert state_of(ladder) == (False, 1)


def test_an_old_retire_button_does_not_retire_a_newer_version(client, ladder, teacher):
    bot = admitted(teacher, ladder).bot
    newer = admitted(teacher, ladder, source=FIRST_MOVE)
    for version, status in ((1, "active"), (2, "retired")):
        client.post(f"/bots/{bot.pk}/retire/", {"version": version})
        assert Submission.objects.get(pk=newer.pk).status == status
