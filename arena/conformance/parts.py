"""Checks on the optional parts in a game's folder."""

from collections import Counter
from xml.etree import ElementTree

from arena import parts
from arena.choices import question_for
from arena.conformance.playthrough import Playthrough, Violation, as_sent, fingerprint, require
from arena.encodings import Encoding
from arena.house import stand_in
from arena.table.describing import has_table, picks_on, table_of


def check_greedy(playthrough: Playthrough) -> int:
    """It makes a legal move from the view as a bot would get it, and the same one from one seed."""
    if not parts.module(playthrough.rules, "greedy"):
        return 0
    choose, cases = stand_in(playthrough.rules).policy, 0
    for game in playthrough.walk():
        if len(legal := game.legal()) > 1:
            view = as_sent(game.view(game.actor))
            move, again = (choose(view, legal, playthrough.rng("greedy")) for _ in range(2))
            require(move in legal, f"greedy.py chose {move!r}, which is not legal")
            require(move == again, "greedy.py chose two moves from the same random numbers")
            cases += 1
    return cases


def check_encoding(playthrough: Playthrough) -> int:
    """Every legal move has a number, and every view is as many numbers from 0 to 1."""
    if not parts.module(playthrough.rules, "encoding"):
        return 0
    encoding, sizes, cases = Encoding(playthrough.rules.id, playthrough.players), set(), 0
    require(len(set(encoding.moves)) == len(encoding.moves), "encoding.py lists a move twice")
    for game in playthrough.walk():
        if game.actor < 0:
            continue
        try:
            encoding.actions(game.actor, game.legal())
        except KeyError as move:
            raise Violation(f"`moves` in encoding.py lacks {move}") from None
        numbers = encoding.observe(as_sent(game.view(game.actor)))
        require(all(0 <= each <= 1 for each in numbers), "encoding.py gave a number outside 0 to 1")
        sizes.add(len(numbers))
        require(len(sizes) == 1, f"encoding.py gave observations of the sizes {sorted(sizes)}")
        cases += 1
    return cases


def check_choices(playthrough: Playthrough) -> int:
    """Every legal move has its own label, and its own clicks if it has any."""
    if not parts.module(playthrough.rules, "choices"):
        return 0
    names, cases = [f"Player {seat}" for seat in range(playthrough.players)], 0
    for game in playthrough.some_positions(40, "choices"):
        if len(game.legal()) > 1:
            choices = question_for(game, names).choices
            labels = [choice.label for choice in choices]
            clicks = [tuple(choice.picks) for choice in choices if choice.picks]
            # Moves that end with a button, as promotions do, are told apart by their labels.
            at_once = [tuple(choice.picks) for choice in choices if not choice.confirm]
            require(len(set(labels)) == len(labels), "choices.py gives two moves one label")
            shared = {picks for picks, uses in Counter(clicks).items() if uses > 1}
            require(shared.isdisjoint(at_once), "choices.py gives two moves the same picks")
            cases += 1
    return cases


def check_table(playthrough: Playthrough) -> int:
    """Every position can be described, which changes nothing, and has all that a choice picks."""
    if not has_table(playthrough.rules):
        return 0
    names, cases = [f"Player {seat}" for seat in range(playthrough.players)], 0
    for game in playthrough.walk():
        before = fingerprint(game)
        tables = {seat: table_of(game, seat, names) for seat in (None, *range(game.players))}
        require(fingerprint(game) == before, "table.py changed the game")
        if len(game.legal()) > 1 and (table := tables[game.actor]):
            wanted = {pick for choice in question_for(game, names).choices for pick in choice.picks}
            missing = sorted(wanted - picks_on(table))
            require(not missing, f"choices.py picks {missing}, which table.py does not have")
        cases += any(tables.values())
    return cases


def check_emblem(playthrough: Playthrough) -> int:
    """It is SVG that a browser will show as a picture."""
    rules = playthrough.rules
    if (file := parts.path(rules, parts.EMBLEM)) is None:
        return 0
    try:
        root = ElementTree.parse(file).getroot()
    except ElementTree.ParseError as error:
        raise parts.broken(rules, parts.EMBLEM, str(error)) from None
    if root.tag != "{http://www.w3.org/2000/svg}svg":
        problem = 'it must begin <svg xmlns="http://www.w3.org/2000/svg"'
        raise parts.broken(rules, parts.EMBLEM, problem)
    return 1
