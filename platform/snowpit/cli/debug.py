"""`snowpit debug`: put a bot through a recorded game again, at your own pace."""

import sys
from pathlib import Path
from textwrap import indent
from typing import Annotated

import typer

from arena.games.wording import counted
from arena.local.bots import prepared, values_named
from arena.local.debugging import DebuggedBot, Ended, from_its_own_files, start_for_debugging
from arena.local.signals import signals_noticed
from arena.parameters import Values, as_text, values_of
from arena.referee.faults import account_of
from arena.referee.log import printable
from arena.referee.output import Answer
from arena.referee.player import SeatRecord
from arena.referee.program import note_text
from arena.referee.transcript import Sent
from arena.replay import walk
from arena.replay.words import opening_of
from arena.source import Rejected
from snowpit.cli import options, recorded_games
from snowpit.cli.exits import bad, wrong_usage
from snowpit.cli.recorded_games import Lifetime, RecordedGame
from snowpit.cli.running_bots import running_bots
from snowpit.client.matches import is_address

app = typer.Typer(add_completion=False)

_REPLAY = "A replay file, or the address of a match or of one of its games."
_SEAT = "Yours, from 0. Needed only if it cannot be told."


@app.command(epilog="Example: snowpit debug avalanche my-bot lost.json --seat 1 --stop 57")
def debug(
    game: options.GameId,
    bot: Annotated[str, typer.Argument(metavar="BOT", help="Its source, or cmd:COMMAND.")],
    replay: Annotated[str, typer.Argument(metavar="REPLAY", help=_REPLAY)],
    seat: Annotated[int | None, typer.Option(min=0, metavar="N", help=_SEAT)] = None,
    stop: Annotated[
        int | None, typer.Option(min=0, metavar="STEP", help="Wait here, for a debugger.")
    ] = None,
    messages: Annotated[
        bool, typer.Option("--messages", help="Print what it would be sent, and run nothing.")
    ] = False,
) -> None:
    """Feed a bot what it was sent in a recorded game, with no clock, and show what it does now."""
    rules = options.game_named(game)
    if is_address(replay):
        lifetimes = recorded_games.from_site(replay, rules, seat)
    else:
        lifetimes = recorded_games.from_file(Path(replay), rules, seat)
    games = [each for lifetime in lifetimes for each in lifetime]
    if messages:
        values = _values_now(bot)
        sys.stdout.buffer.writelines(sent.line for each in games for sent in each.messages(values))
        return
    if stop is not None:
        _check_stop(stop, [each for each in games if each.wanted])

    setting = options.setting_from(rules, rules.default_players, None, options.USUAL_CLOCK, "none")
    with running_bots(), prepared([bot], setting) as (ready,):
        if ready.program is None:
            wrong_usage(f"{bot} is not a program. Give your own bot's file or folder.")
        program = from_its_own_files(ready.program, Path(bot))
        for lifetime in lifetimes:
            with start_for_debugging(program) as process:
                _go_through(lifetime, process, values_of(ready.parameters), stop)


def _values_now(bot: str) -> Values | None:
    """Printing its messages needs no bot that works."""
    with running_bots():
        try:
            return values_named(bot)
        except (Rejected, OSError) as error:
            typer.echo(f"{error}\nSo the messages have the parameters that it had then.", err=True)
            return None


def _check_stop(stop: int, games: list[RecordedGame]) -> None:
    if len(games) > 1:
        wrong_usage("A step belongs to one game, so give --stop with an address like .../games/0/.")
    steps = [sent.step for sent in games[0].messages() if sent.step is not None]
    if stop not in steps:
        nearest = sorted(sorted(steps, key=lambda step: abs(step - stop))[:3])
        advice = f"Try {' or '.join(map(str, nearest))}." if steps else "It never was."
        wrong_usage(f"Seat {games[0].seat} was not asked for step {stop}. {advice}")


def _go_through(lifetime: Lifetime, bot: DebuggedBot, values: Values, stop: int | None) -> None:
    for game in lifetime:
        turns = differences = 0
        if game.wanted and (opening := opening_of(game.replay)):
            typer.echo(f"{game.title}: {opening}", err=True)
        for sent in game.messages(values):
            if sent.id is None:
                bot.tell(sent.line)
                continue
            if game.wanted and sent.step == stop:
                _pause(game, sent, bot)
            try:
                answer = bot.ask(sent.line, sent.id)
            except Ended as ending:
                _report_ending(game, sent, bot, ending)
                _report_record(game, values)
                return
            turns += 1
            if game.wanted and answer.move != sent.move:
                differences += 1
                typer.echo(printable(_difference(game, sent, answer.move)))
            if game.wanted:
                _report_notes(game.record, sent, answer)
        if game.wanted:
            _report_record(game, values)
            outcome = f"{differences} of {turns}" if differences else f"none of {turns}"
            typer.echo(f"{game.title}, seat {game.seat}: {outcome} moves differ.")
        else:
            typer.echo(f"{game.title}, played before: {counted(turns, 'turn')} fed.", err=True)


def _difference(game: RecordedGame, sent: Sent, move: object) -> str:
    then = f"faulted ({game.fault})" if sent.move is None else f"played '{sent.move}'"
    illegal = "" if move in sent.legal else ", which is not legal"
    return f"Step {sent.step}: it {then}, and now plays {move!r:.200}{illegal}."


def _report_notes(record: SeatRecord | None, sent: Sent, answer: Answer) -> None:
    then = record.notes.get(sent.step or 0) if record else None
    now = None if answer.note is None else note_text(answer.note)
    if then is not None and then != now:
        typer.echo(printable(f"  note at step {sent.step}, then: {then}"))
    if now is not None:
        typer.echo(f"  note at step {sent.step}: {now}")


def _report_record(game: RecordedGame, values: Values) -> None:
    if (record := game.record) is None or record.slowest is None:
        return
    slowest_ms, step = record.slowest
    lines = [
        f"When it was played, it used {record.cpu_ms:,.1f} ms of CPU time and "
        f"{record.memory_mb:,.0f} MiB. Its slowest move took {slowest_ms:,.1f} ms, at step {step}."
    ]
    if record.parameters and record.parameters != values:
        lines.append(f"Its parameters were then {as_text(record.parameters)}.")
    if record.fault:
        lines.append(f"Its fault was: {account_of(record)}")
    elif record.log.strip():
        lines.append(f"Its log was:\n{indent(record.log.rstrip(), '  ')}")
    typer.echo(printable("\n".join(lines)))


def _report_ending(game: RecordedGame, sent: Sent, bot: DebuggedBot, ending: Ended) -> None:
    what = f"{game.title}, step {sent.step}: the bot {ending} without answering"
    if sent.move is None:
        typer.echo(f"{what}. This is where it faulted ({game.fault}).")
    elif bot.answers:
        typer.echo(f"{what}, where it had played '{sent.move}'.")
    else:
        bad(f"{what} any turn. Mend what it printed above, and try `snowpit check`.")


def _pause(game: RecordedGame, sent: Sent, bot: DebuggedBot) -> None:
    position = next(each for each in walk(game.replay) if each.steps_taken == sent.step)
    names = [f"{seat} {player.name}" for seat, player in enumerate(game.replay.players)]
    typer.echo(printable(f"\n{position.game.text(names, game.seat)}\n"), err=True)
    typer.echo(f"Legal: {', '.join(sent.legal)}", err=True)
    typer.echo(
        f"Stopped before step {sent.step}. The bot is process {bot.pid}: "
        "attach your debugger, then press Enter.",
        err=True,
    )
    with signals_noticed():
        sys.stdin.buffer.readline()
