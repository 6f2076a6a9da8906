"""Snowman Meltdown in plain text."""

from collections.abc import Sequence

from arena.games.game import Json
from arena.games.snowman_meltdown.board import FILES, SIDE
from arena.games.snowman_meltdown.messages import Event
from arena.games.wording import by_name, counted, going_out, tie_breaks

ARROWS = {"suns": "|", "moons": "-", "crowns": "\\", "arms": "/"}
LETTERS = "ABCD"


def narrate(event: Event, names: Sequence[str]) -> str:
    match event["type"]:
        case "deal":
            return f"The board is laid out. The suits: {by_name(names, event['suits'])}."
        case "move":
            fare = ", for a coin" if event["paid"] else ""
            return f"{names[event['seat']]} moves from {event['square']} to {event['to']}{fare}."
        case "blast" | "holdup":
            verb = "blasts" if event["type"] == "blast" else "holds up"
            return f"{names[event['seat']]} {verb} {names[event['target']]} on {event['square']}."
        case "pay":
            return f"{names[event['seat']]} pays {names[event['robber']]} a coin."
        case "refuse":
            return f"{names[event['seat']]} does not pay."
        case "melt":
            fate = f"to size {event['size'] - 1}" if event["size"] > 1 else "away"
            return f"{names[event['seat']]}'s snowman on {event['square']} melts {fate}."
        case "field":
            field = f"a force field on {event['square']}" if event["square"] else "no force field"
            return f"{names[event['seat']]} raises {field}."
        case "out":
            return f"{names[event['seat']]} has no snowman left, and is out."


def explain_ranks(frame: Json, most_turns: int, names: Sequence[str]) -> str:
    scores = frame["scores"]
    left = [seat for seat in range(len(names)) if seat not in frame["out"]]
    if len(left) == 1:
        rules = [f"Only {names[left[0]]} has a snowman left."]
    else:
        rules = [
            f"The game stops at its limit of {most_turns} turns.",
            f"Of those still in, the greatest total size wins: {by_name(names, scores, left)}.",
            *tie_breaks(names, scores, "the most coins", frame["coins"], left),
        ]
    return " ".join([*rules, *going_out(names, frame["out"])])


def text(frame: Json, names: Sequence[str]) -> str:
    if not frame["board"]:
        return "The board is not laid out yet."
    width = max(map(len, names))
    lines = _grid(frame["board"])
    for seat, name in enumerate(names):
        state = f"{counted(frame['coins'][seat], 'coin')}, clock {frame['clocks'][seat]}"
        lines.append(
            f"{LETTERS[seat]} {name:{width}}  {frame['suits'][seat]:6}  "
            f"{'out' if seat in frame['out'] else state}"
        )
    lines.append("A3 is a snowman of A's, of size 3; (A) is A's force field.")
    return "\n".join(lines)


def _grid(board: Sequence[Json]) -> list[str]:
    tiles = [f"{ARROWS[tile['suit']]} {tile['suit']} {tile['value']}" for tile in board]
    crowds = [_crowd(tile) for tile in board]
    width = 2 + max(map(len, tiles + crowds))

    def line(label: object, cells: Sequence[str]) -> str:
        return f"{label!s:3}{''.join(cell.ljust(width) for cell in cells)}".rstrip()

    lines = [line("", FILES)]
    for row in range(SIDE):
        squares = slice(row * SIDE, (row + 1) * SIDE)
        lines += [line(SIDE - row, tiles[squares]), line("", crowds[squares])]
    return lines


def _crowd(tile: Json) -> str:
    snowmen = [f"{LETTERS[snowman['seat']]}{snowman['size']}" for snowman in tile["snowmen"]]
    return " ".join(snowmen + [f"({LETTERS[seat]})" for seat in tile["fields"]]) or "."
