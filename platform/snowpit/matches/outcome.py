"""What an attempt at a match has come to, game by game."""

from time import monotonic

import msgspec

from arena.games import Json
from arena.match import MatchGame
from arena.ratings.elo import pair_score
from arena.replay import encode_replay
from snowpit.bots.models import Submission
from snowpit.matches.models import Match, Seat
from snowpit.matches.pausing import Progress


class Outcome:
    def __init__(self, match: Match, seats: list[Seat], progress: Progress) -> None:
        self.match, self.seats, self.progress = match, seats, progress
        self.finished = False
        self.rejection: str | None = None
        """Why a trial failed, or a practice run could not be built."""
        self._players = [_describe(seat.submission) for seat in seats]
        self._began = monotonic() - progress.seconds

    @property
    def restart_seconds(self) -> float:
        return sum(seat.starting_seconds / max(1, seat.starts) for seat in self.progress.seats)

    def add(self, game: MatchGame) -> None:
        match, progress, played = self.match, self.progress, game.played
        where = {"deal": game.deal, "rotation": game.rotation}
        result = where | {"seating": game.seating} | msgspec.to_builtins(played.result)
        if played.digest:
            result["digest"] = played.digest
        replay = encode_replay(
            match.game_rules,
            match.variant,
            [self._players[entrant] for entrant in game.seating],
            played.steps,
            played.result,
            match=match.pk,
            seed=match.seed,
            **where,
        )
        progress.results.append(result)
        progress.replays.append(replay)
        for entrant, record in zip(game.seating, played.records, strict=True):
            if record:
                totals = progress.seats[entrant]
                if self._keeps_records_of(entrant):
                    totals.records.append(msgspec.json.encode(record))
                totals.faults += record.fault is not None
                totals.peak_memory = max(totals.peak_memory, record.peak_memory)
                totals.cpu_us += sum(record.cpu_us)
        progress.seconds = monotonic() - self._began
        match.games_done = len(progress.results)
        match.seconds = progress.seconds * match.planned_games / match.games_done

    def _keeps_records_of(self, entrant: int) -> bool:
        """A practice run leaves nothing on its opponents' share of the disk."""
        is_practice = self.match.purpose == Match.Purpose.PRACTICE
        return not is_practice or self.seats[entrant].submission.is_practice

    def finish(self, rejection: str | None = None) -> None:
        """Put the totals on the match and its seats."""
        match, progress = self.match, self.progress
        self.finished, self.rejection = True, rejection
        match.deals, match.seconds = progress.deals, monotonic() - self._began
        match.results, match.games = progress.results, len(progress.results)
        if not match.games:
            return
        games = match.ranks_by_entrant()
        for seat, totals in zip(self.seats, progress.seats, strict=True):
            scores = [
                pair_score(ranks[seat.entrant], rank)
                for ranks in games
                for other, rank in enumerate(ranks)
                if other != seat.entrant
            ]
            seat.score = sum(scores) / len(scores) if scores else None
            seat.faults, seat.peak_memory = totals.faults, totals.peak_memory
            seat.cpu_ms = totals.cpu_us / 1000 / match.games
            seat.game_seconds = totals.playing_seconds / match.games
            seat.start_seconds = totals.starting_seconds / max(1, totals.starts)


def _describe(submission: Submission) -> Json:
    """A player as a replay names it. Owners are left out, since their names can be erased."""
    return {"name": submission.bot.name, "version": submission.version, "submission": submission.pk}
