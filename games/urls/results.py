from django.urls import path
from django.views.generic import RedirectView

soon = RedirectView.as_view(url="/")
urlpatterns = [
    path("history/", soon, name="history"),
    path("players/<int:player_id>/", soon, name="profile"),
    path("leaderboard/", soon, name="leaderboard"),
    path("accounts/family/<int:child_id>/history/", soon, name="child-history"),
]
