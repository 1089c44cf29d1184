from django.contrib import admin
from django.urls import path

from .backups import backups_page
from .dashboard import dashboard, spreadsheet
from .overview import overview
from .site_settings import site_settings

staff_only = admin.site.admin_view

urlpatterns = [
    path("admin/", staff_only(overview), name="overview"),
    path("admin/backups/", staff_only(backups_page), name="backups"),
    path("admin/site/", staff_only(site_settings), name="site-settings"),
    path("admin/stats/", staff_only(dashboard), name="stats"),
    path("admin/stats/<slug:company>/<slug:key>.csv", staff_only(spreadsheet), name="stats-csv"),
]
