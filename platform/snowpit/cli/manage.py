"""`snowpit manage`."""

import typer

app = typer.Typer(add_completion=False)


@app.command(
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
    add_help_option=False,
)
def manage(context: typer.Context) -> None:
    """Run one of the site's own commands, on the folder in --data or else SNOWPIT_DATA."""
    from snowpit import startup

    startup.manage(context.args)
