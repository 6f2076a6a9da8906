from django.contrib import admin
from django.http import HttpRequest

from snowpit.admin_base import RecordAdmin
from snowpit.operations.models import Flag, Worker


@admin.register(Worker)
class WorkerAdmin(RecordAdmin):
    list_display = ["name", "sandbox", "started_at", "seen_at"]


@admin.register(Flag)
class FlagAdmin(admin.ModelAdmin[Flag]):
    list_display = ["text", "ladder", "raised_at", "reviewed"]
    list_editable = list_filter = ("reviewed",)
    readonly_fields = ["text", "ladder", "raised_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
