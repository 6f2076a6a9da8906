from datetime import timedelta

import pytest
from django.utils import timezone

from snowpit.bots.versions import retire
from snowpit.comparisons.runner import ComparisonRunner
from snowpit.comparisons.services import compare, stop
from snowpit.errors import Refused, TooMany
from snowpit.matches.models import Match
from tests.platform.competitions.classroom import admitted
from tests.platform.playing import LAST_MOVE

CRASHES = "raise SystemExit(1)"


@pytest.fixture
def twins(ada, ladder):
    return admitted(ada, ladder), admitted(ada, ladder, source=LAST_MOVE + "# the same\n")


def play_out(worker):
    while Match.objects.filter(status="queued").exists():
        worker.play_waiting_matches()
        ComparisonRunner.advance_all()


@pytest.mark.slow
def test_a_version_that_always_crashes_is_found_weaker(ada, bob, ladder, worker, api, client):
    # The only rival crashes too, so every game is a win for one version and a tie for the other.
    for bot in ladder.bots.all():
        retire(bot)
    admitted(bob, ladder, source=CRASHES)
    old, new = admitted(ada, ladder), admitted(ada, ladder, source=CRASHES)
    made = api(ada).post("/api/v1/comparisons/", {"new": new.pk, "old": old.pk}).json()
    assert (made["status"], made["interval"]) == ("running", None)
    play_out(worker)

    found = api(ada).get(f"/api/v1/comparisons/{made['id']}/").json()
    assert (found["status"], found["verdict"]) == ("finished", "weaker")
    assert found["interval"][0] < found["elo"] < found["interval"][1] < 0
    assert (found["new_faults"], found["old_faults"]) == (found["games"] / 2, 0)
    deal = found["widest"][0]
    assert (deal["new_score"], deal["old_score"]) == (0.5, 1)
    client.force_login(ada)
    replay = f"/matches/{deal['new_match']}/games/{deal['index']}/"
    assert replay in client.get(f"/comparisons/{made['id']}/").text
    assert client.get(replay).status_code == 200


def test_twins_get_the_same_deals_and_nothing_is_shown_until_both_have_played(
    twins, ada, staff, worker, api, settings
):
    def shown(user):
        return [match["id"] for match in api(user).get("/api/v1/matches/").json()["results"]]

    settings.COMPARISON_GAMES = 12
    comparison = compare(ada, *twins)
    pair = comparison.pairs.get()
    Match.objects.filter(pk=pair.old_id).update(due_at=timezone.now() + timedelta(days=1))
    worker.play_waiting_matches()
    ComparisonRunner.advance_all()
    assert Match.objects.get(pk=pair.new_id).status == "finished"
    assert shown(ada) == shown(staff) == []

    Match.objects.update(due_at=timezone.now() - timedelta(days=1))
    play_out(worker)
    comparison.refresh_from_db()
    assert shown(ada) == [pair.old_id, pair.new_id]
    assert (comparison.status, comparison.games, comparison.widest) == ("finished", 12, [])
    assert comparison.reading[:2] == ("undecided", 0)


def test_one_at_a_time_and_so_many_a_day(twins, ada, settings):
    settings.COMPARISONS_PER_DAY = 1
    comparison = compare(ada, *twins)
    with pytest.raises(Refused, match="still comparing"):
        compare(ada, *twins)
    stop(comparison)
    assert set(Match.objects.values_list("status", flat=True)) == {"cancelled"}
    with pytest.raises(TooMany):
        compare(ada, *twins)


def test_an_error_of_ours_ends_it_and_costs_no_quota(twins, ada, settings):
    settings.COMPARISONS_PER_DAY = 1
    comparison = compare(ada, *twins)
    Match.objects.update(status="failed")
    ComparisonRunner.advance_all()
    comparison.refresh_from_db()
    assert comparison.status == "failed"
    assert compare(ada, *twins).is_running
