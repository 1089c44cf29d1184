from collections.abc import Collection
from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from .models import Player
from .names import key_of


class NamedLookups:
    """Left to itself, Django lets a query string filter by any of a model's fields, however odd."""

    lookups: Collection[str] = ()

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in self.lookups and "\0" not in value


@admin.register(Player)
class PlayerAdmin(NamedLookups, UserAdmin):  # type: ignore[type-arg]
    list_display = [
        "username",
        "parent",
        "is_guest",
        "is_active",
        "is_staff",
        "date_joined",
        "last_login",
    ]
    list_filter = [
        "is_active",
        "is_staff",
        "is_guest",
        "is_demo",
        ("parent", admin.EmptyFieldListFilter),
    ]
    lookups = {
        "is_active__exact",
        "is_staff__exact",
        "is_guest__exact",
        "is_demo__exact",
        "parent__isempty",
    }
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
        count = players.exclude(pk=request.user.pk or 0).update(is_active=False)
        self.message_user(request, _("Players deactivated: %(count)s") % {"count": count})
