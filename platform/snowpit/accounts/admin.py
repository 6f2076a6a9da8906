from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.http import HttpRequest

from snowpit.accounts.models import ApiToken, User


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin[User]):
    list_display = ["username", "email", "is_staff", "is_active", "date_joined"]

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Deleting here would leave the account's bots playing. Make it inactive instead."""
        return False


@admin.register(ApiToken)
class ApiTokenAdmin(admin.ModelAdmin[ApiToken]):
    list_display = readonly_fields = ("name", "user", "created_at", "used_at")
    search_fields = ["user__username"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
