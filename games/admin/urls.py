from django.contrib import admin
from django.urls import path

from .dashboard import dashboard, spreadsheet

staff_only = admin.site.admin_view

urlpatterns = [
    path("admin/stats/", staff_only(dashboard), name="stats"),
    path("admin/stats/<slug:company>/<slug:key>.csv", staff_only(spreadsheet), name="stats-csv"),
]
