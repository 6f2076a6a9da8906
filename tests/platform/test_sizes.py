"""At the limits, what holds the lock takes few queries, and a page is small."""

import re

import pytest

from arena.tournaments import HOUSE, Record, draw
from snowpit.accounts.models import User
from snowpit.classes import enrolment, links
from snowpit.classes.milestones import delete_milestone
from snowpit.classes.students import Student
from snowpit.ladders.services import open_season
from snowpit.matches.models import Match
from snowpit.tournaments import entering, organising, tables
from snowpit.tournaments.runner import TournamentRunner
from snowpit.tournaments.selectors import record_of, standing_tables, tables_seating
from tests.platform.competitions.classroom import make_private, set_milestone
from tests.platform.crowds import crowd, entered, make_up_results, mark_all


@pytest.fixture
def at_most(django_assert_max_num_queries):
    """SQLite takes 999 values in a query, so a bulk write is some tens of them."""
    return django_assert_max_num_queries


def running(ladder, count, **settings):
    tournament = entered(crowd(ladder, count), **settings)
    organising.start(tournament)
    return tournament


@pytest.mark.slow
def test_2000_namesakes_are_enrolled_and_their_links_reissued_in_bulk(ladder, staff, at_most):
    competition = make_private(ladder, staff)
    students = [Student("Ada Frost", student_id=str(n), row=n) for n in range(1, 2001)]
    with at_most(80):
        first = enrolment.enrol(competition, students)
    last = User.objects.get(username="ada.frost2000")
    assert (last.owner.name, list(last.owners.all())) == (last.username, [last.owner])
    assert not last.has_usable_password()

    with at_most(15):
        second = links.reissue_links(competition)
    keys = [issued[-1].path.split("/")[2] for issued in (first, second)]
    assert links.live_link(keys[0]) is None
    assert links.live_link(keys[1]).member.user == last

    emails = [Student("", f"s{n}@example.org", str(n), row=n) for n in range(1, 2001)]
    with at_most(40):
        assert enrolment.enrol(competition, emails) == []
    assert competition.members.filter(name="Ada Frost", email__startswith="s").count() == 2000


@pytest.mark.slow
def test_a_season_opens_for_2000_bots_in_bulk(ladder, at_most):
    crowd(ladder, 2000)
    with at_most(70):
        season = open_season(ladder)
    assert season.entries.filter(rating__owner__kind="person").count() == 2000


@pytest.mark.slow
def test_a_milestone_of_2000_students_is_deleted_in_bulk(ladder, staff, at_most):
    make_private(ladder, staff)
    milestone = set_milestone(ladder)
    mark_all(milestone, crowd(ladder, 2000))
    with at_most(50):
        delete_milestone(milestone)
    assert Match.objects.filter(status="cancelled", purpose="milestone").count() == 2000


@pytest.mark.slow
def test_a_round_robin_of_500_starts_loses_an_entrant_and_ends_in_bulk(ladder, staff, at_most):
    tournament = entered(crowd(ladder, 500))
    with at_most(170):
        organising.start(tournament)
    assert (tournament.planned_matches, tournament.tables.count()) == (124_750, 5000)
    with at_most(35):
        entering.withdraw(tournament.entrants.get(number=7), staff)
    with at_most(20):
        organising.cancel(tournament)


def test_a_draw_stored_in_steps_is_the_whole_draw(ladder, staff, monkeypatch):
    monkeypatch.setattr(tables, "STORED_AT_ONCE", 10)
    tournament = running(ladder, 9)
    # Not one who has had a bye, which is settled and so keeps its seat.
    leaver = min(set(range(9)) - {bye.seats[0] for bye in tournament.tables.filter(settled=True)})
    entering.withdraw(tournament.entrants.get(number=leaver), staff)
    make_up_results(tournament)
    tables.review(tournament)
    assert tournament.status == "running"

    rival = TournamentRunner(tournament)
    rival.is_due()
    for _ in range(4):
        TournamentRunner.advance_all()
    rival.advance()  # with rounds that have been stored meanwhile
    whole = Record(draw(tournament.plan, Record())).struck([leaver])
    assert [(t.round, t.number, t.seats) for t in record_of(tournament).tables] == [
        (t.round, t.number, t.seats) for t in whole
    ]
    make_up_results(tournament)
    tables.review(tournament)
    assert tournament.status == "finished"


def test_an_entrants_tables_are_found_by_the_database(ladder):
    tournament = running(ladder, 13)
    every = list(standing_tables(tournament))
    assert record_of(tournament).tables == [table.drawn for table in every]
    for numbers in ([1], [1, 11], [HOUSE], [10**30]):
        seating = [table for table in every if set(numbers) <= set(table.seats)]
        assert list(tables_seating(tournament, numbers)) == seating


@pytest.mark.parametrize("format", ["round-robin", "knockout"])
@pytest.mark.slow
def test_the_pages_of_500_entrants_are_small(ladder, client, format, at_most):
    tournament = running(ladder, 500, format=format)
    while tournament.is_under_way and tournament.tables.filter(settled=False).exists():
        make_up_results(tournament)
        tables.review(tournament)
    for page in ["", "?places=5", "cross-table/?rows=20", "matches/?round=2", "entrants/"]:
        with at_most(20):
            response = client.get(f"/tournaments/{tournament.pk}/{page}")
        assert response.status_code == 200
        assert len(response.content) < 150_000, page


def test_a_block_of_the_cross_table_is_that_part_of_the_whole(ladder, client):
    tournament = running(ladder, 60)
    make_up_results(tournament)
    tables.review(tournament)
    order = [place.entrant for place in tournament.places]

    def pairs(query):
        page = client.get(f"/tournaments/{tournament.pk}/cross-table/?{query}").text
        return [tuple(map(int, it)) for it in re.findall(r"entrant=(\d+)&amp;opponent=(\d+)", page)]

    last_rows = [(a, b) for a in order[50:] for b in order[25:50]]
    name = tournament.entrants.get(number=order[55]).owner.name
    assert pairs("rows=3&columns=2") == last_rows
    assert pairs(f"rows=1&columns=2&find={name.upper()}") == last_rows
    assert pairs("rows=x&find=nobody") == pairs("")
