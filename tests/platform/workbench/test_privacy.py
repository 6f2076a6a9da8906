"""What a practice run must never show, count in, play or get round."""

from urllib.parse import parse_qsl

import pytest
from django.test import Client
from django.utils import timezone

from snowpit.bots.models import Submission
from snowpit.bots.quotas import quotas
from snowpit.challenges.services import challenge
from snowpit.errors import TooMany
from snowpit.matches.models import Match
from snowpit.tournaments.models import Tournament
from snowpit.workbench.models import Draft
from snowpit.workbench.pruning import make_room
from tests.platform.playing import FIRST_MOVE, LAST_MOVE, house, judged, play_rated, queue_rated
from tests.platform.tournaments.events import held_back_and_open
from tests.platform.workbench.bench import Tab, refusal, started
from tests.platform.world import TALKER


@pytest.fixture
def tab(ada, ladder):
    return Tab.on_new_draft(ada, ladder)


@pytest.fixture
def rival(worker, bob, ladder):
    return judged(worker, bob, ladder, "rival", TALKER)


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.mark.slow
def test_a_run_changes_no_list_count_or_export_for_anyone(worker, ada, bob, staff, ladder, rival):
    play_rated(worker, ladder, rival, house(ladder, "greedy"))
    routes = [
        *("matches/", "matches/?purpose=practice", f"matches/?bot={rival.bot_id}", "challenges/"),
        *("bots/", "bots/?mine=true", "submissions/", f"submissions/{rival.pk}/statistics/"),
        *("ladders/duel/", "ladders/duel/standings/", "ladders/duel/results/"),
    ]
    pages = ["/", "/status/", "/ladders/duel/matches/", f"/bots/{rival.bot_id}/"]
    pages += ["/upload/", f"/owners/{ada.owner_id}/", "/admin/bots/bot/"]
    readers = list(map(signed_in, [ada, bob, staff]))

    def answers():
        return [reader.get(f"/api/v1/{route}").getvalue() for reader in readers for route in routes]

    before, bobs_share = answers(), quotas(bob.owner)
    started(ada, ladder, opponents=[str(rival.bot_id)], games=2)
    worker.play_waiting_matches()
    waiting = started(ada, ladder, opponents=[str(rival.bot_id)])
    assert answers() == before
    assert quotas(bob.owner) == bobs_share
    assert quotas(ada.owner).uploads_this_hour == 0
    name = waiting.program.bot.name
    assert [page for page in pages for reader in readers if name in reader.get(page).text] == []
    assert readers[1].get(f"/owners/{ada.owner_id}/").status_code == 404


def test_an_opponent_keeps_its_secrets_and_its_owner_never_sees_the_run(tab, worker, bob, rival):
    report = tab.run(worker, opponents=[str(rival.bot_id)])
    match, game = report["match"], f"/workbench/runs/{report['id']}/games/0/"
    addresses = [game, f"/matches/{match}/", f"/matches/{match}/games/0/"]
    addresses += [f"/api/v1/runs/{report['id']}/", f"/api/v1/matches/{match}/seats/0/records/"]
    for address in addresses:
        own = tab.client.get(address)
        assert own.status_code == 200
        assert "SECRET" not in own.text
        assert signed_in(bob).get(address).status_code == 404
    assert tab.client.get(f"/api/v1/matches/{match}/seats/1/records/").status_code == 404


@pytest.mark.slow
def test_only_anothers_active_version_can_be_played(tab, worker, ada, bob, ladder, rival):
    judged(worker, bob, ladder, "rival", FIRST_MOVE)
    others_run = started(bob, ladder)
    for secret in (rival, others_run.program):
        assert "cannot be played" in refusal(tab.start(opponents=[f"submission:{secret.pk}"]))
    own, _ = (judged(worker, ada, ladder, "own", each) for each in (FIRST_MOVE, LAST_MOVE))
    assert tab.run(worker, opponents=[f"submission:{own.pk}"])["status"] == "finished"


@pytest.mark.slow
def test_a_run_against_anothers_bot_is_a_challenge(tab, worker, ada, ladder, rival, settings):
    own, against = judged(worker, ada, ladder), [str(rival.bot_id)]
    assert "at most 32 games" in refusal(tab.start(opponents=against, games=33))
    settings.CHALLENGES_PER_DAY = 2
    challenge(ada, own.bot, [rival.bot], [], 1)
    tab.run(worker, opponents=against)
    make_room(ada)
    assert "2 challenges in 24 hours" in refusal(tab.start(opponents=against), 429)
    with pytest.raises(TooMany):
        challenge(ada, own.bot, [rival.bot], [], 1)

    settings.CHALLENGES_PER_DAY = 9
    Match.objects.filter(purpose="practice").update(quota_seconds=1800)
    assert "challenges have had the workers" in refusal(tab.start(opponents=against), 429)
    assert tab.start(opponents=[str(own.bot_id)]).status_code == 200


@pytest.mark.slow
def test_try_my_draft_plays_a_rated_deal_from_the_same_seat(worker, ada, bob, ladder, rival):
    own = judged(worker, ada, ladder)
    match = play_rated(worker, ladder, rival, own, deals=2)
    client, replay = signed_in(ada), f"/matches/{match.pk}/games/2/"
    assert "Try my draft" in client.get(replay).text
    address, _, fragment = client.post(f"{replay}try/")["Location"].partition("#")
    asked = dict(parse_qsl(fragment))
    against = asked.pop("against")
    assert against == str(rival.bot_id)

    tab = Tab(ada, Draft.objects.get(pk=address.split("/")[2]))
    again = {name: int(value) for name, value in asked.items()}
    report = tab.run(worker, tab.saved(), again=again, opponents=[against])
    assert Match.objects.get(pk=report["match"]).results == [match.results[2]]
    assert tab.game(report)["before"]["change"] is None


@pytest.mark.slow
def test_no_draft_plays_a_secret_seed_not_even_for_staff(worker, staff, bob, ladder):
    own, tab = judged(worker, staff, ladder), Tab.on_new_draft(staff, ladder)
    held_back_and_open(worker, own, "Cup")
    table = Match.objects.filter(purpose="tournament", seats__submission=own).first()
    rated = play_rated(worker, ladder, own, house(ladder, "greedy"))

    def tried(match):
        return tab.start(again={"match": match.pk, "game": 0})

    assert "still secret" in refusal(tried(table))
    assert "Try my draft" not in tab.client.get(f"/matches/{table.pk}/games/0/").text
    Match.objects.filter(pk=table.pk).update(public_from=timezone.now())
    assert tried(table).status_code == 200
    Tournament.objects.update(status="running")
    assert "still secret" in refusal(tried(table))

    assert "still secret" in refusal(tried(queue_rated(ladder, own, house(ladder, "greedy"))))
    assert "No bot of yours" in refusal(
        Tab.on_new_draft(bob, ladder).start(again={"match": rated.pk, "game": 0})
    )
    Match.objects.filter(pk=rated.pk).update(purpose="milestone")
    assert "still secret" in refusal(tried(rated))
    Match.objects.filter(pk=rated.pk).update(purpose="comparison", sealed=True)
    assert tried(rated).status_code == 400


def test_a_runs_program_cannot_be_made_a_version(api, worker, ada, ladder):
    program = started(ada, ladder).program
    worker.play_waiting_matches()
    assert api(ada).post(f"/api/v1/submissions/{program.pk}/activate/").status_code == 404
    namesake = judged(worker, ada, ladder, program.bot.name)
    assert list(Submission.objects.filter(bot__owner=ada.owner)) == [namesake]
    assert (namesake.version, namesake.bot.is_practice) == (1, False)
