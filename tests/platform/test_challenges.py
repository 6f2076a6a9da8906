import pytest

from snowpit.bots.versions import retire
from snowpit.matches.models import Match
from tests.platform.competitions.classroom import admitted
from tests.platform.playing import FIRST_MOVE, rating_of


@pytest.fixture
def own(ada, ladder):
    admitted(ada, ladder, source=FIRST_MOVE)
    return admitted(ada, ladder)


@pytest.fixture
def challenge(api, ada, own):
    def send(**given):
        return api(ada).post("/api/v1/challenges/", {"bot": own.bot_id, **given}, format="json")

    return send


def test_a_challenge_of_an_older_version_is_played_and_not_rated(challenge, own, worker):
    made = challenge(versions=[1], deals=2).json()
    assert [seat["version"] for seat in made["seats"]] == [2, 1]
    worker.play_waiting_matches()
    assert (Match.objects.get(pk=made["id"]).games, rating_of(own).games) == (4, 0)


def test_the_page_queues_a_match_against_the_chosen_bot(client, own, ada, bob, ladder):
    rival = admitted(bob, ladder)
    client.force_login(ada)
    answer = client.post(f"/bots/{own.bot_id}/challenge/", {"opponent1": rival.pk, "deals": 1})
    match = Match.objects.get()
    assert answer.url == f"/matches/{match.pk}/"
    assert [seat.submission for seat in match.seats.all()] == [own, rival]


@pytest.mark.parametrize("idle", ["bot", "rival"])
def test_each_side_needs_an_active_bot(challenge, ladder, bob, idle):
    rival = admitted(bob, ladder, "rival")
    retire(ladder.bots.get(name=idle))
    error = challenge(opponents=[rival.bot_id]).json()["error"]
    assert error["message"].startswith(f"{idle} has no active version")


@pytest.mark.parametrize("versions", [[], [1, 1]])
def test_the_table_must_fit(challenge, versions):
    assert "choose one opponent" in challenge(versions=versions).json()["error"]["message"]


def test_the_quota_spares_a_match_that_the_site_failed_to_play(challenge, settings):
    settings.CHALLENGES_PER_DAY = 1
    assert [challenge(versions=[1]).status_code for _ in range(2)] == [201, 429]
    Match.objects.update(status="failed")
    assert challenge(versions=[1]).status_code == 201


def test_a_bad_item_of_a_list_is_told_in_the_one_shape_of_error(challenge):
    fields = challenge(opponents=[1, "x"]).json()["error"]["fields"]
    assert fields == {"opponents": ["Item 1: A valid integer is required."]}
