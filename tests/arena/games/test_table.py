"""A game's table.py: what is refused, what can be clicked, and what conformance finds."""

import sys
from pathlib import Path
from types import ModuleType

import pytest

from arena import parts
from arena.choices import Choice, question_for
from arena.conformance import check_game
from arena.table import Card, Cell, Counters, Grid, Hand, Piece, Pile, Player, Row, Table
from arena.table.describing import picks_on, table_of
from tests.arena.games.test_conformance import Icicles

NAMES = ["Ann", "Bo"]


@pytest.fixture
def rules_with(monkeypatch):
    """Icicles, with a folder whose modules have those functions."""
    monkeypatch.setattr(parts, "package_of", {"icicles": "mine"}.get)

    def rules_with(describe, choice=None):
        modules = {"mine": {"__path__": []}, "mine.table": {"describe": describe}}
        if choice:
            modules["mine.choices"] = {"prompt": lambda game: "Well?", "choice": choice}
        for name, contents in modules.items():
            monkeypatch.setitem(sys.modules, name, ModuleType(name))
            vars(sys.modules[name]).update(contents, __file__=__file__)
        return type("Mine", (Icicles,), {})

    yield rules_with
    parts.path_by_id.cache_clear()


def hands(game, seat, names, shown=lambda seat, owner: seat in (None, owner)):
    def player(owner, hand):
        return Player([Hand([Card(card if shown(seat, owner) else None) for card in hand])])

    return Table([], [player(owner, hand) for owner, hand in enumerate(game.hands)])


@pytest.mark.parametrize(
    ("table", "problem"),
    [
        ([Grid([[None]])], "it must be an arena.table.Table, and is [Grid("),
        (Table([Grid(["x.o"])]), "Expected `array`, got `str` - at `$.middle[0].cells[0]`"),
        (Table([Grid([[None], [None, None]])]), "rows must be of one length, and have [1, 2]"),
        (Table([Grid([])]), "a grid must have 1 to 40 rows"),
        (Table([Grid([[None] * 41])]), "a grid must have 1 to 40 rows"),
        (Table([Grid([[None, None]], columns=["a", "a"])]), "2 columns need a name each"),
        (Table([Piece(shape="blob")]), "Invalid enum value 'blob' - at `$.middle[0].shape`"),
        (Table([Row([Grid([[Cell(Piece(2))]])])]), "it names seat 2, and the seats are 0 to 1"),
        (Table([], near=-1), "it names seat -1"),
        (Table([], [Player()]), "it has 1 players, and the game has 2"),
        (Table([Counters(-1)]), "a count is -1"),
        (Table([object()]), "objects of type object is unsupported"),
        (Table(["x" * 200_000]), "the most is 200000"),
    ],
)
def test_a_table_that_cannot_be_drawn_is_refused_with_the_reason(rules_with, table, problem):
    with pytest.raises(parts.BrokenPart, match=r"^mine/table\.py cannot be used") as raised:
        table_of(rules_with(lambda *_: table)(2), None, NAMES)
    assert problem in str(raised.value)


def test_an_error_is_given_with_its_line(rules_with):
    def describe(game, seat, names):
        return names[7]

    line = describe.__code__.co_firstlineno + 1
    with pytest.raises(parts.BrokenPart, match=f"line {line} raised IndexError"):
        table_of(rules_with(describe)(2), None, NAMES)


def test_a_card_that_is_face_down_keeps_its_suit_to_itself():
    assert Card(None, "♥", "red") == Card()


def test_cells_columns_seats_and_things_are_picked_by_name(rules_with):
    things = [
        Grid([[None, Cell(gap=True)], [Piece(0, pick="my king"), None]]),
        Grid([[None, None]], "holes", ["0", "1"], label="frame"),
        Pile(3, pick="deck"),
    ]
    table = table_of(rules_with(lambda *_: Table(things))(2), 0, NAMES)
    assert picks_on(table) == {
        *("a1", "a2", "b2", "my king", "deck", "seat 0", "seat 1"),
        *("frame 0,1", "frame 1,1", "frame 0", "frame 1"),
    }


def test_moves_that_are_spelled_as_picks_need_no_choices(rules_with):
    rules = rules_with(lambda *_: Table([Grid([[None] * 3]), Card(7, pick="play 7")]))
    rules._list_moves = lambda game: ["play 7", "a1", "a1 b1", "c1", "c1 z9", "pass"]
    game = rules(2)
    game.actor = 0
    assert [(list(each.picks), each.confirm) for each in question_for(game, NAMES).choices] == [
        (["play 7"], False),
        (["a1"], True),
        (["a1", "b1"], False),
        (["c1"], False),
        ([], False),
        ([], False),
    ]


def test_the_manuals_example_draws_a_board(rules_with):
    manual, example = (Path(__file__).parents[3] / "docs" / "tables.md").read_text(), {}
    exec(manual.split("```python")[1].split("```")[0], example)
    game = rules_with(example["describe"])(2)
    game.board = [[0, None, None], [None, 1, None], [None] * 3]
    table = table_of(game, None, NAMES)
    assert table.middle[0].cells[1] == [None, Piece(1), None]
    assert {"a1", "c3"} < picks_on(table)


def failure(rules, check):
    (finding,) = check_game(rules, checks=[check])
    assert finding.cases or finding.failure
    return finding.failure


@pytest.mark.parametrize("check", ["table", "hidden pieces", "sealed choices"])
def test_an_honest_table_conforms(rules_with, check):
    assert failure(rules_with(hands), check) is None


def test_conformance_sees_a_table_that_fails_only_at_the_end(rules_with):
    rules = rules_with(lambda game, *_: Table([game.hands[0][0] if game.shown else ""]))
    assert "raised IndexError" in failure(rules, "table")


def test_conformance_sees_a_table_that_changes_the_game(rules_with):
    rules = rules_with(lambda game, *_: Table([str(game.log.append({"type": "look"}))]))
    assert "table.py changed the game" in failure(rules, "table")


def test_conformance_sees_a_pick_that_is_not_on_the_table(rules_with):
    rules = rules_with(hands, lambda game, move, names: Choice(move, move, ["the moon"]))
    assert "picks ['the moon'], which table.py does not have" in failure(rules, "table")


@pytest.mark.parametrize("confirm", [True, False])
def test_only_moves_that_end_with_a_button_may_share_their_picks(rules_with, confirm):
    rules = rules_with(hands, lambda game, move, names: Choice(move, move, ["seat 0"], confirm))
    assert ("two moves the same picks" in (failure(rules, "choices") or "")) is not confirm


def test_conformance_sees_a_table_that_shows_another_hand(rules_with):
    rules = rules_with(lambda *asked: hands(*asked, shown=lambda seat, owner: True))
    assert "has not seen from: table" in failure(rules, "hidden pieces")


def test_conformance_sees_a_table_that_shows_a_sealed_choice(rules_with):
    rules = rules_with(lambda game, *_: Table([Card(card) for card in game.choices]))
    assert "sealed choice from: table" in failure(rules, "sealed choices")
