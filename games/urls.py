from django.contrib import admin
from django.urls import include, path

from games.admin.dashboard import dashboard, spreadsheet
from games.views import (
    accounts,
    history,
    home,
    learning,
    lobby,
    match,
    records,
    replay,
    review,
    standings,
)

one_match = [
    path("", match.match_page, name="match"),
    path("join/", lobby.join, name="join"),
    path("leave/", lobby.leave, name="leave"),
    path("add-bot/", lobby.add_bot, name="add-bot"),
    path("remove/", lobby.remove, name="remove"),
    path("invite/", lobby.invite, name="invite"),
    path("approve/", lobby.answer_for_child, name="approve"),
    path("rematch/", lobby.rematch, name="rematch"),
    path("replay/", replay.replay, name="replay"),
    path("replay/<int:number>/<int:seat>/", review.review, name="review"),
    path("record.json", records.record, name="record"),
]
one_child = [
    path("history/", history.history_page, name="child-history"),
    path("data.zip", records.archive, name="child-archive"),
    path("delete/", accounts.delete, name="child-delete"),
]
staff_only = admin.site.admin_view

urlpatterns = [
    path("", home.home, name="home"),
    path("rules/", learning.rules, name="rules"),
    path("learn/", learning.lesson, name="lesson"),
    path("learn/<int:number>/", learning.lesson, name="lesson-step"),
    path("learn/done/", learning.lesson_done, name="lesson-done"),
    path("matches/new/", lobby.new_match, name="new-match"),
    path("matches/upload/", records.upload, name="upload"),
    path("matches/<slug:code>/", include(one_match)),
    path("history/", history.history_page, name="history"),
    path("players/<int:player_id>/", standings.profile, name="profile"),
    path("leaderboard/", standings.leaderboard, name="leaderboard"),
    path("accounts/data.zip", records.archive, name="archive"),
    path("accounts/delete/", accounts.delete, name="delete-account"),
    path("accounts/family/<int:child_id>/", include(one_child)),
    path("admin/stats/", staff_only(dashboard), name="stats"),
    path("admin/stats/<slug:company>/<slug:key>.csv", staff_only(spreadsheet), name="stats-csv"),
]
