"""Melding Snow, by Jonathan Chaffer: four hands of a climbing game. See rules.md."""

from arena.games.melding_snow.messages import Event, View
from arena.games.melding_snow.rules import MeldingSnow

__all__ = ["Event", "MeldingSnow", "View"]
