"""`snowpit serve`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from snowpit.cli.exits import bad
from snowpit.errors import Refused

app = typer.Typer(add_completion=False)


@app.command(epilog="Example: snowpit serve --port 8080 --data ~/club")
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other machines in.")] = "127.0.0.1",
    data: Annotated[
        Path | None, typer.Option(help="The data folder, if not that in SNOWPIT_DATA.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(min=0, help="How many matches at once; by default one a core.")
    ] = None,
) -> None:
    """Run the whole site, with its workers and its scheduler, until Ctrl-C."""
    if sys.platform == "win32":
        bad("The site does not run on Windows itself. Run it under WSL, or in Docker.")
    from snowpit.server.site import run_site

    if data:
        os.environ["SNOWPIT_DATA"] = str(data.expanduser().resolve())
    try:
        run_site(host, port, workers)
    except Refused as refusal:
        bad(refusal)
