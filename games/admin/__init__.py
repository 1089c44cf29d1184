from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from .deals import DealAdmin
from .matches import MatchAdmin

__all__ = ["DealAdmin", "MatchAdmin"]

admin.site.site_header = admin.site.site_title = "Szpaczki"
admin.site.index_title = _("Admin")
admin.site.enable_nav_sidebar = False
