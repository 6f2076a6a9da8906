"""The cards, and what a throw does to the cards in front of its target."""

from collections import Counter

from arena.games.snowball_fight.messages import Front

FULL_DECK = Counter(single=54, double=10, wall=5, fort=5, pile=16, splat=10)
TWO_PLAYER_DECK = Counter(single=54, wall=5)
CARDS = tuple(FULL_DECK)


def deck(players: int) -> Counter[str]:
    return TWO_PLAYER_DECK if players == 2 else FULL_DECK


def bare_front(hits: int = 0) -> Front:
    return {
        "hits": hits,
        "walls": 0,
        "forts": 0,
        "damaged": False,
        "pile": False,
        "singles": 0,
        "doubles": 0,
    }


def cards_in(front: Front) -> list[str]:
    return (
        ["single"] * (front["singles"] + front["damaged"])
        + ["double"] * front["doubles"]
        + ["wall"] * front["walls"]
        + ["fort"] * (front["forts"] + front["damaged"])
        + ["pile"] * front["pile"]
    )


def throw_single(target: Front) -> list[str]:
    """Change the target's front, and return the cards to discard."""
    if target["walls"]:
        target["walls"] -= 1
        return ["single", "wall"]
    if target["damaged"]:
        target["damaged"] = False
        return ["single", "single", "fort"]
    if target["forts"]:
        target["forts"] -= 1
        target["damaged"] = True
        return []
    target["hits"] += 1
    target["singles"] += 1
    return []


def throw_double(target: Front, discards: dict[str, int]) -> list[str]:
    """Likewise. It may take a single out of the discards, to mark a hit."""
    if target["walls"] >= 2:
        target["walls"] -= 2
        return ["double", "wall", "wall"]
    if target["walls"] and target["damaged"]:
        target["walls"], target["damaged"] = 0, False
        return ["single", "double", "wall", "fort"]
    if target["forts"]:
        target["forts"] -= 1
        return ["double", "fort"]
    if target["walls"]:
        target["walls"] = 0
        target["hits"] += 1
        if discards["single"]:
            discards["single"] -= 1
            target["singles"] += 1
        return ["double", "wall"]
    if target["damaged"]:
        target["damaged"] = False
        target["hits"] += 1
        target["singles"] += 1
        return ["double", "fort"]
    target["hits"] += 2
    target["doubles"] += 1
    return []
