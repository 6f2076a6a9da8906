from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from snowpit.admin_base import RecordAdmin
from snowpit.bots.models import Bot, Submission
from snowpit.bots.versions import retire


@admin.register(Bot)
class BotAdmin(RecordAdmin):
    list_display = ["name", "owner", "ladder", "disqualified", "created_at"]
    list_filter = ["ladder", "disqualified"]
    search_fields = ["name", "owner__name"]
    actions = ["retire_bots"]

    @admin.action(description="Retire the selected bots")
    def retire_bots(self, request: HttpRequest, bots: QuerySet[Bot]) -> None:
        for bot in bots:
            retire(bot)
        self.message_user(request, f"Retired: {', '.join(map(str, bots))}.")


@admin.register(Submission)
class SubmissionAdmin(RecordAdmin):
    list_display = ["bot", "version", "status", "stage", "language", "size", "created_at"]
    list_filter = ["status", "language", "bot__ladder"]
    search_fields = ["bot__name", "bot__owner__name", "digest"]
