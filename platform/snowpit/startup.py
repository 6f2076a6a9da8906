"""Loading Django, for the commands that need it."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

import django
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError

from snowpit.errors import Refused
from snowpit.folders import SQLITE_FILE, data_folder

_NEED_NO_SITE = {"check", "help", "makemigrations", "spectacular", "version", "--version"}
_MAKE_A_SITE = {"migrate", "prepare", "restore"}
_MAY_COME_FIRST = {"adduser", "scheduler", "shell", "worker"}
"""Scripts name a folder in SNOWPIT_DATA, and run these before the site's first start."""
_UNATTENDED = {"scheduler", "worker"}


def load_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "snowpit.settings"
    try:
        django.setup()
    except OSError as error:
        raise Refused(f"Cannot use {data_folder()} as the data folder: {error.strerror}.") from None
    except ValueError as error:
        raise Refused(f"A SNOWPIT_ variable has a value that cannot be read: {error}.") from None


def manage(arguments: Sequence[str]) -> None:
    try:
        arguments = _choose_site(list(arguments))
        load_django()
        execute_from_command_line(["snowpit manage", *arguments])
    except Refused as refusal:
        sys.exit(str(refusal))
    except (OperationalError, ProgrammingError) as error:
        sys.exit(
            f"The database failed: {str(error).strip()}\n"
            "Check that it is up, and run `snowpit manage prepare` if it is new or out of date."
        )


def _choose_site(arguments: list[str]) -> list[str]:
    """Takes --data out of the arguments, says which site is meant, and makes none unasked."""
    parser = ArgumentParser("snowpit manage", add_help=False, allow_abbrev=False)
    parser.add_argument("--data", type=Path)
    given, rest = parser.parse_known_args(arguments)
    if given.data:
        os.environ["SNOWPIT_DATA"] = str(given.data.expanduser().resolve())
    command, folder = rest[0] if rest else "help", data_folder()
    if command in _NEED_NO_SITE or {"-h", "--help"} & set(rest):
        return rest
    if os.environ.get("SNOWPIT_DATABASE_URL"):
        site = f"Using the database in SNOWPIT_DATABASE_URL, and the folder {folder}"
    elif (folder / SQLITE_FILE).exists():
        site = f"Using the site in {folder}"
    elif command in _MAKE_A_SITE or (
        command in _MAY_COME_FIRST and os.environ.get("SNOWPIT_DATA") and not given.data
    ):
        site = f"Making a new site in {folder}"
    else:
        raise Refused(
            f"There is no site in {folder}. Name your site's folder with --data, or make one "
            "there with `snowpit serve` or `snowpit manage prepare`."
        )
    if command not in _UNATTENDED:
        print(site, file=sys.stderr)
    return rest
