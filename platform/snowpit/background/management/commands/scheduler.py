from typing import Any

from django.core.management.base import BaseCommand

from snowpit.background.scheduler import serve_as_scheduler


class Command(BaseCommand):
    help = "Queue matches, free dead workers' leases and settle ratings, until stopped."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        serve_as_scheduler()
