from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.models import Group

from .parts import PlainAdmin
from .players import PlayerAdmin

__all__ = ["PlayerAdmin"]

admin.site.unregister(Group)


@admin.register(Group)
class PlainGroupAdmin(PlainAdmin, GroupAdmin):
    """No page leads here, as roles have taken their place. Groups made earlier still count."""
