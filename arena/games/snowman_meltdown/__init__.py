"""Snowman Meltdown, by Ron and Marty Hale-Evans: keep the last snowman. See rules.md."""

from arena.games.snowman_meltdown.messages import Event, View
from arena.games.snowman_meltdown.rules import SnowmanMeltdown

__all__ = ["Event", "SnowmanMeltdown", "View"]
