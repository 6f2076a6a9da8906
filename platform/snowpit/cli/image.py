"""`snowpit image`: builds the image that the docker sandbox runs bots in."""

from typing import Annotated

import typer

from arena.languages import requirements
from sandbox import SandboxError
from snowpit.cli.exits import bad

app = typer.Typer(add_completion=False)


@app.command(epilog="Example: snowpit image --debian-package ruby")
def image(
    debian_package: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Also install this, for a language that you have added."),
    ] = None,
    base: Annotated[
        str | None,
        typer.Option(metavar="IMAGE", help="Debian with Python and pip; by default, Python's own."),
    ] = None,
    network: Annotated[
        str | None, typer.Option(metavar="NAME", help="The Docker network that the build uses.")
    ] = None,
) -> None:
    """Build the docker sandbox's image, with every language and this machine's Python packages."""
    from sandbox.docker.engine import image_name  # the SDK is slow to import
    from sandbox.docker.image import DEFAULT_BASE, build_image

    try:
        for text in build_image(
            requirements(), debian_package or (), base or DEFAULT_BASE, network
        ):
            typer.echo(text, nl=False, err=True)
    except SandboxError as error:
        bad(error)
    typer.echo(f"Built {image_name()}. Try it with `snowpit doctor --sandbox docker`.")
