"""A visitor's game against house bots, through its HTTP routes."""

from datetime import timedelta
from random import Random

import msgspec
import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from arena.games import CHANCE, OVER, find_game
from snowpit.play import services
from snowpit.play.dealer import Dealer
from snowpit.play.models import Sitting
from tests.replays import GAMES
from tests.sittings import seated

pytestmark = pytest.mark.django_db


def deals_three_hands(game):
    rules = find_game(game)
    table = rules(3) if 3 in rules.table_sizes else None
    return table and table.actor == CHANCE and "hands" in table.draw(Random(0))


DEALT_HANDS = list(filter(deals_three_hands, GAMES))


def start(client, game="avalanche", **chosen):
    form = {"opponent": "house:greedy", "players": 3, "variant": "standard"} | chosen
    return client.post(reverse("play", args=[game]), form)


def send(client, sitting, turn, move):
    address = reverse("sitting-move", args=[sitting.game, sitting.pk])
    return client.post(address, {"turn": turn, "move": move})


def first_legal(sitting):
    return Dealer(sitting).game.legal()[0]


def test_looking_at_the_page_starts_nothing(client):
    for game in GAMES:
        assert client.get(reverse("play", args=[game])).status_code == 200
    assert client.get(reverse("play", args=["chess"])).status_code == 404
    assert not Sitting.objects.exists()


@pytest.mark.parametrize("wrong", [{"players": 7}, {"opponent": "cmd:sh"}, {"variant": "wild"}])
def test_a_table_that_the_game_lacks_is_refused(client, wrong):
    response = start(client, **wrong)
    assert response.status_code == 400
    assert "not one of the available choices" in response.text
    assert not Sitting.objects.exists()


@pytest.mark.parametrize("opponent", ["house:random", "house:greedy", "house:search"])
def test_a_new_game_waits_at_the_visitors_first_choice(client, opponent):
    response = start(client, opponent=opponent)
    sitting = Sitting.objects.get()
    assert response.url == sitting.get_absolute_url()
    assert Dealer(sitting).game.actor == sitting.seat
    assert sorted(sitting.names) == ["Guest", opponent, opponent]


@pytest.mark.parametrize("game", GAMES)
def test_each_move_may_come_to_a_process_that_knows_only_the_database(game):
    sitting, rng = seated(game), Random(1)
    progress = msgspec.to_builtins(Dealer(sitting).progress())
    while question := progress["question"]:
        response = send(
            Client(), sitting, progress["turn"], rng.choice(question["choices"])["move"]
        )
        assert sitting.seed not in response.text
        progress = response.json()
    sitting.refresh_from_db()
    ended = Dealer(sitting).game
    assert ended.actor == OVER
    assert progress["reel"]["result"]["ranks"] == ended.ranks()
    assert send(Client(), sitting, sitting.turn, "pass").status_code == 400


@pytest.mark.parametrize("game", DEALT_HANDS)
def test_what_is_sent_is_the_same_whatever_the_hidden_cards_are(client, game):
    sitting = seated(game, players=3, seat=0)
    deal = sitting.steps[0]["chance"]
    before = client.get(sitting.get_absolute_url())
    assert sitting.seed not in before.text

    assert deal["hands"][1] != deal["hands"][2]
    deal["hands"][1:] = deal["hands"][:0:-1]
    if pile := deal.get("pile"):
        pile[1:] = sorted(pile[1:])
    if "gift8" in deal:
        deal["gift4"], deal["gift8"][:4] = deal["gift8"][:4], deal["gift4"]
    sitting.seed = "another"
    sitting.save()
    after = client.get(sitting.get_absolute_url())
    assert after.context["progress"] == before.context["progress"]


@pytest.mark.parametrize("game", GAMES)
def test_no_later_frame_or_event_is_another_seats(game):
    sitting, rng = seated(game, players=min(3, find_game(game).table_sizes[-1])), Random(2)
    dealer = Dealer(sitting, recap=True)
    while dealer.game.actor != OVER:
        dealer.move(rng.choice(dealer.game.legal()))
    moments = dealer.progress().reel.moments
    assert [event for moment in moments for event in moment.events] == dealer.game.events(1)
    assert {moment.by for moment in moments if moment.move or moment.forced} == {1}
    assert not any(moment.scores for moment in moments)


@pytest.mark.parametrize("game", GAMES)
def test_every_legal_move_has_its_own_label_and_its_own_clicks(game):
    for players in find_game(game).table_sizes:
        dealer, rng = Dealer(seated(game, players=players)), Random(players)
        while question := dealer.progress().question:
            choices = question.choices
            assert [choice.move for choice in choices] == list(dealer.game.legal())
            assert len({choice.label for choice in choices}) == len(choices)
            clicks = [tuple(choice.picks) for choice in choices if choice.picks]
            assert len(set(clicks)) == len(clicks)
            dealer.move(rng.choice(choices).move)


def test_a_snowmans_move_shows_its_price_just_when_it_costs_a_coin():
    dealer = Dealer(seated("snowman-meltdown", seat=0))
    prices = set()
    for choice in dealer.progress().question.choices:
        trial = dealer.game.copy()
        trial.apply(choice.move)
        prices.add((choice.price, dealer.game.coins[0] - trial.coins[0]))
    assert prices == {("", 0), ("1 coin", 1)}


def test_an_illegal_or_malformed_move_is_refused_and_changes_nothing(client):
    sitting = seated("avalanche")
    for turn, move, words in [
        (0, "play the fool", "is not legal here"),
        (0, "x" * 5000, "A move needs"),
        (0, "\0", "A move needs"),
        ("soon", "draw", "A move needs"),
    ]:
        response = send(client, sitting, turn, move)
        assert response.status_code == 400
        assert words in response.json()["detail"]
    assert Sitting.objects.get().steps == sitting.steps


def test_a_move_cannot_be_taken_back_or_made_twice(client):
    sitting = seated("avalanche")
    move = first_legal(sitting)
    assert send(client, sitting, 0, move).status_code == 200
    assert send(client, sitting, 0, move).status_code == 409
    # As when another process read the row before that move was stored.
    with pytest.raises(services.MovedOn):
        services.make_move(sitting, 0, move)
    assert Sitting.objects.get().turn == 1


def test_a_move_from_another_site_is_refused():
    sitting = seated("avalanche")
    response = send(Client(enforce_csrf_checks=True), sitting, 0, first_legal(sitting))
    assert response.status_code == 403


def test_a_game_left_for_a_day_is_cleared_away_by_the_next(client):
    left, recent = seated("avalanche"), seated("avalanche")
    Sitting.objects.filter(pk=left.pk).update(played_at=timezone.now() - timedelta(hours=25))
    start(client)
    assert client.get(recent.get_absolute_url()).status_code == 200
    response = client.get(left.get_absolute_url())
    assert response.status_code == 404
    assert "no longer here" in response.text
    assert send(client, left, 0, "draw").status_code == 404


def test_past_the_limit_the_games_longest_unplayed_go_first(client, monkeypatch):
    monkeypatch.setattr(services, "MOST_SITTINGS", 2)
    oldest, idle = seated("avalanche"), seated("avalanche")
    send(client, oldest, 0, first_legal(oldest))
    start(client)
    kept = set(Sitting.objects.values_list("pk", flat=True))
    assert (len(kept), oldest.pk in kept, idle.pk in kept) == (2, True, False)
