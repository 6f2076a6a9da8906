from datetime import UTC, datetime
from hashlib import sha256

import pytest

from snowpit.errors import Refused
from snowpit.ratings.entries import enter as rate
from snowpit.ratings.models import Rating
from snowpit.tournaments import entering, organising
from snowpit.tournaments.models import Tournament
from snowpit.tournaments.runner import TournamentRunner
from snowpit.tournaments.versions import receipt_for
from tests.platform.playing import FIRST_MOVE, judged, rating_of, upload
from tests.platform.tournaments.events import announced, in_days


def playing(tournament):
    return {entrant.submission for entrant in tournament.entrants.filter(status="entered")}


def test_an_owner_with_no_active_bot_is_refused_saying_so(ladder, bob, api):
    answer = api(bob).post(f"/api/v1/tournaments/{announced(ladder).pk}/enter/")
    assert answer.status_code == 400
    assert "bob has no active bot on Duel" in answer.json()["error"]["message"]


def test_the_entry_is_the_pin_or_else_the_last_on_time_upload_that_passes(
    field, worker, ladder, ada, api
):
    first, rival = field(2)
    cup = announced(ladder)
    entering.enter(cup, rival.bot.owner)
    url = f"/api/v1/tournaments/{cup.pk}/enter/"
    second = judged(worker, ada, ladder, source=FIRST_MOVE)
    upload(ada, ladder, source="words", filename="essay.docx")

    receipt = api(ada).post(url).json()
    assert (receipt["submission"], receipt["final"]) == (second.pk, False)
    assert datetime.fromisoformat(receipt["uploaded_at"]) == second.created_at
    source = api(ada).get(f"/api/v1/submissions/{second.pk}/source/").getvalue()
    assert receipt["sha256"] == sha256(source).hexdigest()

    assert api(ada).post(url, {"pinned": rival.pk}).status_code == 400
    assert api(ada).post(url, {"pinned": first.pk}).json()["submission"] == first.pk
    organising.start(cup)
    assert playing(cup) == {first, rival}


def test_a_late_upload_plays_only_with_an_extension(field, worker, ladder, ada):
    first, rival = field(2)
    cup = announced(ladder, starts_at=in_days(1.1))
    entrant = entering.enter(cup, ada.owner)
    entering.enter(cup, rival.bot.owner)
    organising.change(cup, dict.fromkeys(["deadline", "starts_at"], in_days(0)))
    entrant.refresh_from_db()
    late = judged(worker, ada, ladder, source=FIRST_MOVE)
    assert receipt_for(entrant).submission == first
    with pytest.raises(Refused, match=r"Entries closed on .* UTC"):
        entering.enter(cup, ada.owner)

    organising.extend(cup, ada.owner, in_days(2))
    TournamentRunner.advance_all()
    cup.refresh_from_db()
    assert (cup.status, cup.notice[:23]) == ("open", "An extension runs until")

    organising.extend(cup, ada.owner, late.created_at)
    TournamentRunner.advance_all()
    assert playing(cup) == {late, rival}


def test_the_start_waits_for_the_trial_of_an_upload_that_came_on_time(field, worker, ladder, ada):
    cup = announced(ladder)
    for each in field(2):
        entering.enter(cup, each.bot.owner)
    last_minute = upload(ada, ladder, source=FIRST_MOVE)
    organising.start(cup)
    assert cup.status == "open"
    worker.play_one()
    TournamentRunner.advance_all()
    assert last_minute in playing(cup)


def test_the_top_owners_qualify_at_the_deadline_and_are_seeded_by_rating(field, ladder):
    bots = field(4)
    for bot, value in zip(bots, [1200, 1700, 1400, 1300], strict=True):
        if not bot.entries.exists():
            rate(bot, ladder.season)
        rating = rating_of(bot)
        rating.value, rating.games = value, 100
        rating.save()
    cup = announced(ladder, entry="standings", top=2)
    entering.enter(cup, bots[0].bot.owner, pinned=bots[0])
    entering.withdraw(entering.enter(cup, bots[2].bot.owner), bots[2].bot.owner.person)
    organising.change(cup, {"deadline": in_days(0)})
    TournamentRunner.advance_all()
    Rating.objects.filter(entries__submission=bots[0]).update(value=2000)
    organising.start(cup)
    assert dict(cup.entrants.values_list("owner__name", "status")) == {
        "ada": "left-out",
        "rival1": "entered",
        "rival2": "withdrawn",
        "rival3": "entered",
    }
    assert cup.entrants.get(number=0).submission == bots[1]


def test_too_few_entrants_leave_it_open_with_its_deadline(field, ladder, ada):
    field(1)
    cup = announced(ladder)
    deadline = cup.deadline
    entering.enter(cup, ada.owner)
    with pytest.raises(Refused, match="needs two entrants"):
        organising.start(cup)
    cup.refresh_from_db()
    assert (cup.status, cup.deadline) == ("open", deadline)


def test_times_are_read_and_shown_in_the_tournaments_own_zone(client, api, ladder, staff):
    client.force_login(staff)
    form = {"title": "Cup", "format": "swiss", "entry": "sign-up", "time_zone": "Asia/Tokyo"}
    page = client.post(
        "/ladders/duel/tournaments/new/", form | {"deadline": "2040-03-01T17:00"}, follow=True
    )
    assert "Thu 1 Mar 2040, 17:00 JST (Asia/Tokyo)" in page.text
    cup = Tournament.objects.get()
    assert cup.deadline == datetime(2040, 3, 1, 8, tzinfo=UTC)
    assert 'value="2040-03-01T17:00"' in client.get(f"/tournaments/{cup.pk}/settings/").text

    api(staff).patch(f"/api/v1/tournaments/{cup.pk}/", {"deadline": "2040-03-02T09:00"})
    cup.refresh_from_db()
    assert (cup.deadline, cup.time_zone) == (datetime(2040, 3, 2, tzinfo=UTC), "Asia/Tokyo")


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"time_zone": "Mars/Olympus"}, "no time zone"),
        ({"starts_at": "2039-01-01T00:00"}, "before its deadline"),
        ({"top": 8}, "only for entry from the standings"),
        ({"time_zone": "Europe/Paris", "deadline": "2040-03-25T02:30"}, "may not exist"),
    ],
)
def test_bad_settings_are_refused_with_their_cause(api, ladder, staff, wrong, message):
    sound = {"ladder": "duel", "title": "Cup", "deadline": "2040-01-01T12:00"}
    answer = api(staff).post("/api/v1/tournaments/", sound | wrong)
    assert message in answer.json()["error"]["message"]
    assert not Tournament.objects.exists()
