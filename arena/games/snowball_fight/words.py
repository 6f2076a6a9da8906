"""Snowball Fight in plain text."""

from collections.abc import Sequence

from arena.games.game import Json
from arena.games.snowball_fight.messages import Event, Front, Threw
from arena.games.wording import by_name, counted, going_out, spread, unbroken_ties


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


def explain_ranks(frame: Json, moves: int, names: Sequence[str]) -> str:
    hits = [front["hits"] for front in frame["fronts"]]
    left = [seat for seat in range(len(names)) if seat not in frame["out"]]
    if len(left) == 1:
        rules = [f"Only {names[left[0]]} is left standing."]
    else:
        rules = [
            f"The game stops at its limit of {moves:,} moves.",
            f"Of those still in, the fewest hits win: {by_name(names, hits, left)}.",
            *unbroken_ties(names, hits, left),
        ]
    return " ".join([*rules, *going_out(names, frame["out"])])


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
