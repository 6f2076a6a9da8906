"""Playing a claimed match through the arena. `results` and `pausing` store what comes of it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, closing, suppress
from dataclasses import replace
from time import monotonic

from arena import intake, languages, trial
from arena.house import HouseBot
from arena.match import play_match
from arena.referee.player import HousePlayer, Player
from arena.referee.program import ProgramPlayer
from arena.source import Rejected, Source
from sandbox import Limits, Sandbox
from snowpit.bots.house import house_bot_of, house_submission
from snowpit.bots.models import Submission
from snowpit.bots.workspace import built
from snowpit.matches.blame import rule_out_our_errors
from snowpit.matches.metering import Metered
from snowpit.matches.models import Match, Seat
from snowpit.matches.outcome import Outcome
from snowpit.matches.pausing import saved_progress
from snowpit.operations.equipment import Equipment

Checkpoint = Callable[[], None]
"""Called between games and during long turns. It raises Interrupted to stop at once."""
GiveWay = Callable[[float], bool]
"""Asked between games whether to stop, given the seconds that starting again would cost."""


class Interrupted(Exception):
    """The worker is stopping, or its claim has gone."""


def play(
    match: Match, equipment: Equipment, checkpoint: Checkpoint, give_way: GiveWay = lambda _: False
) -> Outcome:
    """Play on from where it was left. A GameError voids the match, and any other the attempt."""
    seats = list(match.seats.select_related("submission__bot"))
    is_trial = match.purpose == Match.Purpose.TRIAL
    outcome = Outcome(match, seats + (_opponents(match) if is_trial else []), saved_progress(match))
    first, began = len(outcome.progress.results), monotonic()
    with ExitStack() as in_play:

        def entrant(seat: Seat) -> Player:
            player = _player(seat.submission, match, equipment, checkpoint, in_play)
            totals = outcome.progress.seats[seat.entrant]
            return Metered(player, not seat.submission.is_house, totals)

        with suppress(Interrupted):
            if is_trial:
                _play_trial(outcome, entrant, equipment, give_way)
            elif match.purpose == Match.Purpose.PRACTICE:
                _play_practice(outcome, entrant, checkpoint, give_way)
            else:
                _play_games(outcome, [entrant(seat) for seat in seats], checkpoint, give_way)
        rule_out_our_errors(outcome, equipment, first, began)
    return outcome


def _play_games(
    outcome: Outcome, entrants: list[Player], checkpoint: Checkpoint, give_way: GiveWay
) -> None:
    match = outcome.match
    done = match.skipped + len(outcome.progress.results)
    checkpoint()
    games = play_match(
        match.game_rules, match.variant, entrants, match.seed, match.deals, done, _stand_in(match)
    )
    with closing(games):
        for game in games:
            outcome.add(game)
            if match.games_done >= match.planned_games or _a_draft_has_faulted(outcome):
                break
            checkpoint()
            if give_way(outcome.restart_seconds):
                return
    outcome.finish()


def _a_draft_has_faulted(outcome: Outcome) -> bool:
    """That ends its run: its author has something to mend, and each timeout holds a worker."""
    totals = outcome.progress.seats
    return any(totals[seat.entrant].faults for seat in outcome.seats if seat.submission.is_practice)


def _play_practice(
    outcome: Outcome, entrant: Callable[[Seat], Player], checkpoint: Checkpoint, give_way: GiveWay
) -> None:
    [own] = [seat for seat in outcome.seats if seat.submission.is_practice]
    try:
        draft = entrant(own)
    except Rejected as rejection:
        if outcome.progress.results:
            raise  # it built before, so this worker is at fault
        outcome.finish(str(rejection))
        return
    # Apart from the draft's, since an opponent's build messages quote its source.
    entrants = [draft if seat is own else entrant(seat) for seat in outcome.seats]
    _play_games(outcome, entrants, checkpoint, give_way)


def _play_trial(
    outcome: Outcome, entrant: Callable[[Seat], Player], equipment: Equipment, give_way: GiveWay
) -> None:
    match, progress, seat = outcome.match, outcome.progress, outcome.seats[0]
    pending = Submission.objects.filter(pk=seat.submission_id, status=Submission.Status.PENDING)
    pending.update(stage=Submission.Stage.BUILDING)
    try:
        bot = entrant(seat)
    except Rejected as rejection:
        if progress.results:
            raise  # it built before, so this worker is at fault
        del outcome.seats[1:]
        outcome.finish(_with_choice(str(rejection), seat.submission))
        return
    pending.update(stage=Submission.Stage.TRIAL)
    played = trial.run_trial(
        match.game_rules,
        match.variant,
        match.players,
        bot,
        match.seed,
        should_pause=lambda: give_way(0),
        paused_at=(progress.deals or trial.DEALS, len(progress.results)),
        substitute=_stand_in(match),
    )
    match.deals = progress.deals = played.deals
    for game in played.games:
        outcome.add(game)
    if played.finished:
        outcome.finish(played.reason and _explained(played.reason, seat.submission, equipment))


def _explained(reason: str, submission: Submission, equipment: Equipment) -> str:
    with _built(submission, equipment) as source:
        return _with_choice(languages.with_advice(reason, source), submission)


def _with_choice(reason: str, submission: Submission) -> str:
    return languages.with_choice(reason, submission.language, submission.entry)


def _stand_in(match: Match) -> HouseBot:
    return house_bot_of(match.game_rules, match.stand_in)


def _opponents(match: Match) -> list[Seat]:
    """A trial's, which are stored with its result."""
    assert match.ladder
    return [
        Seat(match=match, entrant=entrant, submission=house_submission(match.ladder, opponent))
        for entrant, opponent in enumerate(
            trial.trial_opponents(match.game_rules, match.players, _stand_in(match)), 1
        )
    ]


def _player(
    submission: Submission,
    match: Match,
    equipment: Equipment,
    checkpoint: Checkpoint,
    in_play: ExitStack,
) -> Player:
    if submission.is_house:
        return HousePlayer(house_bot_of(match.game_rules, submission.digest, _stand_in(match)))
    sandbox = _sandbox(equipment)
    source = in_play.enter_context(_built(submission, equipment))
    program = languages.program(source, sandbox, Limits(memory_mb=match.memory_mb))
    program = replace(program, in_a_copy=True)
    prints, values = submission.is_practice, intake.stored_values(source.folder)
    return ProgramPlayer(sandbox, program, match.allowance, checkpoint, prints, values)


def _built(submission: Submission, equipment: Equipment) -> AbstractContextManager[Source]:
    toolchain = equipment.languages[submission.language]["version"]
    return built(submission, _sandbox(equipment), toolchain)


def _sandbox(equipment: Equipment) -> Sandbox:
    assert equipment.sandbox, "a worker with no sandbox offers no language, so it claims no upload"
    return equipment.sandbox
