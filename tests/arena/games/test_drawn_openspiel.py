"""The tables and clicks of the OpenSpiel games that are drawn."""

import gzip
import json
from pathlib import Path
from random import Random

import msgspec
import pytest

from arena import parts
from arena.choices import question_for
from arena.conformance.playthrough import play_on, take
from arena.games import OVER, find_game
from arena.games.openspiel.drawn import drawn_ids
from arena.replay import read_replay
from arena.table import Piece
from arena.table.describing import picks_on, table_of
from snowpit.viewer.reel import reel_of
from tests.installed_games import python
from tests.replays import played

NAMES = ["Ann", "Bo"]
VARIANTS = [
    ("connect-four", "rows=4,columns=12,x_in_row=3"),
    ("hex", "num_cols=4,num_rows=3"),
    ("hex", "board_size=4,string_rep=explicit,swap=true"),
    ("breakthrough", "rows=11,columns=3"),
    ("chess", "chess960=true"),
]


def after(name, moves, variant=None):
    game = find_game(f"openspiel-{name}")(2, variant)
    for name in moves.split():
        game.apply(next(move for move, label in game.labels().items() if label == name))
    return game


def pieces(game, seat=None):
    grid = table_of(game, seat, NAMES).middle[0]
    return {
        column + row: cell
        for row, cells in zip(grid.rows, grid.cells, strict=True)
        for column, cell in zip(grid.columns, cells, strict=True)
        if cell
    }


def lit(game):
    return {name for name, piece in pieces(game).items() if piece.lit}


def clicks(game):
    return {choice.label: list(choice.picks) for choice in question_for(game, NAMES).choices}


@pytest.mark.parametrize(
    ("game_id", "variant"),
    [(each, None) for each in drawn_ids()] + [(f"openspiel-{n}", v) for n, v in VARIANTS],
)
def test_every_move_can_be_clicked_and_changes_the_table(game_id, variant):
    rules = find_game(game_id)
    assert [name for name in (parts.EMBLEM, "rules.md") if not parts.path(rules, name)] == []
    game = rules(2, variant)
    for step in play_on(rules(2, variant), Random(1))[:80]:
        before = table_of(game, max(0, game.actor), NAMES)
        for label, picks in clicks(game).items() if game.actor >= 0 else ():
            assert set(picks) <= picks_on(before)
            assert picks or label in ("Pass", "Swap")
        seat = max(0, game.actor)
        take(game, step)
        assert table_of(game, seat, NAMES) != before


@pytest.mark.parametrize(
    ("name", "variant"),
    [("connect-four", "columns=50"), ("hex", "board_size=27"), ("breakthrough", "rows=27")],
)
def test_a_board_that_is_too_large_is_left_to_the_text(name, variant):
    assert table_of(after(name, "", variant), None, NAMES) is None


def test_the_winning_four_are_lit():
    assert lit(after("connect-four", "x0 o0 x1 o1 x2 o2")) == set()
    assert lit(after("connect-four", "x0 o0 x1 o1 x2 o2 x3")) == {"01", "11", "21", "31"}


def test_the_chain_that_wins_hex_is_lit():
    assert lit(after("hex", "b1 a1 b2 c2 c1 c3", "board_size=3")) == set()
    assert lit(after("hex", "b1 a1 b2 c2 c1 c3 a3", "board_size=3")) == {"b1", "b2", "a3"}
    assert lit(after("hex", "a1 a2 b1 b2 c1 c2", "board_size=3")) == {"a2", "b2", "c2"}


def test_othello_counts_discs():
    game = after("othello", "d3")
    assert {name for name, disc in pieces(game).items() if disc.colour == "white"} == {"e5"}
    assert [player.score for player in table_of(game, None, NAMES).players] == [4, 1]


def test_a_mancala_seat_has_its_own_pits_near_and_its_store_on_the_right():
    game = after("mancala", "5")

    def seen_by(seat):
        left, pits, right = table_of(game, seat, NAMES).middle[0].things
        far, near = ([pit.count for pit in row.things] for row in pits.things)
        return left.count, far, near, right.count

    assert seen_by(0) == (0, [4, 4, 4, 4, 5, 5], [4, 4, 4, 4, 0, 5], 1)
    assert seen_by(1) == (1, [5, 0, 4, 4, 4, 4], [5, 5, 4, 4, 4, 4], 0)


@pytest.mark.parametrize("seed", range(5))
def test_mancalas_last_scores_agree_with_openspiel_on_the_winner(seed):
    game = after("mancala", "")
    play_on(game, Random(seed))
    first, second = (player.score for player in table_of(game, None, NAMES).players)
    assert (first + second, (first > second) - (first < second)) == (48, game.scores()[0])


def test_chess_shows_check_and_what_has_been_taken():
    game = after("chess", "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#")
    black, white = table_of(game, None, NAMES).players
    assert (game.actor, lit(game), black.note) == (OVER, {"e8"}, "In check")
    assert (white.things[1].things, black.things[1].things) == ([Piece(0, "pawn", "black")], [])
    assert [table_of(game, seat, NAMES).middle[0].turned for seat in (0, 1)] == [True, False]


def test_castling_is_a_move_of_the_king_and_in_chess960_a_click_on_the_rook():
    moves = "e4 e5 Nf3 Nf6 Be2 Be7"
    assert clicks(after("chess", moves))["O-O"] == ["e1", "g1"]

    game = after("chess", "", "chess960=true")
    game.apply_chance({"action": 385})  # the usual row
    for name in moves.split():
        game.apply(next(move for move, label in game.labels().items() if label == name))
    assert clicks(game)["O-O"] == ["e1", "h1"]


def test_a_promotion_offers_each_piece():
    offered = clicks(after("chess", "a4 b5 axb5 h6 b6 h5 bxa7 h4"))
    assert {label for label, picks in offered.items() if picks == ["a7", "b8"]} == {
        *("Queen (axb8=Q)", "Rook (axb8=R)", "Bishop (axb8=B)", "Knight (axb8=N)")
    }


def test_a_long_game_of_chess_is_a_few_kilobytes_on_the_wire():
    replay = read_replay(json.dumps(played(find_game("openspiel-chess"), NAMES)).encode())
    assert len(replay.steps) > 200
    assert len(gzip.compress(msgspec.json.encode(reel_of(replay)))) < 50 * len(replay.steps)


WITHOUT_OPENSPIEL = """
    import sys
    sys.modules["pyspiel"] = None
    from pathlib import Path
    import msgspec
    from arena.replay import read_replay
    from snowpit.pages.game_files import GameFinder
    from snowpit.viewer.reel import reel_of
    from snowpit.viewer.standalone import standalone_page

    for file in sorted(Path().glob("*.json")):
        replay = read_replay(file.read_bytes())
        assert replay.game in standalone_page(replay)
        assert GameFinder().find(f"games/{replay.game}/emblem.svg")
        file.with_suffix(".reel").write_bytes(msgspec.json.encode(reel_of(replay, 0)))
"""


@pytest.mark.slow
def test_replays_are_drawn_the_same_when_openspiel_is_gone(tmp_path):
    for game_id in drawn_ids():
        (tmp_path / f"{game_id}.json").write_text(json.dumps(played(find_game(game_id), NAMES)))
    done = python("-c", WITHOUT_OPENSPIEL, sites=[Path(__file__).parents[3]], cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    for file in tmp_path.glob("*.json"):
        reel = reel_of(read_replay(file.read_bytes()), 0)
        assert "table" in reel.moments[0].patch[0]
        assert file.with_suffix(".reel").read_bytes() == msgspec.json.encode(reel)
