from django.contrib import admin
from django.urls import path

from games.admin.dashboard import dashboard, spreadsheet
from games.views import history, standings

urlpatterns = [
    path("history/", history.history_page, name="history"),
    path("accounts/family/<int:child_id>/history/", history.history_page, name="child-history"),
    path("players/<int:player_id>/", standings.profile, name="profile"),
    path("leaderboard/", standings.leaderboard, name="leaderboard"),
    path("admin/stats/", admin.site.admin_view(dashboard), name="stats"),
    path(
        "admin/stats/<slug:company>/<slug:key>.csv",
        admin.site.admin_view(spreadsheet),
        name="stats-csv",
    ),
]
