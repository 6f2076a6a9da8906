"""Loading Django, for the commands that need it."""

import os
import sys
from collections.abc import Sequence

import django
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError

from snowpit.errors import Refused
from snowpit.folders import data_folder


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
        load_django()
        execute_from_command_line(["snowpit manage", *arguments])
    except Refused as refusal:
        sys.exit(str(refusal))
    except (OperationalError, ProgrammingError) as error:
        sys.exit(
            f"The database failed: {str(error).strip()}\n"
            "Check that it is up, and run `snowpit manage prepare` if it is new or out of date."
        )
