from django.urls import path

from .history_views import history_page
from .standings_views import leaderboard, profile

urlpatterns = [
    path("history/", history_page, name="history"),
    path("accounts/family/<int:child_id>/history/", history_page, name="child-history"),
    path("players/<int:player_id>/", profile, name="profile"),
    path("leaderboard/", leaderboard, name="leaderboard"),
]
