from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from .models import Player
from .names import key_of


@admin.register(Player)
class PlayerAdmin(UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "parent", "is_active", "is_staff", "date_joined", "last_login"]
    list_filter = ["is_active", "is_staff", "is_demo", ("parent", admin.EmptyFieldListFilter)]
    list_select_related = ["parent"]
    search_fields = ["name_key", "email"]
    readonly_fields = ["parent", "date_joined", "last_login"]
    actions = ["deactivate"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "is_active", *readonly_fields]}),
        (_("Permissions"), {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
    ]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return super().get_search_results(request, queryset, key_of(search_term))

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        # Deleting an account must also settle its matches, which only its owner's page does.
        return False

    @admin.action(description=_("Deactivate the selected players"), permissions=["change"])
    def deactivate(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        count = players.exclude(username=request.user.get_username()).update(is_active=False)
        self.message_user(request, _("Players deactivated: %(count)s") % {"count": count})
