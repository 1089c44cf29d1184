from django.urls import path
from django.views.generic import RedirectView

soon = RedirectView.as_view(url="/")
urlpatterns = [
    path("rules/", soon, name="rules"),
    path("learn/", soon, name="lesson"),
]
