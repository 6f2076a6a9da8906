"""Making a database ready for this release. Safe to do at every start."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from arena.games import NoSuchGame
from snowpit.accounts.models import User
from snowpit.accounts.services import create_user
from snowpit.folders import kept_secret
from snowpit.ladders.models import Ladder
from snowpit.ladders.services import bring_up_to_date, create_default_ladders
from snowpit.matches.game_errors import give_the_game_another_try
from snowpit.matches.house import rescue_matches

log = logging.getLogger(__name__)

FIRST_ADMINISTRATOR = "admin"


@contextmanager
def patiently() -> Iterator[None]:
    """For statements that may rightly take PostgreSQL minutes."""
    database: Any = connection
    before, database.is_patient = getattr(database, "is_patient", False), True
    try:
        yield
    finally:
        database.is_patient = before


@patiently()
def prepare() -> None:
    call_command("migrate", interactive=False, verbosity=0)
    create_default_ladders()
    for ladder in Ladder.objects.filter(is_open=True):
        try:
            bring_up_to_date(ladder)
        except NoSuchGame as error:
            log.warning("Closing the ladder %s. %s", ladder.slug, error)
            Ladder.objects.filter(pk=ladder.pk).update(is_open=False)
    for ladder in Ladder.objects.all():
        rescue_matches(ladder)
        give_the_game_another_try(ladder)


def prepare_if_new() -> None:
    if User._meta.db_table not in connection.introspection.table_names():
        prepare()


def how_to_sign_in() -> str:
    """Make the first administrator if there is none. Its password is told until it is changed."""
    kept = settings.DATA / "first-password"
    if not User.objects.filter(is_superuser=True).exists():
        if User.objects.filter(username__iexact=FIRST_ADMINISTRATOR).exists():
            return "make an administrator with `snowpit manage adduser NAME --staff`"
        create_user(FIRST_ADMINISTRATOR, kept_secret(kept, 16), staff=True)
    first = User.objects.filter(is_superuser=True).earliest("pk")
    if kept.exists() and first.check_password(password := kept.read_text()):
        return f"as {first.username}, with the password {password}"
    kept.unlink(missing_ok=True)
    return f"as {first.username} (`snowpit manage changepassword {first.username}` resets it)"
