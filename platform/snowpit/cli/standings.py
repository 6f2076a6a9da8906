"""`snowpit standings`."""

from pathlib import Path
from typing import Annotated

import msgspec
import typer

from arena.text import decode_text
from snowpit.cli.columns import in_columns, rating_cells
from snowpit.cli.exits import bad, wrong_usage

app = typer.Typer(add_completion=False)


@app.command(epilog="Example: snowpit standings melding-snow.jsonl")
def standings(
    file: Annotated[Path, typer.Argument(help="A ladder's results, as its page exports them.")],
    json: Annotated[bool, typer.Option("--json", help="Print the table as JSON.")] = False,
) -> None:
    """Recompute a ladder's standings from its results, with no server."""
    from arena.ratings.export import BadExport, recompute  # numpy is slow to import

    try:
        table = recompute(decode_text(file.read_bytes()).split("\n"))
    except OSError as error:
        wrong_usage(f"Cannot read {file}: {error.strerror}.")
    except BadExport as error:
        bad(f"{file}: {error}")
    if json:
        typer.echo(msgspec.json.encode({"standings": table}))
        return
    rows = [["rank", "bot", "rating", "95% interval", "games", "league"]]
    for row in table:
        name = _printable(f"{row.bot} v{row.version}, by {row.owner}")
        figures = rating_cells(row.rating, row.interval, row.games, row.provisional)
        league = _printable(row.league or "")
        rows.append([str(row.rank) if row.games else "-", name, *figures, league])
    if any(row.repeats for row in table):
        for cells, cell in zip(
            rows, ["repeats", *(str(row.repeats) for row in table)], strict=True
        ):
            cells.append(cell)
    typer.echo(in_columns(rows, left={1, 5}))


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))
