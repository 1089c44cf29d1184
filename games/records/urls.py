from django.urls import path

from . import views

urlpatterns = [
    path("matches/upload/", views.upload, name="upload"),
    path("matches/<slug:code>/record.json", views.record, name="record"),
    path("matches/<slug:code>/delete/", views.delete_upload, name="delete-upload"),
    path("accounts/data.zip", views.archive, name="archive"),
    path("accounts/family/<int:child_id>/data.zip", views.archive, name="child-archive"),
]
