"""Playing a claimed match through the arena. Nothing here is stored: see `results`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import msgspec

from arena import languages
from arena.games import Json
from arena.house import find_house_bot
from arena.match import MatchGame, play_match
from arena.ratings.elo import pair_score
from arena.referee.player import HousePlayer, Player
from arena.referee.program import ProgramPlayer
from arena.replay import encode_replay
from arena.source import Rejected
from arena.trial import run_trial
from sandbox import Limits
from snowpit.bots.house import house_digest, house_submission
from snowpit.bots.models import Submission
from snowpit.bots.workspace import built
from snowpit.matches.metering import Metered
from snowpit.matches.models import GameResult, Match, Seat
from snowpit.operations.equipment import Equipment

Checkpoint = Callable[[], None]
"""Called between games and during long turns. It raises to give the match up."""


@dataclass
class Outcome:
    """A match's games, encoded as they end so that a long match holds little memory."""

    match: Match
    seats: list[Seat]
    rejection: str | None = None
    results: list[GameResult] = field(default_factory=list)
    replays: list[bytes] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.records: list[list[bytes]] = [[] for _ in range(self.match.players)]
        self._players = [_describe(seat.submission) for seat in self.seats]

    def add(self, game: MatchGame) -> None:
        match, played = self.match, game.played
        where = {"deal": game.deal, "rotation": game.rotation}
        self.results.append(where | {"seating": game.seating} | msgspec.to_builtins(played.result))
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
        self.replays.append(replay)
        for entrant, record in zip(game.seating, played.records, strict=True):
            if record:
                seat = self.seats[entrant]
                self.records[entrant].append(msgspec.json.encode(record))
                seat.faults += record.fault is not None
                seat.peak_memory = max(seat.peak_memory, record.peak_memory)
                seat.cpu_ms += (sum(record.cpu_us) / 1000 - seat.cpu_ms) / len(self.results)

    def add_all(self, games: Iterable[MatchGame], checkpoint: Checkpoint) -> None:
        for game in games:
            checkpoint()
            self.add(game)
        self.match.results, self.match.games = self.results, len(self.results)
        self._score_seats()

    def _score_seats(self) -> None:
        games = self.match.ranks_by_entrant()
        for seat in self.seats:
            scores = [
                pair_score(ranks[seat.entrant], rank)
                for ranks in games
                for other, rank in enumerate(ranks)
                if other != seat.entrant
            ]
            seat.score = sum(scores) / len(scores) if scores else None


def play(match: Match, equipment: Equipment, checkpoint: Checkpoint) -> Outcome:
    """Play the match. Any exception is our error, and voids the attempt."""
    seats = list(match.seats.select_related("submission__bot__owner"))
    if match.purpose == Match.Purpose.TRIAL:
        return _play_trial(match, seats[0], equipment, checkpoint)

    entrants = [
        Metered(
            _player(seat.submission, match, equipment, checkpoint), not seat.submission.is_house
        )
        for seat in seats
    ]
    outcome = Outcome(match, seats)
    games = play_match(match.game_rules, match.variant, entrants, match.seed, match.deals)
    try:
        outcome.add_all(games, checkpoint)
    finally:
        for entrant in entrants:
            entrant.close()
    for seat, entrant in zip(seats, entrants, strict=True):
        seat.game_seconds = entrant.playing_seconds / match.games
        seat.start_seconds = entrant.starting_seconds / match.players
    return outcome


def _play_trial(match: Match, seat: Seat, equipment: Equipment, checkpoint: Checkpoint) -> Outcome:
    assert match.ladder
    pending = Submission.objects.filter(pk=seat.submission_id, status=Submission.Status.PENDING)
    pending.update(stage=Submission.Stage.BUILDING)
    try:
        player = _player(seat.submission, match, equipment, checkpoint)
    except Rejected as rejection:
        return Outcome(match, [seat], str(rejection))
    pending.update(stage=Submission.Stage.TRIAL)
    trial = run_trial(match.game_rules, match.variant, match.players, player, match.seed)
    opponents = [
        Seat(match=match, entrant=entrant, submission=house_submission(match.ladder, opponent))
        for entrant, opponent in enumerate(trial.opponents, 1)
    ]
    match.deals = trial.deals
    outcome = Outcome(match, [seat, *opponents], trial.reason)
    outcome.add_all(trial.games, checkpoint)
    return outcome


def _player(
    submission: Submission, match: Match, equipment: Equipment, checkpoint: Checkpoint
) -> Player:
    if submission.is_house:
        bot = find_house_bot(match.game_rules, submission.bot.name)
        if house_digest(bot) != submission.digest:
            raise RuntimeError(f"This worker has {house_digest(bot)}, not {submission.digest}.")
        return HousePlayer(bot)
    sandbox = equipment.sandbox
    assert sandbox, "a worker with no sandbox offers no language, so it claims no upload"
    source = built(submission, sandbox, equipment.languages[submission.language]["version"])
    program = languages.program(source, sandbox, Limits(memory_mb=match.memory_mb))
    return ProgramPlayer(sandbox, program, match.allowance, checkpoint)


def _describe(submission: Submission) -> Json:
    """A player as a replay names it. Owners are left out, since their names can be erased."""
    return {"name": submission.bot.name, "version": submission.version, "submission": submission.pk}
