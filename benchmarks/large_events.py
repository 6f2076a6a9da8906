"""Classes of 2,000 and tournaments of 500: python -m benchmarks.large_events [--postgresql]

For each act it gives the longest transaction, on the clock and in this process's CPU. For each
page and route it gives the CPU and the size. Results are made up, and nothing is played.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from benchmarks.sites import site_in_process

PAGES = ["", "entrants/", "cross-table/?rows=2&columns=9", "matches/?page=9", "matches/?entrant=9"]
ROUTES = ["", "entrants/", "standings/", "tables/?page=2", "tables/?entrant=9"]


def report_lock(name: str, act: Callable[[], object]) -> None:
    from django.db import connection

    held, began = [(0.0, 0.0)], [0.0, 0.0]
    set_autocommit = connection.set_autocommit

    def timed(on: bool, **options: Any) -> None:
        now = time.monotonic(), time.process_time()
        if on:
            held.append((now[0] - began[0], now[1] - began[1]))
        began[:] = now
        set_autocommit(on, **options)

    connection.set_autocommit = timed
    act()
    del connection.set_autocommit
    print("  lock {:5.2f} s, CPU {:5.2f} s ".format(*max(held)), name)


def report_pages(moment: str, client: Any, addresses: list[str]) -> None:
    costs = []
    for address in addresses:
        began = time.process_time()
        response = client.get(address)
        assert response.status_code == 200, address
        costs.append((time.process_time() - began, len(response.content), address))
    (seconds, _, slowest), (_, size, largest) = max(costs), max(costs, key=lambda cost: cost[1])
    print(f"  {moment}: slowest {seconds:.2f} s {slowest}, largest {size // 1000} kB {largest}")


def new_ladder(slug: str, players: int) -> Any:
    from snowpit.ladders.models import Ladder
    from snowpit.ladders.services import save_ladder

    ladder = Ladder(slug=slug, title=slug, game="snowball-fight", players=players)
    ladder.variant = ladder.game_rules.variants[0]
    save_ladder(ladder)
    return ladder


def a_class(staff: Any) -> None:
    from snowpit.classes import enrolment, links, milestones
    from snowpit.classes.students import Student
    from snowpit.ladders.services import open_season
    from tests.platform import crowds
    from tests.platform.competitions.classroom import make_private, set_milestone

    print("A class of 2,000")
    ladder = new_ladder("class", 2)
    competition = make_private(ladder, staff)
    students = [Student("Ada Frost", student_id=str(n), row=n) for n in range(2000)]
    report_lock("importing", lambda: enrolment.enrol(competition, students))
    report_lock("reissuing links", lambda: links.reissue_links(competition))
    milestone = set_milestone(ladder)
    crowds.mark_all(milestone, crowds.crowd(ladder, 2000))
    report_lock("opening a season", lambda: open_season(ladder))
    report_lock("deleting a milestone", lambda: milestones.delete_milestone(milestone))


def a_tournament(staff: Any, format: str, players: int) -> None:
    from django.db import transaction
    from django.test import Client

    from snowpit.tournaments import entering, organising, tables
    from snowpit.tournaments.runner import TournamentRunner
    from tests.platform import crowds

    print(f"A {format} of 500, at tables of {players}")
    cup = crowds.entered(
        crowds.crowd(new_ladder(f"{format}-{players}", players), 500), format=format
    )
    client = Client(headers={"Host": "localhost"})
    client.force_login(staff)
    page, route = f"/tournaments/{cup.pk}/", f"/api/v1/tournaments/{cup.pk}/"
    addresses = [page + each for each in PAGES] + [route + each for each in ROUTES]
    if format == "knockout":
        addresses.remove(f"{route}tables/?page=2")
    review = transaction.atomic(partial(tables.review, cup))

    def store_the_rest() -> None:
        while tables.rounds_to_store(cup):
            TournamentRunner.advance_all()

    def play_on() -> None:
        while cup.is_under_way:
            crowds.make_up_results(cup)
            report_lock("reviewing", review) if cup.format == "round-robin" else review()

    client.get(page + "entrants/")
    report_pages("before", client, [page, page + "entrants/", route, route + "forecast/"])
    report_lock("starting", lambda: organising.start(cup))
    report_lock("storing the other rounds", store_the_rest)
    report_pages("during", client, addresses)
    report_lock("withdrawing", lambda: entering.withdraw(cup.entrants.get(number=7), staff))
    play_on()
    report_pages("after", client, addresses)
    cup.status = "running"
    cup.save()
    report_lock("cancelling at the very end", lambda: organising.cancel(cup))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgresql", action="store_true")
    parser.add_argument(
        "--formats", nargs="*", default=["round-robin", "swiss", "knockout", "final"]
    )
    parser.add_argument("--players", nargs="*", type=int, default=[2, 4, 7])
    options = parser.parse_args()
    with site_in_process(options.postgresql):
        from snowpit.accounts.services import create_user

        organiser = create_user("organiser", None, staff=True)
        a_class(organiser)
        for format in options.formats:
            for players in options.players:
                a_tournament(organiser, format, players)
