import pytest
from django.core.files.base import ContentFile
from django.core.management import call_command

from snowpit.ladders.services import open_season
from snowpit.matches.models import Seat
from snowpit.ratings.models import Rating
from tests.platform.playing import FIRST_MOVE, house, judged, queue_rated, rating_of


def ids(client, address):
    return [row["id"] for row in client.get(address).json()["results"]]


@pytest.mark.parametrize(
    ("request_line", "status", "code"),
    [
        ("GET nowhere/", 404, "not_found"),
        ("GET bots/99999999999999999999999/", 404, "not_found"),
        ("GET ladders/none/standings/", 404, "not_found"),
        ("GET ladders/duel/standings/?season=99999999999999999999999", 404, "not_found"),
        ("GET ladders/duel/standings/?search=%00", 400, "invalid"),
        ("GET matches/?before=yesterday", 400, "invalid"),
        ("GET matches/?bot=99999999999999999999999", 400, "invalid"),
        ("GET matches/?status=lost", 400, "invalid"),
        ("POST submissions/", 400, "invalid"),
        ("DELETE ladders/duel/", 405, "method_not_allowed"),
    ],
)
def test_every_error_has_one_shape(api, ladder, ada, request_line, status, code):
    method, route = request_line.split()
    answer = api(ada).generic(method, f"/api/v1/{route}")
    error = answer.json()["error"]
    assert (answer.status_code, error["code"]) == (status, code)
    assert error.keys() == {"code", "message", "fields"}


def test_following_next_skips_and_repeats_nothing_while_matches_arrive(api, ladder):
    table = house(ladder, "greedy"), house(ladder, "random")
    made, seen = [queue_rated(ladder, *table).pk for _ in range(5)], []
    address = "/api/v1/matches/?ladder=duel&page_size=2"
    while address:
        seen += ids(api(), address)
        address = api().get(address).json()["next"]
        queue_rated(ladder, *table)
    assert seen == made[::-1]


def test_an_outcome_is_that_of_the_named_bots_own_seat(api, ladder):
    greedy, random = house(ladder, "greedy"), house(ladder, "random")
    won, alone = queue_rated(ladder, greedy, random), queue_rated(ladder, greedy, greedy)
    Seat.objects.filter(match=won, submission=greedy).update(score=1)
    Seat.objects.filter(match=won, submission=random).update(score=0, faults=1)

    def found(query):
        return ids(api(), f"/api/v1/matches/?{query}")

    assert found(f"bot={greedy.bot_id}") == [alone.pk, won.pk]
    assert found(f"bot={greedy.bot_id}&opponent={random.bot_id}") == [won.pk]
    assert found(f"bot={greedy.bot_id}&outcome=losses") == []
    assert found(f"bot={greedy.bot_id}&outcome=faults") == []
    assert found(f"submission={random.pk}&outcome=losses") == [won.pk]


def test_a_search_keeps_ranks_and_an_earlier_season_keeps_its_table(api, ladder):
    first = ladder.season
    open_season(ladder)
    Rating.objects.filter(season=first).update(games=10)
    Rating.objects.filter(season=first, digest__startswith="house:random").update(value=900)
    [row] = api().get("/api/v1/ladders/duel/standings/?season=1&search=RAND").json()["results"]
    assert (row["bot"], row["rank"], row["rating"]) == ("house:random", 2, 900)
    assert rating_of(house(ladder, "random")).value == 1500


def test_an_owner_uploads_goes_back_and_retires(api, worker, ladder, ada):
    script, first = api(ada), judged(worker, ada, ladder)
    form = {"ladder": "duel", "name": "bot", "file": ContentFile(FIRST_MOVE, "bot.py")}
    assert script.post("/api/v1/submissions/", form).json()["version"] == 2
    worker.play_waiting_matches()
    bot = f"/api/v1/bots/{first.bot_id}/"
    assert script.get(bot).json()["version"] == 2
    assert script.post(f"/api/v1/submissions/{first.pk}/activate/").json()["status"] == "active"
    assert script.get(bot).json()["version"] == 1
    assert script.post(f"{bot}retire/").json()["status"] == "retired"


def test_an_account_changes_its_email_and_password(api, ada):
    script, known = api(ada), {"password": "ada's password"}
    script.post("/api/v1/account/email/", known | {"email": "ada@example.org"}, "json")
    weak = script.post("/api/v1/account/password/", known | {"new_password": "short"}, "json")
    assert "too short" in weak.json()["error"]["fields"]["new_password"][0]
    script.post("/api/v1/account/password/", known | {"new_password": "a long walk"}, "json")
    ada.refresh_from_db()
    assert ada.email == "ada@example.org"
    assert ada.check_password("a long walk")


@pytest.mark.slow
def test_the_schema_is_valid_and_nothing_in_it_is_guessed(db, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema")
    assert "/api/v1/ladders/{slug}/standings/" in (tmp_path / "schema").read_text()
