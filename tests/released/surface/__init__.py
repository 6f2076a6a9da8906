"""All that a program may rely on, as lines of text with one fact each.

    python arena.bot.run takes choose by name
    python arena.bot.run requires choose

A fact with "requires" is a demand on the program: it may go, but a subject that was released may
not gain one. Any other fact is an offer: more may come, but none may go.

Facts are named for how a program reaches a thing, never for where it is defined.
"""

from tests.released.surface import commands, operation, python, routes


def facts():
    return {fact for part in (python, commands, operation, routes) for fact in part.facts()}


def breaks(released, today):
    """How a program written against `released` could fail today."""
    gone = [
        fact
        for fact in released - today
        if " requires " not in fact and not _has_gained_a_type(fact, today)
    ]
    demanded = [
        fact
        for fact in today - released
        if " requires " in fact and _describes(released, subject=fact.partition(" requires ")[0])
    ]
    return sorted([*(f"gone: {fact}" for fact in gone), *(f"new: {fact}" for fact in demanded)])


def _has_gained_a_type(fact, today):
    return fact.endswith(" is anything") and _describes(today, fact.removesuffix(" is anything"))


def _describes(known, subject):
    return any(fact == subject or fact.startswith(f"{subject} ") for fact in known)


def record(folder):
    (folder / "surface.txt").write_text("".join(f"{fact}\n" for fact in sorted(facts())))
