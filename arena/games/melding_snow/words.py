"""Melding Snow in plain text."""

from collections.abc import Sequence

from arena.games.game import Json
from arena.games.melding_snow.cards import RISING_BONUS, points
from arena.games.melding_snow.messages import Event
from arena.games.wording import by_name, counted, spread, tie_breaks

PILE_NAMES = {"8": "the gift pile of eight", "4": "the gift pile of four", "jokers": "the jokers"}


def narrate(event: Event, names: Sequence[str]) -> str:
    match event["type"]:
        case "deal":
            return f"Hand {event['number'] + 1} is dealt. {names[event['leader']]} leads."
        case "hand":
            return f"{names[event['only']]} holds {spread(event['cards'])}."
        case "play":
            return f"{names[event['seat']]} plays {spread(event['cards'])}."
        case "pass":
            return f"{names[event['seat']]} passes."
        case "trick":
            worth = counted(points(event["cards"]), "point")
            return f"{names[event['seat']]} takes the trick, worth {worth}."
        case "gift":
            return f"{names[event['seat']]} takes {PILE_NAMES[event['pile']]}."
        case "score":
            return f"The hand scores {by_name(names, event['scores'])}."
        case "choose":
            return f"{names[event['only']]} secretly chooses space {event['space']}."
        case "write":
            return f"The spaces chosen: {by_name(names, event['spaces'])}."


def explain_ranks(scores: Sequence[int], last_hand: Sequence[int], names: Sequence[str]) -> str:
    rule = (
        f"The highest total wins: a column's sum, and a bonus of {RISING_BONUS} "
        "for each space that is less than the one below it."
    )
    return " ".join([rule, *tie_breaks(names, scores, "the better fourth hand", last_hand)])


def text(frame: Json, names: Sequence[str]) -> str:
    width = max(map(len, names))
    lines = [f"Hand {frame['hand_number']} of 4"]
    for seat, name in enumerate(names):
        column = " ".join(f"{'-' if n is None else n:>2}" for n in frame["columns"][seat])
        lines.append(
            f"{name:{width}}  [{column}] + bonus {sum(frame['bonuses'][seat]):2} "
            f"= {frame['scores'][seat]:2}  taken {frame['taken'][seat]['points']:2}  "
            f"{spread(frame['hands'][seat]) or 'out'}"
        )
    for gift in frame["gifts"]:
        owner = "" if gift["owner"] is None else f" (taken by {names[gift['owner']]})"
        lines.append(f"Gift {gift['pile']}: {spread(gift['cards'])}{owner}")
    if last := frame["last"]:
        lines.append(f"Trick: {spread(frame['trick'])}")
        lines.append(f"To beat: {spread(last['cards'])}, from {names[last['seat']]}")
    return "\n".join(lines)
