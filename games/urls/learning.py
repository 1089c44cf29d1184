from django.urls import path

from games.views import learning

urlpatterns = [
    path("rules/", learning.rules, name="rules"),
    path("learn/", learning.lesson, name="lesson"),
    path("learn/<int:number>/", learning.lesson, name="lesson-step"),
    path("learn/done/", learning.lesson_done, name="lesson-done"),
]
