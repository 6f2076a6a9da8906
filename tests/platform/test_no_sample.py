"""A game with no `sample`, or only a stub, lacks `house:search` and nothing else."""

import pytest
from django.urls import reverse

from snowpit.comparisons.runner import ComparisonRunner
from snowpit.comparisons.services import compare
from snowpit.matches.models import Match
from tests.platform.competitions import classroom
from tests.platform.playing import FIRST_MOVE, judged, ladder_of, play_until_idle, rating_of
from tests.platform.tournaments.events import copy_of, play_on, started
from tests.platform.workbench.bench import Tab, refusal

pytestmark = pytest.mark.usefixtures("fixed_seeds")


@pytest.mark.slow
@pytest.mark.parametrize("game", ["pick", "stub"])
def test_all_else_works(db, tiny_games, game, ada, staff, worker, client, api, settings):
    ladder = ladder_of(game, players=3)
    assert not ladder.bots.filter(name="house:search").exists()
    old, bot = classroom.admitted(ada, ladder, source=FIRST_MOVE), judged(worker, ada, ladder)
    play_until_idle(worker, most=2)
    assert rating_of(bot).league

    cup = started([bot, copy_of(bot, "twin")], format="round-robin")
    assert play_on(worker, cup).status == "finished"
    assert cup.tables.get().match.seats.filter(submission=cup.filler).exists()
    settings.COMPARISON_GAMES = 6
    compare(ada, bot, old)
    worker.play_waiting_matches()
    ComparisonRunner.advance_all()

    tab = Tab.on_new_draft(ada, ladder)
    assert tab.run(worker, tab.draft.files)["worst"][0]["fault"] is None
    assert "cannot be played" in refusal(tab.start(opponents=["house:search"]))
    match = Match.objects.filter(purpose="ladder").first()
    assert "no master" in refusal(api(ada).post(f"/api/v1/matches/{match.pk}/reviews/0/"))

    client.force_login(ada)
    form = {"opponent": "house:random", "players": 2, "variant": "standard"}
    assert client.post(f"/play/{game}/", form, follow=True).status_code == 200
    assert client.post(f"/play/{game}/", form | {"opponent": "house:search"}).status_code == 400
    pages = [f"/play/{game}/", f"/ladders/{game}/", f"/workbench/{tab.draft.pk}/"]
    pages += [reverse("bot", args=[bot.bot_id]), reverse("replay", args=[match.pk, 0])]
    for page in [*pages, reverse("reel", args=[match.pk, 0])]:
        answer = client.get(page)
        assert (answer.status_code, "house:search" in answer.text) == (200, False), page

    classroom.make_private(ladder, staff, ada)
    classroom.reach_deadline(milestone := classroom.set_milestone(ladder))
    classroom.play_milestones(worker)
    assert milestone.marks.get().test.finished
    assert set(Match.objects.values_list("status", "failures")) == {("finished", 0)}
