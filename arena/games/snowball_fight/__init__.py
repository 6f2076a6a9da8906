"""Snowball Fight, by Thomas Shepherd: be the last with fewer than ten hits. See rules.md."""

from arena.games.snowball_fight.messages import Event, View
from arena.games.snowball_fight.rules import SnowballFight

__all__ = ["Event", "SnowballFight", "View"]
