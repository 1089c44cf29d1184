from django.urls import path
from django.views.generic import RedirectView

soon = RedirectView.as_view(url="/")
urlpatterns = [
    path("matches/<slug:code>/replay/", soon, name="replay"),
]
