"""A bot's private record of one game, as templates/viewer/record.html shows it on the site."""

from html import escape

from arena.games.wording import counted
from arena.referee.player import Allowance, FaultReport, SeatRecord


def record_section(name: str, seat: int, record: SeatRecord, allowance: Allowance) -> str:
    sent = [("bot_seed", record.bot_seed), *record.parameters.items()]
    given = ", ".join(f"<code>{escape(key)}</code> {value}" for key, value in sent)
    return (
        f'<section class="record" id="record-{seat}"><h2>{escape(name)}, in seat {seat}</h2>'
        f"<dl>{_figures(record, allowance)}</dl>"
        f"{_fault(record.fault, seat) if record.fault else ''}"
        f"<h3>Its log</h3>{_verbatim(record.log, 'It printed nothing in this game.')}"
        f"<p>It was sent {given}.</p></section>"
    )


def _figures(record: SeatRecord, allowance: Allowance) -> str:
    turns = counted(len(record.steps), "turn")
    figures = [
        ("CPU time", f"{record.cpu_ms:.1f} ms", f"over {turns}, any start-up included"),
        ("Wall time", f"{record.wall_ms:.1f} ms", "spent waiting for its answers"),
        ("Peak memory", f"{record.memory_mb:.0f} MiB", f"of {allowance.memory_mb} MiB"),
    ]
    if record.slowest:
        cpu_ms, step = record.slowest
        where = f'of CPU time, at <a href="#step={step}">step {step}</a>'
        figures.insert(2, ("Slowest move", f"{cpu_ms:.1f} ms", where))
    return "".join(
        f"<div><dt>{name}</dt><dd>{value} <small>{note}</small></dd></div>"
        for name, value, note in figures
    )


def _fault(fault: FaultReport, seat: int) -> str:
    link = f'<a href="#step={fault.step}&amp;seat={seat}">step {fault.step}</a>'
    return (
        f"<h3>Fault: {fault.kind}, at {link}</h3><p>{escape(fault.explanation)}</p>"
        f"<p><strong>What to try.</strong> {escape(fault.advice)}</p>"
        f"<h3>It was sent</h3>{_verbatim(fault.sent, 'Nothing.')}"
        f"<h3>It answered</h3>{_verbatim(fault.answered, 'Nothing.')}"
    )


def _verbatim(text: str, if_empty: str) -> str:
    return f'<pre tabindex="0">{escape(text)}</pre>' if text else f"<p>{if_empty}</p>"
