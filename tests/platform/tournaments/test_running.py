from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from arena.tournaments import HOUSE
from snowpit.errors import Refused
from snowpit.ladders.models import Ladder
from snowpit.matches import queue, rulings
from snowpit.matches.models import Match
from snowpit.matches.scheduling import fill_queue
from snowpit.profile.deletion import delete_account
from snowpit.ratings.models import Rating
from snowpit.tournaments import entering, organising
from snowpit.tournaments.runner import TournamentRunner
from snowpit.tournaments.selectors import progress_of, standing_tables
from snowpit.tournaments.sizing import forecast
from snowpit.tournaments.tables import matches_of
from tests.platform.tournaments.events import announced, play_on, started


def statuses(tournament):
    return sorted(matches_of(tournament).values_list("status", flat=True))


@pytest.mark.parametrize(
    ("format", "entrants", "matches"),
    [("round-robin", 3, 3), ("swiss", 3, 3), ("knockout", 3, 2)],
)
@pytest.mark.slow
def test_a_tournament_plays_to_its_end(field, worker, api, format, entrants, matches):
    cup = play_on(worker, started(field(entrants), format=format))
    shown = api().get(f"/api/v1/tournaments/{cup.pk}/").json()
    assert shown["status"] == "finished"
    assert shown["matches"] == {"played": matches, "total": matches, "set_aside": 0}
    standings = api().get(f"/api/v1/tournaments/{cup.pk}/standings/").json()["results"]
    assert len(standings) == entrants
    assert sum(row["games"] for row in standings) == matches * 2 * 2
    assert matches_of(cup).filter(keep=True, counted=False).count() == matches
    for table in api().get(f"/api/v1/tournaments/{cup.pk}/tables/").json()["results"]:
        if not table["bye"]:
            assert api().get(f"/api/v1/matches/{table['match']}/replays/1/").status_code == 200


def test_the_tables_can_be_asked_for_by_entrant(field, api):
    cup = started(field(4), format="round-robin")
    tables = api().get(f"/api/v1/tournaments/{cup.pk}/tables/?entrant=0").json()["results"]
    assert sorted(sorted(table["seats"]) for table in tables) == [[0, 1], [0, 2], [0, 3]]


def test_it_keeps_the_conditions_that_it_was_announced_with(field, ladder):
    cup = announced(ladder)
    Ladder.objects.update(game_ms=77)
    for each in field(2):
        entering.enter(cup, each.bot.owner)
    organising.start(cup)
    assert (cup.ladder.game_ms, matches_of(cup).get().game_ms) == (77, 1000)


def test_a_budget_sizes_it_by_the_bots_measured_cost(field, ladder):
    cup = announced(ladder, budget_minutes=10, deals=None)
    for each in field(2):
        entering.enter(cup, each.bot.owner)
    assert forecast(cup).plan.deals == 64
    Rating.objects.update(games=100, game_seconds=10)
    organising.start(cup)
    # Three quarters of one worker's ten minutes, and each deal is two games of ten seconds.
    assert matches_of(cup).get().deals == 22


@pytest.mark.slow
def test_a_final_past_its_budget_plays_its_shortest_two_stages(field, worker):
    bots = field(2)
    Rating.objects.update(games=100, game_seconds=100)
    cup = play_on(worker, started(bots, format="final", budget_minutes=1, deals=None))
    assert cup.status == "finished"
    assert [table.match.games for table in standing_tables(cup)] == [2, 2, 16]


def test_a_pause_holds_even_what_is_queued_and_a_cancel_keeps_what_was_played(field, worker):
    cup = started(field(3))
    organising.pause(cup)
    assert progress_of(play_on(worker, cup)).played == 0
    organising.resume(cup)
    assert worker.play_one()
    organising.cancel(cup)
    assert statuses(play_on(worker, cup)) == ["cancelled", "cancelled", "finished"]
    assert sum(place.games for place in cup.places) == 4
    with pytest.raises(Refused, match="is cancelled, so it cannot be resumed"):
        organising.resume(cup)


@pytest.mark.slow
def test_the_ladder_keeps_getting_matches_during_a_long_tournament(field, worker):
    cup = started(field(12))
    for _ in range(12):
        fill_queue()
        worker.play_one()
        TournamentRunner.advance_all()
    played = Match.objects.filter(status="finished")
    assert played.filter(purpose="ladder").exists()
    assert played.filter(purpose="tournament").exists()
    assert matches_of(cup).filter(status="queued").count() == 8 < cup.planned_matches


def test_a_house_bot_takes_the_seat_of_one_who_leaves_in_mid_match(field, worker, ada):
    bots = field(3)
    Ladder.objects.update(players=3)
    bots[0].bot.ladder.refresh_from_db()
    cup = started(bots)
    in_play = queue.claim("a worker", ["python"])
    entering.withdraw(cup.entrants.get(owner=ada.owner), ada)
    assert not queue.renew(in_play)
    table = standing_tables(play_on(worker, cup)).get()
    assert table.match.seats.all()[table.seats.index(HOUSE)].submission.bot.name == "house:greedy"
    assert (cup.status, len(cup.places)) == ("finished", 2)


def test_a_deleted_account_and_a_bot_barred_from_the_ladder_leave_by_themselves(
    field, worker, staff
):
    _, deleted, barred, _ = bots = field(4)
    cup = started(bots)
    delete_account(deleted.bot.owner.person)
    rulings.disqualify(barred.bot, staff, "Copied.")
    assert (play_on(worker, cup).status, progress_of(cup).played) == ("finished", 1)
    assert cup.entrants.get(submission=deleted).status == "withdrawn"
    assert cup.entrants.get(submission=barred).status == "disqualified"


def test_to_disqualify_the_winner_afterwards_crowns_the_runner_up(field, worker, staff):
    cup = play_on(worker, started(field(2), format="knockout"))
    winner, runner_up = (place.entrant for place in cup.places)
    entering.disqualify(cup.entrants.get(number=winner), staff, "Copied.")
    cup.refresh_from_db()
    assert [(place.rank, place.entrant) for place in cup.places] == [(1, runner_up)]


@pytest.mark.slow
def test_a_voided_match_is_played_again_and_the_draw_after_it_follows(field, worker, staff):
    cup = play_on(worker, started(field(3), format="knockout"))
    semi, final = standing_tables(cup).exclude(match=None)
    rulings.void_match(semi.match, staff, "The wrong bot played.")
    TournamentRunner.advance_all()
    cup.refresh_from_db()
    assert (cup.status, progress_of(cup).played) == ("running", 0)

    again, final_again = standing_tables(play_on(worker, cup)).exclude(match=None)
    assert again.seats == semi.seats
    assert again.match.seed != semi.match.seed
    # Twins always draw, so the same seed goes through, and the final need not be played again.
    assert (cup.status, final_again.match) == ("finished", final.match)


def test_a_match_that_is_set_aside_is_nobodys_loss(field, worker, client, staff):
    cup = started(field(2))
    match = queue.claim("a worker", ["python"])
    match.failures = queue.MOST_FAILURES
    queue.fail(match, "The disk is full.")
    assert (play_on(worker, cup).status, progress_of(cup).played) == ("running", 0)
    client.force_login(staff)
    assert "1 match has been set aside" in client.get(f"/tournaments/{cup.pk}/").text
    client.post(f"/tournaments/{cup.pk}/retry/")
    assert play_on(worker, cup).status == "finished"


@pytest.mark.slow
def test_nothing_that_an_entrant_can_read_depends_on_held_back_results(field, worker, ada, client):
    bots = field(3)
    cup = play_on(worker, started(bots, format="knockout", held_back=True))
    client.force_login(ada)
    listed = ["/api/v1/matches/?purpose=tournament", f"/api/v1/tournaments/{cup.pk}/standings/"]
    assert [client.get(path).json().get("results") for path in listed] == [[], None]
    assert "Bracket" not in client.get(f"/tournaments/{cup.pk}/").text
    for path in ("/", f"/bots/{bots[0].bot_id}/", "/ladders/duel/matches/"):
        page = client.get(path).text
        assert not [match for match in matches_of(cup) if f"/matches/{match.pk}/" in page]

    organising.release(cup)
    assert [len(client.get(path).json()["results"]) for path in listed] == [2, 3]
    assert "Bracket" in client.get(f"/tournaments/{cup.pk}/").text


def test_two_schedulers_queue_each_table_once(transactional_db, field, ladder):
    cup = announced(ladder)
    for each in field(5):
        entering.enter(cup, each.bot.owner)
    organising.change(cup, dict.fromkeys(["deadline", "starts_at"], cup.entrants.last().entered_at))

    def schedule(_):
        try:
            for _ in range(3):
                TournamentRunner.advance_all()
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as schedulers:
        list(schedulers.map(schedule, range(2)))
    assert Match.objects.filter(purpose="tournament").count() == matches_of(cup).count() == 8
