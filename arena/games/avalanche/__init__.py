"""Avalanche, by Légrády Gábor and Kápolnás György: collect the most cards. See rules.md."""

from arena.games.avalanche.messages import Event, View
from arena.games.avalanche.rules import Avalanche

__all__ = ["Avalanche", "Event", "View"]
