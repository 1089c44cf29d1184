from django.urls import path

from . import review_views, views

urlpatterns = [
    path("matches/<slug:code>/replay/", views.replay, name="replay"),
    path("matches/<slug:code>/review/", review_views.match_review, name="match-review"),
    path("matches/<slug:code>/missed/", views.missed, name="missed"),
    path("matches/<slug:code>/sheets/<int:number>/", views.sheet, name="sheet"),
    path("matches/<slug:code>/replay/<int:number>/<int:seat>/", review_views.review, name="review"),
]
