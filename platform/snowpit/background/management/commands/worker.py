import os
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from snowpit.background.cores import take_a_core
from snowpit.background.priority import give_way_to_pages
from snowpit.background.worker import serve_as_worker
from snowpit.operations.equipment import find_equipment


class Command(BaseCommand):
    help = "Play matches, one at a time, until stopped. Run one worker for each core."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--core", type=int, help="keep the worker and its bots on this core")
        parser.add_argument(
            "--free-core", action="store_true", help="keep them on one that no other has taken so"
        )

    def handle(self, *, core: int | None, free_core: bool, **options: Any) -> None:
        if free_core and core is None:
            core = take_a_core()
        if core is not None:
            try:
                os.sched_setaffinity(0, {core})
            except (OSError, ValueError, AttributeError):
                raise CommandError(f"This process cannot be kept on core {core}.") from None
        give_way_to_pages(settings.WORKER_NICE)
        serve_as_worker(find_equipment(settings.SANDBOX))
