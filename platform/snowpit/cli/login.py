"""`snowpit login`: keep a site's token for the other commands."""

import sys
from getpass import getpass
from typing import Annotated

import typer

from arena.local.signals import signals_noticed
from snowpit.cli.remote import say, talking
from snowpit.client.credentials import clean_token, logins_file, remember
from snowpit.client.responses import Account, Page
from snowpit.client.site import Site, origin_of

app = typer.Typer(add_completion=False)


@app.command(epilog="Example: snowpit login http://127.0.0.1:8000")
def login(
    address: Annotated[str, typer.Argument(metavar="SITE", help="The site's address.")],
    forget: Annotated[bool, typer.Option("--forget", help="Delete its token from here.")] = False,
) -> None:
    """Log in to a site with an API token, which is asked for or read from standard input."""
    with talking():
        site = Site(origin_of(address))
        if forget:
            remember(site.origin, None)
            say(f"No token for {site.origin} is kept now. Revoke it at {site.origin}/account/.")
            return
        site.get("games/", Page[object])  # a wrong address should never be given the token
        if site.is_eavesdroppable:
            say(f"{site.origin} is not HTTPS, so others on the way can read your token.", err=True)
        with signals_noticed():
            site.token = clean_token(_ask_for_token(site))
        name = site.get("account/", Account).name
        remember(site.origin, site.token)
    say(f"Logged in to {site.origin} as {name}. The token is in {logins_file()}.")


def _ask_for_token(site: Site) -> str:
    if not sys.stdin.isatty():
        # A token is ASCII. The rest is the mark and the zeros with which PowerShell saves a file.
        return sys.stdin.buffer.read(4096).translate(None, b"\0\x1a").decode("ascii", "ignore")
    try:
        return getpass(f"Make a token at {site.origin}/account/ and paste it here: ")
    except EOFError:
        return ""
