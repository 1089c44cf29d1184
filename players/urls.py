from django.contrib.auth.views import LogoutView
from django.urls import path

from .access import requires
from .views import entry, family, passwords, preferences

urlpatterns = [
    path("signup/", entry.SignupView.as_view(), name="signup"),
    path("login/", entry.LoginView.as_view(), name="login"),
    path("code/", entry.CodeLoginView.as_view(), name="code-login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("setup/<slug:token>/", entry.setup, name="setup"),
    path(
        "password/",
        requires("manage_account")(passwords.ChangeView.as_view()),
        name="password-change",
    ),
    path("reset/", passwords.ResetView.as_view(), name="password-reset"),
    path("reset/<uidb64>/<token>/", passwords.ResetConfirmView.as_view(), name="password-set"),
    path("settings/", preferences.edit, name="settings"),
    path("settings/switch/", preferences.switch, name="switch"),
    path("language/", preferences.language, name="language"),
    path("family/", family.family, name="family"),
    path("family/<int:child_id>/", family.child, name="child"),
    path("family/<int:child_id>/code/", family.login_code, name="child-code"),
    path("family/<int:child_id>/logout/", family.log_out_child, name="child-logout"),
    path("family/<int:child_id>/grow-up/", family.grow_up, name="child-grow-up"),
]
