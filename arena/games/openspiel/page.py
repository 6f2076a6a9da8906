"""The part of a rules page that all of OpenSpiel's games have in common."""

from arena.games.openspiel.parameters import write_variant
from arena.games.openspiel.rules import SpielGame

_LEAD = """\
# {title}

{title} is played here by OpenSpiel's rules for `{name}`. Its authors describe it in their
[list of games](https://openspiel.readthedocs.io/en/latest/games.html).
"""

_COMMON = """
## Moves and the view

A move is OpenSpiel's number for the action, as a string such as `"3"`. Simultaneous moves are taken
seat by seat, and none is shown until all are in. Places follow OpenSpiel's returns, and a score is
the return, rounded. A Python bot may import `pyspiel`.

| in the view | meaning |
|---|---|
| `seat`, `players`, `variant` | Your seat, and the table. |
| `game` | What to give `pyspiel.load_game`. |
| `names` | OpenSpiel's name for each legal move. |
| `observation` | OpenSpiel's text for what you see, if it has one. |
| `tensor` | Its numbers for what you know, if any: `[index, value]` for each that is not 0. |
| `choice` | Your sealed action, while others choose. |
"""

_OPEN = """\
| `actor` | The seat to move. |
| `history` | Every action so far, chance's included. |

Events are `move`, `chance` and, for simultaneous moves, `reveal`. In Python, `turn.sample().state`
is the position as a `pyspiel.State`, ready to search.
"""

_SECRET = """\
| `information` | OpenSpiel's text for all that you know and remember, if it has one. |

This game has secrets, so you are told no other seat's action and no chance outcome, but as these
texts show them. Your own moves are `move` events. Where there is no `information`, each change in
your observation is an `observe` event. There is no forward model, and no `house:search`.
"""

_PARAMETERS = """
## Parameters

A variant sets any of these, as in `--variant NAME=VALUE,NAME=VALUE`. These are their usual values:

{usual}
"""


def page_of(game: type[SpielGame], own: str | None) -> str:
    """`own` is the rules.md of a game that has one."""
    page = own or _LEAD.format(title=game.title, name=game.kind.short_name)
    page += _COMMON + (_SECRET if game.has_secrets else _OPEN)
    if settings := [write_variant({name: value}) for name, value in game.defaults.items()]:
        usual = "\n".join(f"- `{' '.join(setting.split())}`" for setting in settings)
        page += _PARAMETERS.format(usual=usual)
    return page
