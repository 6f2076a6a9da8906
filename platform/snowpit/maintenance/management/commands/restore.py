import shutil
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from snowpit.bots.cache import scratch_folder
from snowpit.maintenance.backup import restore


class Command(BaseCommand):
    help = "Fill an empty database and file store, of any kind, from a backup."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="or - for standard input")

    def handle(self, *, file: Path, **options: Any) -> None:
        if file == Path("-"):
            # A zip is read from its end.
            with scratch_folder() as scratch:
                with (scratch / "backup.zip").open("wb") as copy:
                    shutil.copyfileobj(sys.stdin.buffer, copy)
                restore(scratch / "backup.zip")
        else:
            restore(file)
        self.stdout.write(f"Restored {'the backup' if file == Path('-') else file}.")
