from django.urls import path

from . import views

urlpatterns = [
    path("accounts/delete/", views.delete, name="delete-account"),
    path("accounts/family/<int:child_id>/delete/", views.delete, name="child-delete"),
]
