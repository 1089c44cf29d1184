"""Changing a password, and resetting a forgotten one."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import views as auth_views
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import render
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from .. import hosts
from ..forms import PasswordChangeForm, SetPasswordForm
from ..throttles import RESET_MAILS


class ChangeView(SuccessMessageMixin, auth_views.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "players/password_change.html"
    form_class = PasswordChangeForm
    success_url = reverse_lazy("settings")
    success_message = _("Your password is changed, and your other devices are logged out.")

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}


class ResetView(SuccessMessageMixin, auth_views.PasswordResetView):  # type: ignore[type-arg]
    template_name = "players/password_reset.html"
    email_template_name = "players/password_reset_mail.txt"
    subject_template_name = "players/password_reset_subject.txt"
    success_url = reverse_lazy("login")
    success_message = _(
        "If an account has that address, we have tried to send it a link. If none comes within ten "
        "minutes, look in your spam folder, then ask the administrator for a new password."
    )

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.MAIL_CONFIGURED:
            return render(request, self.template_name)
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        try:
            RESET_MAILS.attempt(self.request, form.cleaned_data["email"])
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)
        self.extra_email_context = {"domain": _own_domain(self.request)}
        return super().form_valid(form)


class ResetConfirmView(SuccessMessageMixin, auth_views.PasswordResetConfirmView):  # type: ignore[type-arg]
    template_name = "players/password_reset_confirm.html"
    form_class = SetPasswordForm
    post_reset_login = True
    success_url = reverse_lazy("home")
    success_message = _("Your new password is set.")


def _own_domain(request: HttpRequest) -> str:
    """The site answers to any IP address, so a forged Host could send the link to a stranger."""
    if settings.PUBLIC_URL:
        return urlsplit(settings.PUBLIC_URL).netloc
    if hosts.is_address(split_domain_port(request.get_host())[0]):
        own = hosts.url_of(request.META["SERVER_NAME"], request.META["SERVER_PORT"])
        return urlsplit(own).netloc
    return request.get_host()
