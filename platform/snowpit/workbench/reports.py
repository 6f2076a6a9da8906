"""A run as the workbench shows it: how far it has got, its score, and each of its games."""

from collections.abc import Collection
from typing import Any

from django.urls import reverse

from arena.ratings.sequential import game_score
from arena.referee.player import SeatRecord
from arena.referee.transcript import transcript
from arena.replay import Replay, decode_replay
from snowpit.errors import Refused
from snowpit.matches.files import read_records, read_replays
from snowpit.matches.models import GameResult, Match, Seat
from snowpit.matches.waits import wait_for
from snowpit.workbench import scores
from snowpit.workbench.marks import find_marks
from snowpit.workbench.models import Run

Report = dict[str, Any]

WORST_SHOWN = 5


def report(run: Run) -> Report:
    match = run.match
    told: Report = {"id": run.pk, "status": run.status, "match": run.match_id}
    if run.reason is not None:
        return told | {"reason": run.reason, "marks": find_marks(run.reason, _file_names(run))}
    assert match
    if run.status != Run.Status.FINISHED:
        return told | {"wait": wait_for(match)}
    own = _own_seat(run)
    games = [_game_line(index, game, own.entrant) for index, game in enumerate(match.results)]
    worst = sorted(games, key=lambda game: (not game["fault"], game["share"], game["lead"]))
    told |= {"games": len(games), "worst": worst[:WORST_SHOWN]}
    if len(games) > match.players and not own.faults:
        told["score"] = _score(run, match, own)
    return told


def game_report(run: Run, index: int) -> Report:
    match = run.match
    replays, records = (read_replays(match), read_records(_own_seat(run))) if match else ([], [])
    if not match or index >= len(replays):
        raise Refused("That game has been pruned to save space. Run it again.")
    game, replay = match.results[index], decode_replay(replays[index])
    line = _game_line(index, game, _own_seat(run).entrant)
    record = records[index] if index < len(records) else SeatRecord(bot_seed=0)
    # A process numbers its turns through all the games of a rotation.
    earlier = zip(records[:index], match.results, strict=False)
    turns = sum(len(each.steps) for each, then in earlier if then["rotation"] == game["rotation"])
    sent = transcript(replay, line["seat"], match.allowance, record, turns)
    return line | {
        "match": match.pk,
        "address": reverse("reel", args=[match.pk, index]),
        "tones": game["seating"],
        "record": record,
        "sent": {each.step: each.line.decode() for each in sent if each.step is not None},
        "marks": find_marks(record.log, _file_names(run)) if record.fault else [],
        "before": _before(run, replay, line["seat"]),
    }


def _own_seat(run: Run) -> Seat:
    return Seat.objects.select_related("match").get(match=run.match_id, submission=run.program_id)


def _file_names(run: Run) -> Collection[str]:
    return list(run.draft.files) if run.draft else [run.program.entry]


def _game_line(index: int, game: GameResult, entrant: int) -> Report:
    seat = game["seating"].index(entrant)
    others = [score for at, score in enumerate(game["scores"]) if at != seat]
    return {
        "index": index,
        "deal": game["deal"] + 1,
        "seat": seat,
        "rank": game["ranks"][seat],
        "points": game["scores"][seat],
        "share": game_score(seat, game["ranks"]),
        "lead": game["scores"][seat] - max(others, default=0),
        "fault": next((each["kind"] for each in game["faults"] if each["seat"] == seat), None),
    }


def _score(run: Run, match: Match, own: Seat) -> Report:
    deals = scores.scores_by_deal(match, own.entrant)
    told: Report = {"now": scores.score(deals), "against": _opponents(run)}
    told |= {"deals": len(deals.by_deal), "repeats": match.repeats}
    if previous := _previous_scored(run):
        assert previous.match
        old = scores.scores_by_deal(previous.match, _own_seat(previous).entrant)
        same = (previous.match.seed, previous.match.games) == (match.seed, match.games)
        told |= {"previous": scores.score(old), "same_deals": same}
        told["gain"] = scores.gain(deals, old, same_deals=same)
    return told


def _opponents(run: Run) -> list[str]:
    seats = Seat.objects.filter(match=run.match_id).exclude(submission=run.program_id)
    others = [seat.submission for seat in seats.select_related("submission__bot")]
    return [str(each.bot if each.is_house else each) for each in others]


def _previous_scored(run: Run) -> Run | None:
    """The same draft's last whole run of many deals, against the same opponents."""
    assert run.match
    earlier = Run.objects.filter(by=run.by_id, draft=run.draft_id, pk__lt=run.pk)
    scored = earlier.filter(match__games__gt=run.match.players)
    table = _table(run)
    for each in scored.select_related("match").order_by("-pk")[:10]:
        if _table(each) == table and not _own_seat(each).faults:
            return each
    return None


def _table(run: Run) -> list[int]:
    seats = Seat.objects.filter(match=run.match_id).exclude(submission=run.program_id)
    return list(seats.values_list("submission", flat=True))


def _before(run: Run, replay: Replay, seat: int) -> Report | None:
    """The same game as it was last played, and the first step at which the two part."""
    if (match := run.repeats) is None:
        return None
    where = (replay.deal, replay.rotation)
    for game, document in zip(match.results, read_replays(match), strict=False):
        if (game["deal"], game["rotation"]) == where:
            change = _first_change(decode_replay(document).steps, replay.steps)
            fault = next((each for each in game["faults"] if each["seat"] == seat), None)
            result = {"rank": game["ranks"][seat], "points": game["scores"][seat]}
            return result | {"fault": fault, "change": change}
    return None


def _first_change(old: list[Any], new: list[Any]) -> Report | None:
    for step, (was, now) in enumerate(zip(old, new, strict=False)):
        if was != now:
            return {
                "step": step,
                "seat": now.get("seat"),
                "was": was.get("move"),
                "now": now.get("move"),
            }
    return None
