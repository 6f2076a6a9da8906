from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from snowpit.admin_base import RecordAdmin
from snowpit.matches.models import Match, Ruling
from snowpit.matches.queue import retry


@admin.register(Match)
class MatchAdmin(RecordAdmin):
    list_display = ["id", "ladder", "purpose", "status", "games", "failures", "finished_at"]
    list_filter = ["status", "purpose", "ladder"]
    list_select_related = ["ladder"]
    exclude = ["results"]
    actions = ["retry_matches"]

    @admin.action(description="Try the selected set-aside matches again")
    def retry_matches(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        self.message_user(request, f"Back in the queue: {retry(matches)}.")


@admin.register(Ruling)
class RulingAdmin(RecordAdmin):
    list_display = ["__str__", "reason", "by", "at"]
    list_select_related = ["match", "bot", "by"]
