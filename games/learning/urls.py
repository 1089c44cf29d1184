from django.urls import path

from . import views

urlpatterns = [
    path("rules/", views.rules, name="rules"),
    path("learn/", views.lesson, name="lesson"),
    path("learn/<int:number>/", views.lesson, name="lesson-step"),
    path("learn/done/", views.lesson_done, name="lesson-done"),
]
