from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from snowpit.maintenance.backup import restore


class Command(BaseCommand):
    help = "Fill an empty database and file store, of any kind, from a backup."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        restore(file)
        self.stdout.write(f"Restored {file}.")
