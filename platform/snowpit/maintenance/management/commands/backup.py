import signal
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from snowpit.errors import Refused
from snowpit.maintenance.backup import back_up


class Command(BaseCommand):
    help = "Write the database, the bots and the replays to one file. The site can keep playing."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) == signal.SIG_DFL:  # nohup's choice stands
                signal.signal(number, signal.default_int_handler)
        try:
            back_up(file)
        except KeyboardInterrupt:
            raise Refused(f"The backup was interrupted, and {file} was not written.") from None
        self.stdout.write(f"Wrote {file}, {file.stat().st_size / 2**20:.1f} MB.")
