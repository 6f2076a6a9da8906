"""A poll is answered 204 only while the reader would be shown just what they have."""

import re
import time
from unittest.mock import Mock

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse

from snowpit.bots.versions import retire
from snowpit.classes.runner import MilestoneRunner
from snowpit.comparisons.runner import ComparisonRunner
from snowpit.comparisons.services import compare
from snowpit.competitions.models import Membership
from snowpit.ladders.models import Ladder
from snowpit.matches import notices
from snowpit.operations.models import Worker
from snowpit.pages import live
from snowpit.ratings.settling import settle_changed_seasons
from snowpit.standings import rows
from snowpit.tournaments import entering, organising
from snowpit.tournaments.models import Tournament
from snowpit.tournaments.runner import TournamentRunner
from tests.platform.competitions.classroom import (
    admitted,
    make_private,
    pass_trial,
    reach_deadline,
    set_milestone,
)
from tests.platform.playing import LAST_MOVE, house, play_rated, queue_rated, upload
from tests.platform.tournaments.events import announced, in_days, play_on, started

POLL = {"HX-Request": "true"}


class Watcher:
    def __init__(self, user, address):
        self.client, self.address = Client(), address
        if user:
            self.client.force_login(user)
        self.stamp = re.search(r'data-stamp="(\w+)"', self.client.get(address).text)[1]
        self.shown = self.afresh()

    def afresh(self):
        for kept in (live._shared_parts.clear, rows._table_in_state.cache_clear):
            kept()
        return self.client.get(self.address, headers=POLL).text

    def poll(self):
        response = self.client.get(self.address, headers=POLL | {"Live-Stamp": self.stamp})
        if response.status_code in (200, 286):
            self.stamp, self.shown = response["Live-Stamp"], response.text
        return response.status_code

    def catches_up(self):
        """Whether there was anything new. It fails if a poll has missed something."""
        before = self.shown
        self.poll()
        assert without_tokens(self.shown) == without_tokens(self.afresh())
        return without_tokens(self.shown) != without_tokens(before)


def without_tokens(html):
    return re.sub(r'value="\w{64}"', "", html)


def rename(user, name):
    user.username = name
    user.save()


@pytest.fixture(autouse=True)
def _no_notice_is_kept(monkeypatch):
    monkeypatch.setattr(notices, "SECONDS_KEPT", 0)


@pytest.fixture
def addresses(worker, ladder, ada, bob, staff):
    """One live page of each kind, in a class of which ada is a member."""
    make_private(ladder, staff, ada, bob)
    old, new = admitted(ada, ladder), admitted(ada, ladder, source=f"{LAST_MOVE}# 2\n")
    set_milestone(ladder)
    return {
        "ladder": "/ladders/duel/",
        "upload": reverse("submission", args=[new.pk]),
        "match": reverse("match", args=[queue_rated(ladder, new, house(ladder, "random")).pk]),
        "tournament": reverse("tournament", args=[started([new, admitted(bob, ladder)]).pk]),
        "comparison": reverse("comparison", args=[compare(ada, new, old).pk]),
        "milestones": reverse("milestones", args=["class"]),
    }


def test_an_unchanged_page_is_not_rendered(addresses, ada):
    for address in addresses.values():
        watcher = Watcher(ada, address)
        response = watcher.client.get(address, headers=POLL | {"Live-Stamp": watcher.stamp})
        assert response.status_code == 204, address
        assert {template.name for template in response.templates} <= {"matches/wait.html"}


@pytest.mark.parametrize("loss", ["membership", "session", "account"])
@pytest.mark.slow
def test_a_stamp_gives_nothing_to_one_who_has_lost_access(addresses, ada, loss):
    watchers = [Watcher(ada, address) for address in addresses.values()]
    if loss == "membership":
        Membership.objects.filter(user=ada).delete()
    elif loss == "session":
        Session.objects.all().delete()
    else:
        ada.is_active = False
        ada.save()
    assert {watcher.poll() for watcher in watchers} <= {403, 404}


@pytest.mark.slow
def test_no_page_misses_a_change_as_matches_are_played(addresses, worker, ada):
    watchers = {name: Watcher(ada, address) for name, address in addresses.items()}
    changed = set()
    for step in range(30):
        if step >= 6 and changed == set(addresses):
            break  # Which match goes next depends on how long the others took.
        for runner in (TournamentRunner, ComparisonRunner, MilestoneRunner):
            runner.advance_all()
        worker.play_one()
        settle_changed_seasons()
        changed |= {name for name, watcher in watchers.items() if watcher.catches_up()}
    assert changed == set(addresses)


def test_a_new_name_shows_at_once(addresses, worker, ada, bob):
    watchers = [Watcher(bob, addresses[name]) for name in ("ladder", "match")]
    rename(ada, "countess")
    assert all(watcher.catches_up() and "countess" in watcher.shown for watcher in watchers)


def test_a_ladder_follows_its_bots_and_ends_when_it_closes(ladder, ada, bob):
    mine = admitted(ada, ladder)
    watcher = Watcher(bob, "/ladders/duel/")
    mine.bot.owner.members.add(bob)
    assert watcher.catches_up()
    assert "badge yours" in watcher.shown
    retire(mine.bot)
    assert watcher.catches_up()
    Ladder.objects.update(is_open=False)
    assert watcher.poll() == 286


def test_a_ladder_is_drawn_once_and_each_sees_their_own_bot_marked(worker, ladder, ada, bob):
    bots = [admitted(ada, ladder, "hers"), admitted(bob, ladder, "his")]
    watchers = [Watcher(user, "/ladders/duel/") for user in (ada, bob, None)]
    play_rated(worker, ladder, *bots)
    before = rows._table_in_state.cache_info().misses
    assert [watcher.poll() for watcher in watchers] == [200] * 3
    assert rows._table_in_state.cache_info().misses == before + 1
    marked = [re.findall(r'(?s)<tr class="own">.*?/">(\w+)</a>', each.shown) for each in watchers]
    assert marked == [["hers"], ["his"], []]


def test_an_upload_follows_its_trial_and_its_rank(worker, ladder, ada, bob):
    submission = upload(ada, ladder, "mine", LAST_MOVE)
    watcher = Watcher(ada, reverse("submission", args=[submission.pk]))
    pass_trial(submission)
    assert watcher.catches_up()
    play_rated(worker, ladder, submission, house(ladder, "random"))
    settle_changed_seasons()
    assert watcher.catches_up()
    play_rated(worker, ladder, admitted(bob, ladder), house(ladder, "greedy"))
    assert watcher.catches_up()


def test_a_waiting_notice_is_kept_for_a_while_and_no_longer(addresses, ada, monkeypatch):
    monkeypatch.setattr(notices, "SECONDS_KEPT", 600)
    watcher = Watcher(ada, addresses["match"])
    Worker.objects.all().delete()
    assert watcher.poll() == 204
    later = time.time() + 601
    monkeypatch.setattr("django.core.cache.backends.locmem.time", Mock(time=lambda: later))
    assert watcher.poll() == 200
    assert "No worker is running" in watcher.shown
    notices._notices.clear()


def test_a_deadline_that_passes_shows(ladder, staff, ada):
    make_private(ladder, staff, ada)
    admitted(ada, ladder)
    milestone, tournament = set_milestone(ladder), announced(ladder)
    progress = Watcher(ada, reverse("milestones", args=["class"]))
    overview = Watcher(ada, reverse("tournament", args=[tournament.pk]))
    entering.enter(tournament, ada.owner)
    assert overview.catches_up()
    reach_deadline(milestone)
    Tournament.objects.update(deadline=in_days(-1))
    assert progress.catches_up()
    assert overview.catches_up()


def test_held_back_results_reach_only_organisers_until_released(worker, ladder, ada, bob, staff):
    tournament = started([admitted(ada, ladder), admitted(bob, ladder)], held_back=True)
    address = reverse("tournament", args=[tournament.pk])
    organiser, *others = (Watcher(user, address) for user in (staff, ada, None))
    play_on(worker, tournament)
    assert [watcher.poll() for watcher in (organiser, *others)] == [200] * 3
    assert ["Final table" in each.shown for each in (organiser, *others)] == [True, False, False]
    assert [watcher.poll() for watcher in others] == [204] * 2
    organising.release(tournament)
    assert all(watcher.poll() == 286 and "Final table" in watcher.shown for watcher in others)
