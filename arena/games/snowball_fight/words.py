"""Snowball Fight in plain text."""

from collections.abc import Sequence

from arena.games.game import Json
from arena.games.snowball_fight.messages import Event, Front, Threw
from arena.games.wording import counted, spread


def narrate(event: Event, names: Sequence[str]) -> str:
    match event["type"]:
        case "deal":
            return "The cards are shuffled, and the fight begins."
        case "reshuffle":
            return f"The discards become a new draw pile of {event['count']}."
        case "receive":
            return f"{names[event['only']]} draws: {', '.join(event['cards'])}."
        case "throw":
            thrower, target = names[event["seat"]], names[event["target"]]
            return f"{thrower} throws a {event['card']} at {target}: {_outcome(event)}."
        case "build":
            return f"{names[event['seat']]} builds a {event['card']}."
        case "discard":
            return f"{names[event['seat']]} can play nothing, and discards a {event['card']}."
        case "out":
            return f"{names[event['seat']]} is out."


def _outcome(throw: Threw) -> str:
    lost = [card for card in throw["discarded"] if card in ("wall", "fort", "pile")]
    effects = ["two walls fall"] if lost == ["wall", "wall"] else [f"a {c} falls" for c in lost]
    if throw["hits"]:
        effects.append(counted(throw["hits"], "hit"))
    return " and ".join(effects) or "a fort is damaged"


def text(frame: Json, names: Sequence[str]) -> str:
    width = max(map(len, names))
    lines = [f"Draw pile {len(frame['draw_pile'])}, discards {sum(frame['discards'].values())}"]
    for seat, name in enumerate(names):
        front = frame["fronts"][seat]
        rest = (
            "out" if seat in frame["out"] else f"[{_built(front)}]  {spread(frame['hands'][seat])}"
        )
        lines.append(f"{name:{width}}  hits {front['hits']:2}  {rest}".rstrip())
    return "\n".join(lines)


def _built(front: Front) -> str:
    return ", ".join(
        ["wall"] * front["walls"]
        + ["fort"] * front["forts"]
        + ["damaged fort"] * front["damaged"]
        + ["pile"] * front["pile"]
    )
