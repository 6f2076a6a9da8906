"""Before a crash or a failed build counts against a bot, we look for a cause of our own."""

from arena import languages
from sandbox import SandboxError
from snowpit.bots.models import Submission
from snowpit.bots.workspace import check_build
from snowpit.matches.models import Match
from snowpit.matches.outcome import Outcome
from snowpit.operations.equipment import Equipment

# A damaged runtime may also print its complaint where a move should be.
_DOUBTFUL = {"crash", "illegal"}
_TRUSTED_FOR_A_RUN = 60.0
"""Seconds. A practice run counts for nothing, and its author is waiting."""


def rule_out_our_errors(outcome: Outcome, equipment: Equipment, first: int, began: float) -> None:
    """Of the games from `first`, which began then. Raises SandboxError, which voids the attempt."""
    suspects = _suspects(outcome, first)
    if not (suspects and equipment.sandbox):
        return
    languages.check_lent(began)
    for suspect in suspects:
        check_build(suspect, equipment.sandbox, equipment.languages[suspect.language]["version"])
    trusted = _TRUSTED_FOR_A_RUN * (outcome.match.purpose == Match.Purpose.PRACTICE)
    if broken := equipment.broken({each.language for each in suspects}, trusted):
        raise SandboxError(" ".join(broken.values()))


def _suspects(outcome: Outcome, first: int) -> set[Submission]:
    entrants = {
        game["seating"][fault["seat"]]
        for game in outcome.progress.results[first:]
        for fault in game["faults"]
        if fault["kind"] in _DOUBTFUL
    }
    uploads = [seat for seat in outcome.seats if not seat.submission.is_house]
    return {seat.submission for seat in uploads if outcome.rejection or seat.entrant in entrants}
