import secrets
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from snowpit.accounts.services import create_user, issue_token
from snowpit.maintenance.preparation import prepare_if_new


class Command(BaseCommand):
    help = "Make an account, and print its password and then its API token."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--staff", action="store_true", help="let it administer the site")

    def handle(self, *, name: str, staff: bool, **options: Any) -> None:
        prepare_if_new()
        password = secrets.token_urlsafe(12)
        user = create_user(name, password, staff=staff)
        self.stdout.write(f"Made {user.username}, with the password {password} and this API token:")
        self.stdout.write(issue_token(user, "adduser"))
