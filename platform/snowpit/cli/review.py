"""`snowpit review`: what each move of a game cost, and what would have been better."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from arena.replay import Replay
from arena.replay.words import distinct_names
from arena.review import CannotReview, Move, Review, costliest, weigh_moves
from snowpit.cli.columns import in_columns
from snowpit.cli.exits import bad, ending_plainly, wrong_usage
from snowpit.cli.replay_files import read_or_exit
from snowpit.cli.reviewing import review_or_exit

app = typer.Typer(add_completion=False)

_IN_JSON = ("step", "seat", "played", "best", "loss")


@app.command(epilog="Example: snowpit review replays/game.json --seat 0")
def review(
    file: Annotated[Path, typer.Argument(metavar="REPLAY", help="A replay, plain or gzipped.")],
    seat: Annotated[
        int | None, typer.Option(metavar="N", help="Only this seat's moves. The first is 0.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every move, as JSON.")] = False,
) -> None:
    """Have the game's master weigh each move, and name the costliest."""
    replay = read_or_exit(file)
    if seat is not None and seat not in range(len(replay.players)):
        wrong_usage(f"The seats of this game are 0 to {len(replay.players) - 1}, not {seat}.")
    with ending_plainly():
        if as_json:
            typer.echo(_as_json(replay, seat))
        else:
            typer.echo(_in_words(replay, review_or_exit(replay), seat))


def _as_json(replay: Replay, seat: int | None) -> str:
    try:
        moves = list(weigh_moves(replay, seat))
    except CannotReview as reason:
        bad(reason)
    return json.dumps({"moves": [{key: getattr(move, key) for key in _IN_JSON} for move in moves]})


def _in_words(replay: Replay, found: Review, seat: int | None) -> str:
    names = distinct_names([_printable(player.name) for player in replay.players])
    seats = range(len(names)) if seat is None else [seat]
    marked = costliest(move for move in found.moves if move.seat in seats)
    faults = [
        f"{names[fault.seat]} faulted at step {fault.step}. Its stand-in's moves are not weighed."
        for fault in replay.result.faults
    ]
    paragraphs = [
        _marked_moves(marked, names) if marked else "No move was clearly a mistake.",
        "Each seat starts at 50% of its pairings, and comes by its result like this:",
        _accounts(found, names, seats, with_faults=bool(faults)),
        *faults,
    ]
    return "\n\n".join(paragraphs)


def _marked_moves(moves: Sequence[Move], names: Sequence[str]) -> str:
    rows = [["step", "seat", "bot", "played", "better", "prospects"]]
    for move in moves:
        fall = f"{move.prospects_before:.0%} to {move.prospects:.0%}"
        rows.append(
            [str(move.step), str(move.seat), names[move.seat], move.played, move.best, fall]
        )
    return "The costliest moves:\n\n" + in_columns(rows, left={2, 3, 4})


def _accounts(found: Review, names: Sequence[str], seats: Sequence[int], with_faults: bool) -> str:
    headings = ["luck", "its mistakes", "others' mistakes", *["faults"] * with_faults]
    rows = [["seat", "bot", *headings, "result"]]
    for seat in seats:
        own = found.accounts[seat]
        parts = [own.luck, -own.mistakes, own.gifts, *[own.faults] * with_faults]
        rows.append([str(seat), names[seat], *map(_signed, parts), f"{own.result:.0%}"])
    return in_columns(rows, left={1})


def _signed(share: float) -> str:
    return f"{share:+.0%}" if round(100 * share) else "0%"


def _printable(name: str) -> str:
    """A replay may come from anyone, and a terminal obeys control characters."""
    return "".join(each if each.isprintable() else " " for each in name[:40])
