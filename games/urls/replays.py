from django.urls import path

from games.views import replay, review

urlpatterns = [
    path("matches/<slug:code>/replay/", replay.replay, name="replay"),
    path("matches/<slug:code>/replay/<int:number>/<int:seat>/", review.review, name="review"),
]
