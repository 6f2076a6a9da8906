"""Lists say whose each bot is and why they are empty, and forms refuse what could not work."""

import re

import pytest

from snowpit.competitions.models import Competition
from snowpit.competitions.services import found
from snowpit.matches.models import Seat
from snowpit.ratings.models import Rating
from snowpit.ratings.settling import settle_changed_seasons
from snowpit.tournaments.models import Tournament
from tests.platform.competitions.classroom import admitted, set_milestone
from tests.platform.forms import filled
from tests.platform.playing import FIRST_MOVE, LAST_MOVE, house, play_rated, rating_of
from tests.platform.tournaments.events import announced


def test_bots_of_one_name_are_listed_with_their_owners(client, worker, ladder, ada, bob, staff):
    hers, his = admitted(ada, ladder), admitted(bob, ladder, source=FIRST_MOVE)
    match = play_rated(worker, ladder, hers, his)
    settle_changed_seasons()
    client.force_login(staff)
    for path in ("/", "/ladders/duel/matches/", f"/matches/{match.pk}/void/"):
        page = client.get(path).text
        assert {"ada", "bob"} <= set(re.findall(r"by (\w+)", page)), path
    opponents = client.get(f"/bots/{hers.bot_id}/").text.split('id="opponents"')[1]
    assert "by bob" in opponents.split("</section>")[0]


def test_the_fault_rate_leads_to_its_games_after_the_same_file_again(client, worker, ladder, ada):
    first = admitted(ada, ladder)
    match = play_rated(worker, ladder, first, house(ladder, "random"))
    Seat.objects.filter(submission=first).update(faults=1)
    for source, matches in ((FIRST_MOVE, []), (LAST_MOVE, [match])):
        admitted(ada, ladder, source=source)
        page = client.get(f"/bots/{first.bot_id}/?outcome=faults")
        assert page.context["matches"].rows == matches


def test_a_version_with_no_games_has_no_rank_and_takes_none(client, ladder, ada, bob):
    weak, new = admitted(ada, ladder, "weak"), admitted(bob, ladder, "new")
    Rating.objects.filter(pk=rating_of(weak).pk).update(value=900, margin=50, games=10)
    assert re.findall(r"rank-(\d+)", client.get("/ladders/duel/").text) == ["1"]
    assert re.findall(r'<li><span class="muted">(.)', client.get("/").text) == list(
        "1" + "\N{EN DASH}" * 2
    )
    assert "no games yet" in client.get(f"/bots/{new.bot_id}/").text
    for version, rank in ((weak, 1), (new, None)):
        assert client.get(f"/api/v1/submissions/{version.pk}/statistics/").json()["rank"] == rank
    rows = client.get("/api/v1/ladders/duel/standings/").json()["results"]
    assert [(row["rank"], row["games"]) for row in rows] == [(1, 10), (2, 0), (2, 0), (2, 0)]


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/competitions/%3Fcode%3DABC", "/competitions/?code=ABC"), ("//example.org/", "/upload/")],
)
def test_sign_up_goes_on_to_where_you_were_going_on_this_site(client, db, wanted, reached):
    page = client.get(f"/accounts/login/?next={wanted}")
    [link] = set(re.findall(r'href="(/accounts/signup/[^"]*)"', page.text))
    form = {"username": "cleo", "password": "a walk in the snow"}
    assert client.post(link, form)["Location"] == reached


def test_nobody_could_sign_up_after_the_deadline(client, api, ladder, staff):
    client.force_login(staff)
    path, past = "/ladders/duel/tournaments/new/", {"title": "Cup", "deadline": "2020-01-01T12:00"}
    assert "nobody could sign up" in client.post(path, filled(client.get(path), **past)).text
    assert api(staff).post("/api/v1/tournaments/", past | {"ladder": "duel"}).status_code == 400
    assert not Tournament.objects.exists()
    route = f"/api/v1/tournaments/{announced(ladder).pk}/"
    assert api(staff).patch(route, past).status_code == 400
    assert api(staff).patch(route, past | {"entry": "standings"}).status_code == 200


@pytest.mark.parametrize(
    ("moment", "taken"),
    [("2040-03-25T02:30", False), ("2040-10-28T02:30", False), ("2040-10-28T02:30+01:00", True)],
)
def test_a_skipped_or_repeated_time_needs_an_offset(
    api, settings, competition, ladder, teacher, ada, moment, taken
):
    settings.TIME_ZONE = "Europe/Paris"
    script, when = api(teacher), {"deadline": moment}
    route = f"/api/v1/milestones/{set_milestone(ladder).pk}/"
    new = {"competition": "class", "title": "Next", "reference": house(ladder, "random").pk}
    answers = [
        script.post("/api/v1/milestones/", new | when),
        script.put(f"{route}extensions/{competition.members.get(user=ada).pk}/", when),
        script.patch(route, when),
    ]
    assert [answer.status_code for answer in answers] == ([201, 204, 200] if taken else [400] * 3)


def test_empty_lists_say_why(client, teacher):
    found(Competition(slug="class", title="Snow 101"), teacher)
    client.force_login(teacher)
    assert "No ladder is open to you" in client.get("/upload/").text
    assert "staff open the public ones" in client.get("/").text
    assert "no bot to beat yet" in client.get("/competitions/class/milestones/new/").text


def test_a_variant_is_chosen_from_a_list(client, staff):
    client.force_login(staff)
    field = client.get("/staff/new-ladder/").context["form"]["variant"]
    assert field.widget_type == "select"
    assert {"", "classic", "strategic"} <= {option.data["value"] for option in field}


def test_every_operation_has_a_summary_of_its_own(client, db):
    paths = client.get("/api/v1/schema/").json()["paths"]
    found = {o["operationId"]: o.get("summary") for path in paths.values() for o in path.values()}
    assert [name for name, summary in found.items() if not summary] == []
    assert len(set(found.values())) == len(found)
