"""Checks on what a game tells bots and people."""

import msgspec

from arena.conformance.playthrough import Playthrough, Violation, as_sent, fingerprint, require
from arena.games import Json
from arena.schemas import alternatives


def check_messages(playthrough: Playthrough) -> int:
    """Views and events are JSON of the declared types, and stay as they were when given out."""
    given: list[tuple[Json, Json]] = []
    logged = 0
    for game in playthrough.walk():
        view = game.view(playthrough.at % game.players)
        given.append((view, as_sent(view)))
        _require_type(given[-1][1], game.view_type)
        for event in game.log[logged:]:
            given.append((event, as_sent(event)))
            require(isinstance(event.get("type"), str), f"the event {event} has no `type`")
            _require_type(given[-1][1], game.event_type)
        logged = len(game.log)
    for message, as_it_was in given:
        require(as_sent(message) == as_it_was, f"later play changed {as_it_was!r:.200}")
    return len(given)


def _require_type(message: Json, kind: object) -> None:
    complaints = []
    for alternative in alternatives(kind):
        try:
            # A field that the type does not name is dropped, so the two then differ.
            if as_sent(msgspec.convert(message, alternative)) == message:
                return
            complaints.append("it has a field that its type does not name")
        except msgspec.ValidationError as error:
            complaints.append(str(error))
    raise Violation(f"{message!r:.200} is not of its declared type: {'; '.join(complaints)}")


def check_words(playthrough: Playthrough) -> int:
    """Every step has its sentence, every position its frame and text, and the end its reason."""
    names = [f"Player {seat}" for seat in range(playthrough.players)]
    logged = 0
    for game in playthrough.walk():
        events, logged = game.log[logged:], len(game.log)
        require(events or not playthrough.at, "the step logged no event")
        for event in events:
            require(game.narrate(event, names), f"`narrate` has no words for {event}")
        for seat in (None, playthrough.at % game.players):
            require(as_sent(game.frame(seat)), "the frame is empty")
            require(game.text(names, seat), "the text is empty")
    before, reasons = fingerprint(game), game.explain_ranks(names)
    require(
        isinstance(reasons, str) and reasons, f"`explain_ranks` gave {reasons!r:.80}, not words"
    )
    require(fingerprint(game) == before, "`explain_ranks` changed the game")
    return playthrough.at
