"""Must Not Follow: a shedding game in which no meld type comes twice in a trick. See rules.md."""

from arena.games.must_not_follow.messages import Event, View
from arena.games.must_not_follow.rules import MustNotFollow

__all__ = ["Event", "MustNotFollow", "View"]
