"""Must Not Follow in plain text."""

from collections.abc import Sequence

from arena.games.game import Json
from arena.games.must_not_follow.messages import Event
from arena.games.wording import by_name, counted, spread, tie_breaks

SAYINGS = {"pass": "passes", "end": "ends the trick", "continue": "lets the trick go on"}


def narrate(event: Event, names: Sequence[str]) -> str:
    match event["type"]:
        case "deal":
            return f"Round {event['round'] + 1} is dealt."
        case "hand":
            return f"{names[event['only']]} holds {spread(event['cards'])}."
        case "choose":
            return f"{names[event['only']]} secretly chooses to {event['move']}."
        case "declare":
            return f"Trading: {', '.join(names[seat] for seat in event['traders']) or 'nobody'}."
        case "add":
            return f"{names[event['seat']]} picks up {spread(event['cards']) or 'no wild'}."
        case "swap":
            circle = [*event["traders"], event["traders"][0]]
            return f"Hands pass from {' to '.join(names[seat] for seat in circle)}."
        case "open":
            return f"Shedding begins. {names[event['seat']]} leads."
        case "play":
            return f"{names[event['seat']]} plays {spread(event['cards'])}, a {event['meld']}."
        case "pass" | "end" | "continue":
            return f"{names[event['seat']]} {SAYINGS[event['type']]}."
        case "discard":
            return f"{names[event['seat']]} discards {event['card'] or 'nothing'}."
        case "trick":
            return f"The trick is cleared. {names[event['leader']]} leads."
        case "out":
            return f"{names[event['seat']]} goes out, for {counted(event['points'], 'point')}."
        case "score":
            return f"The round is over. Totals: {by_name(names, event['scores'])}."


def explain_ranks(frame: Json, names: Sequence[str]) -> str:
    wilds = [len(wilds) for wilds in frame["wilds"]]
    ties = tie_breaks(names, frame["scores"], "the fewest table wilds", wilds)
    return " ".join(["The most points win.", *ties])


def text(frame: Json, names: Sequence[str]) -> str:
    width = max(map(len, names))
    lines = [f"Round {frame['round_number']} of {len(names)}"]
    for seat, name in enumerate(names):
        lines.append(
            f"{name:{width}}  {frame['scores'][seat]:2}  [{spread(frame['wilds'][seat]):11}]  "
            f"{spread(frame['hands'][seat]) or 'no cards'}"
        )
    for played in frame["trick"]:
        lines.append(f"{played['meld']}: {spread(played['cards'])}, from {names[played['seat']]}")
    if frame["trick"]:
        lines.append(f"Floor: {frame['floor']}")
    return "\n".join(lines)
