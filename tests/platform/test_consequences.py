"""Before an act that cannot be undone a page says what it will do, and afterwards what it did."""

import pytest
from axes.models import AccessAttempt

from snowpit import store
from snowpit.accounts.models import Owner
from snowpit.bots.models import Submission
from snowpit.bots.workspace import drop_erased_bots
from snowpit.comparisons.models import Comparison
from snowpit.comparisons.services import compare
from snowpit.ladders.services import close_ladder, reopen_ladder
from snowpit.matches.models import Match
from snowpit.operations.models import Flag
from snowpit.profile.deletion import delete_account
from snowpit.teams.services import accept, create_team, invite, leave
from snowpit.tournaments import organising
from tests.platform.competitions.classroom import (
    admitted,
    as_team,
    make_private,
    play_milestones,
    reach_deadline,
    set_milestone,
)
from tests.platform.playing import FIRST_MOVE, judged
from tests.platform.tournaments.events import announced, copy_of, play_on, started


@pytest.fixture
def act(client, staff):
    """`act(address)` gives the page that asks, and then the page that follows the act."""

    def ask_and_do(address, **form):
        client.force_login(staff)
        asked = client.get(address, follow=True).text
        return asked, client.post(address, {"reason": "why", **form}, follow=True).text

    return ask_and_do


def test_the_last_member_is_asked_even_if_their_page_is_stale(ladder, ada, bob, client):
    team = create_team(ada, "Flurry")
    accept(invite(team, "bob"))
    shared, address = admitted(as_team(team), ladder), f"/teams/{team.pk}/leave/"
    client.force_login(ada)
    assert "stay with the team" in client.get(address).text
    leave(team, bob)
    assert "nobody can join it or use its name" in client.post(address, follow=True).text
    assert team.members.get() == ada
    assert "its bots have retired" in client.post(address, {"last": ""}, follow=True).text
    assert Submission.objects.get(pk=shared.pk).status == "retired"


@pytest.mark.slow
def test_voiding_a_semi_final_tells_of_the_final(worker, ladder, ada, act, client, api):
    first = admitted(ada, ladder)
    field = [first, *(copy_of(first, f"rival{number}") for number in range(3))]
    cup = play_on(worker, started(field, format="knockout"))
    semi, final = cup.tables.filter(round=0).first(), cup.tables.get(round=1)
    for page in act(f"/matches/{semi.match_id}/void/"):
        assert "discards 1 match" in page
        assert "its winner may change" in page
    assert "Discarded" in client.get(f"/matches/{final.match_id}/").text
    assert api().get(f"/api/v1/matches/{final.match_id}/").json()["discarded"]


def test_a_cancelled_tournaments_match_cannot_be_voided(worker, ladder, ada, act, api, staff):
    first = admitted(ada, ladder)
    cup = started([first, copy_of(first, "rival"), copy_of(first, "another")])
    worker.play_one()
    organising.cancel(cup)
    match = Match.objects.get(status="finished")
    assert all("Cup was cancelled" in page for page in act(f"/matches/{match.pk}/void/"))
    assert api(staff).post(f"/api/v1/matches/{match.pk}/void/", {"reason": "x"}).status_code == 400


def test_voiding_a_milestones_match_tells_of_the_mark(worker, ladder, ada, staff, act):
    make_private(ladder, staff, ada)
    admitted(ada, ladder)
    reach_deadline(set_milestone(ladder))
    play_milestones(worker)
    for page in act(f"/matches/{Match.objects.get().pk}/void/"):
        assert "says “testing” for 1 student" in page
        assert "ratings" not in page


def test_closing_a_season_warns_of_what_is_still_open(ladder, ada, staff, act):
    make_private(ladder, staff, ada)
    reach_deadline(set_milestone(ladder, title="Over"))
    set_milestone(ladder, title="Homework")
    announced(ladder)
    asked, _ = act("/ladders/duel/seasons/turn/", close="")
    assert "The milestone Homework is still open" in asked
    assert "The tournament Cup still takes entries" in asked
    assert "milestone Over" not in asked


def test_a_closed_ladder_claims_no_effect_that_it_lacks(ladder, ada, bob, act, client):
    old, new = admitted(ada, ladder), admitted(ada, ladder, source=FIRST_MOVE)
    cheat = admitted(bob, ladder)
    close_ladder(ladder)
    for page in act(f"/bots/{cheat.bot_id}/disqualify/"):
        assert "its table and ratings stay as they are" in page

    def go_back_to(version):
        client.force_login(ada)
        return client.post(f"/submissions/{version.pk}/activate/", follow=True).text

    assert "will play only once it opens again" in go_back_to(old)
    reopen_ladder(ladder)
    assert "rated afresh" in go_back_to(new)


def test_deletion_erases_all_that_it_promises(
    ladder, ada, bob, client, django_capture_on_commit_callbacks
):
    ended, alone = create_team(ada, "Ada Lovelace"), create_team(ada, "Ada alone")
    uploads = [admitted(as_team(ended), ladder)]
    leave(ended, ada)
    uploads.append(admitted(as_team(alone), ladder, source=FIRST_MOVE))
    client.post("/accounts/login/", {"username": "ADA", "password": "wrong"})
    assert AccessAttempt.objects.exists()
    for other in (ada.owner_id, ada.owner_id * 11):
        Flag.raise_once(f"lopsided/1/{bob.owner_id}/{other}", ladder.pk, str(other))
    client.force_login(ada)
    assert client.get("/account/delete/").text.count("has no other member") == 2

    with django_capture_on_commit_callbacks(execute=True):
        delete_account(ada)
    assert not Owner.objects.filter(name__icontains="ada").exists()
    assert not AccessAttempt.objects.exists()
    assert Flag.objects.get().text == str(ada.owner_id * 11)
    for upload in uploads:
        with pytest.raises(FileNotFoundError):
            store.get(upload.source_file)


def test_a_team_that_goes_on_keeps_its_source_and_comparisons(ladder, ada, bob, api):
    team = create_team(ada, "Flurry")
    accept(invite(team, "bob"))
    old, new = (admitted(as_team(team), ladder, source=text) for text in (FIRST_MOVE, "# new"))
    compare(ada, new, old)
    delete_account(ada)
    assert api(bob).get("/api/v1/comparisons/").json()["results"][0]["status"] == "stopped"
    assert Comparison.objects.get().new.archive


@pytest.mark.parametrize("on_this_machine", [True, False])
@pytest.mark.slow
def test_deletion_erases_the_cached_copy(
    worker, ladder, ada, bob, settings, django_capture_on_commit_callbacks, on_this_machine
):
    def cached():
        return "".join(file.read_text() for file in (settings.DATA / "cache").rglob("bot.py"))

    for user in (ada, bob):
        judged(worker, user, ladder, source=f"{FIRST_MOVE}# by {user}, {on_this_machine}")
    with django_capture_on_commit_callbacks(execute=on_this_machine):
        delete_account(ada)
    if not on_this_machine:
        drop_erased_bots()
    assert [f"by {user}, {on_this_machine}" in cached() for user in ("ada", "bob")] == [False, True]
