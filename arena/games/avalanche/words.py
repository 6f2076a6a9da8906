"""Avalanche in plain text."""

from collections.abc import Sequence

from arena.games.avalanche.messages import Event
from arena.games.game import Json
from arena.games.wording import counted, spread, unbroken_ties


def narrate(event: Event, names: Sequence[str]) -> str:
    match event["type"]:
        case "deal":
            return "The cards are dealt."
        case "receive":
            return f"{names[event['only']]} gets {spread(event['cards'])}."
        case "draw":
            return f"{names[event['seat']]} draws {counted(event['count'], 'card')}."
        case "play":
            return f"{names[event['seat']]} plays {spread(event['cards'])}."
        case "stop":
            return f"The avalanche stops: {event['count']} cards go to the neutral pile."
        case "fall":
            return f"The avalanche falls: {names[event['seat']]} collects {event['count']} cards."
        case "out":
            return f"{names[event['seat']]} is out of cards."


def explain_ranks(scores: Sequence[int], names: Sequence[str]) -> str:
    return " ".join(["The most cards collected win.", *unbroken_ties(names, scores)])


def text(frame: Json, names: Sequence[str]) -> str:
    width = max(map(len, names))
    lines = [f"Draw pile {len(frame['pile'])}, neutral pile {frame['neutral']}"]
    for name, score, hand in zip(names, frame["scores"], frame["hands"], strict=True):
        lines.append(f"{name:{width}}  collected {score:3}  {spread(hand) or 'no cards'}")
    if sets := frame["table"]:
        lines.append(f"Avalanche: {' / '.join(spread(played['cards']) for played in sets)}")
        lines.append(f"Last set: {spread(sets[-1]['cards'])}, from {names[sets[-1]['seat']]}")
    return "\n".join(lines)
