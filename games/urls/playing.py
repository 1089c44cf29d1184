from django.urls import path

from games.views import accounts, home, lobby, match, records

urlpatterns = [
    path("", home.home, name="home"),
    path("matches/new/", lobby.new_match, name="new-match"),
    path("matches/upload/", records.upload, name="upload"),
    path("matches/<slug:code>/", match.match_page, name="match"),
    path("matches/<slug:code>/join/", lobby.join, name="join"),
    path("matches/<slug:code>/leave/", lobby.leave, name="leave"),
    path("matches/<slug:code>/add-bot/", lobby.add_bot, name="add-bot"),
    path("matches/<slug:code>/remove/", lobby.remove, name="remove"),
    path("matches/<slug:code>/invite/", lobby.invite, name="invite"),
    path("matches/<slug:code>/approve/", lobby.answer_for_child, name="approve"),
    path("matches/<slug:code>/rematch/", lobby.rematch, name="rematch"),
    path("matches/<slug:code>/record.json", records.record, name="record"),
    path("accounts/data.zip", records.archive, name="archive"),
    path("accounts/delete/", accounts.delete, name="delete-account"),
    path("accounts/family/<int:child_id>/data.zip", records.archive, name="child-archive"),
    path("accounts/family/<int:child_id>/delete/", accounts.delete, name="child-delete"),
]
