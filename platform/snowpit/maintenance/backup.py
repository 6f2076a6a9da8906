"""A whole site in one zip file, which restores to either database and either file store.

    manifest.json         the format, and the migrations that the database had
    tables/APP.MODEL      JSON lines, a row each
    files/NAME            bots' sources, replays and private records

Rows are read and written through the models as those migrations left them, so that a backup from
an earlier release restores first and is migrated afterwards.
"""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from snowpit import store
from snowpit.accounts.models import Owner
from snowpit.bots.models import Submission
from snowpit.errors import Refused
from snowpit.maintenance.drafts import written_whole
from snowpit.maintenance.preparation import patiently, prepare
from snowpit.matches.files import file_names, paused_file
from snowpit.matches.models import UNPLAYED, Match

FORMAT = 1


class Manifest(msgspec.Struct):
    format: int
    migrations: list[tuple[str, str]]


@patiently()
def back_up(path: Path) -> None:
    """Safe while the site plays. The file appears whole or not at all."""
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    if executor.migration_plan(latest):
        raise Refused("The database is not of this release. Back it up with the one that made it.")
    try:
        with written_whole(path) as file, ZipFile(file, "w", ZIP_DEFLATED) as archive:
            archive.writestr("manifest.json", msgspec.json.encode(Manifest(FORMAT, latest)))
            with _snapshot():
                for model in _models(executor, latest):
                    _write_table(archive, model)
                sources, match_files = _file_names()
            for name in sources:
                archive.writestr(f"files/{name}", store.get(name), ZIP_STORED)
            for name in match_files:
                # House bots have none, and a match's may have been pruned since the snapshot.
                with suppress(FileNotFoundError):
                    archive.writestr(f"files/{name}", store.get(name), ZIP_STORED)
    except OSError as error:
        raise Refused(f"Could not write the backup {path}: {error}") from None


@patiently()
def restore(path: Path) -> None:
    """Into an empty database only, so that it can never cost a site its data."""
    if Owner._meta.db_table in connection.introspection.table_names() and Owner.objects.exists():
        raise Refused("This database already holds a site. Restore into a new, empty one.")
    executor = MigrationExecutor(connection)
    with _opened(path) as (archive, manifest):
        if manifest.format > FORMAT or set(manifest.migrations) - set(executor.loader.graph.nodes):
            raise Refused(f"{path} was made by a later release. Upgrade Snowpit, then restore it.")
        for name in archive.namelist():
            if name.startswith("files/"):
                store.put(name.removeprefix("files/"), archive.read(name))
        executor.migrate(manifest.migrations)
        models = _models(executor, manifest.migrations)
        with transaction.atomic(), connection.cursor() as cursor:
            for model in models:
                _read_table(archive, model)
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
    prepare()


@contextmanager
def _snapshot() -> Iterator[None]:
    """One unchanging view of the database. `atomic` would hold SQLite's write lock throughout."""
    isolation = " ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" + isolation)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


@contextmanager
def _opened(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    try:
        archive = ZipFile(path)
        manifest = msgspec.json.decode(archive.read("manifest.json"), type=Manifest)
        if damaged := archive.testzip():
            raise BadZipFile(f"{damaged} is damaged")
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.") from None
    except (BadZipFile, KeyError, zlib.error, msgspec.DecodeError) as error:
        raise Refused(f"{path} is not a whole Snowpit backup: {error}.") from None
    with archive:
        yield archive, manifest


def _models(executor: MigrationExecutor, migrations: list[tuple[str, str]]) -> list[type[Model]]:
    apps = executor.loader.project_state(migrations).apps
    return [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]


def _file_names() -> tuple[list[str], list[str]]:
    stored = Submission.objects.filter(size__gt=0).only("archive", "practice_key")
    matches = Match.objects.filter(stored_bytes__gt=0).only("attempt", "players").order_by("pk")
    paused = Match.objects.filter(status__in=UNPLAYED, paused_attempt__gt=0).only("paused_attempt")
    drafts = Submission.with_practice.filter(size__gt=0).exclude(practice_key="")
    return (
        sorted({submission.source_file for submission in stored}),
        [
            *(draft.source_file for draft in drafts.only("practice_key")),
            *(paused_file(match, match.paused_attempt) for match in paused),
            *(name for match in matches.iterator() for name in file_names(match)),
        ],
    )


def _write_table(archive: ZipFile, model: type[Model]) -> None:
    with archive.open(f"tables/{model._meta.label_lower}", "w", force_zip64=True) as table:
        for row in model._base_manager.order_by("pk").values().iterator(500):
            table.write(msgspec.json.encode(row) + b"\n")


def _read_table(archive: ZipFile, model: type[Model]) -> None:
    fields: dict[str, Any] = {field.attname: field for field in model._meta.fields}
    for field in fields.values():
        # Or every row would be stamped with the time of the restore.
        field.auto_now = field.auto_now_add = False
    with archive.open(f"tables/{model._meta.label_lower}") as table:
        while rows := [msgspec.json.decode(line) for line in islice(table, 500)]:
            model._base_manager.bulk_create(
                model(**{name: fields[name].to_python(value) for name, value in row.items()})
                for row in rows
            )
