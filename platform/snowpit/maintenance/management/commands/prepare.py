from typing import Any

from django.core.management.base import BaseCommand

from snowpit.maintenance.preparation import prepare


class Command(BaseCommand):
    help = "Migrate the database, and bring the ladders and house bots up to this release."

    def handle(self, **options: Any) -> None:
        prepare()
