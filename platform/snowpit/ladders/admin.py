from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from snowpit.admin_base import RecordAdmin
from snowpit.ladders.models import Ladder, Season
from snowpit.ladders.services import save_ladder


@admin.register(Ladder)
class LadderAdmin(admin.ModelAdmin[Ladder]):
    list_display = ["title", "slug", "game", "variant", "players", "is_open"]

    def get_readonly_fields(self, request: HttpRequest, obj: Ladder | None = None) -> list[str]:
        """Links and ratings depend on these."""
        return ["slug", "game", "variant", "players"] if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: Ladder | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Ladder, form: Any, change: bool) -> None:
        save_ladder(obj)


@admin.register(Season)
class SeasonAdmin(RecordAdmin):
    list_display = ["ladder", "number", "rules", "anchor", "opened_at", "closed_at"]
