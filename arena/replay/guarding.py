"""For whoever takes a replay through its game's code, which may fail."""

from contextlib import AbstractContextManager, nullcontext

from arena.game_errors import guarded
from arena.games import NoSuchGame, find_game
from arena.replay.format import BadReplay, Replay


def guarding(replay: Replay, suspect: str) -> AbstractContextManager[None]:
    """Within it, an exception becomes a GameError, unless it says that the replay is bad."""
    try:
        rules = find_game(replay.game, replay.rules)
    except NoSuchGame:
        return nullcontext()  # then none of its code can run
    return guarded(rules, suspect, which="a replay", but=(BadReplay, OSError))
