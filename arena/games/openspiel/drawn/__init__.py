"""A folder for each game that is drawn, under OpenSpiel's name for it.

A table.py reads only the game's picture and its log, and imports no OpenSpiel, so that a replay is
still drawn from its recording. A choices.py is for live games, and may ask OpenSpiel.
"""

from pkgutil import iter_modules

from arena.games.openspiel import id_of


def drawn_ids() -> list[str]:
    return [id_of(folder.name) for folder in iter_modules(__path__) if folder.ispkg]
