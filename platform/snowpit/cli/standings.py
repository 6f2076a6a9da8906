"""`snowpit standings`."""

from pathlib import Path
from typing import Annotated

import typer

from snowpit.cli.exits import bad, wrong_usage

app = typer.Typer(add_completion=False)


@app.command(epilog="Example: snowpit standings melding-snow.jsonl")
def standings(
    file: Annotated[Path, typer.Argument(help="A ladder's results, as its page exports them.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the table as JSON.")] = False,
) -> None:
    """Recompute a ladder's standings from its results, with no server."""
    import msgspec

    from arena.ratings.export import BadExport, recompute
    from arena.text import decode_text

    try:
        table = recompute(decode_text(file.read_bytes()).split("\n"))
    except OSError as error:
        wrong_usage(f"Cannot read {file}: {error.strerror}.")
    except BadExport as error:
        bad(f"{file}: {error}")
    if as_json:
        typer.echo(msgspec.json.encode({"standings": table}))
        return
    typer.echo("rank  rating    95% interval   games  bot")
    for row in table:
        interval = "{:.0f} to {:.0f}".format(*row.interval) if row.interval else ""
        name = "".join(filter(str.isprintable, f"{row.bot} v{row.version}, by {row.owner}"))
        mark = "?" if row.provisional else " "
        typer.echo(f"{row.rank:4}  {row.rating:6.1f}{mark} {interval:>14} {row.games:7}  {name}")
