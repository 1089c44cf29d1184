from copy import copy
from typing import Any

from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth import forms as auth_forms
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from . import languages, names, tickets
from .models import Player
from .passwords import DEACTIVATED
from .throttles import LOGINS, SIGNUPS


class NameField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        attrs = {"autocomplete": "username", "autocorrect": "off", "spellcheck": "false"}
        kwargs.update(label=_("Name"), widget=forms.TextInput(attrs), max_length=names.MAX_LENGTH)
        super().__init__(**kwargs)

    def to_python(self, value: Any) -> str:
        return names.tidy(super().to_python(value) or "")


class PictureWidget(forms.RadioSelect):
    template_name = "players/picture_widget.html"


class NewPlayerForm(forms.ModelForm):  # type: ignore[type-arg]
    def create(self, request: HttpRequest) -> Player | None:
        """The new player, or None with the form saying why not."""
        if not self.is_valid():
            return None
        try:
            with SIGNUPS.counting_success(request):
                # Hashing is slow, and must not hold the database's write lock.
                player: Player = self.save(commit=False)
                if not player.parent_id:
                    player.language = languages.picked_by_visitor(request)
                with transaction.atomic():
                    player.save()
                return player
        except forms.ValidationError as error:
            self.add_error(None, error)
        except IntegrityError:
            # A double click: the other request took the name after this one was validated.
            self.add_error("username", Player.NAME_TAKEN)
        return None


class NewPassword(auth_forms.SetPasswordMixin):  # type: ignore[type-arg]
    """For Django's forms that take a password twice."""

    fields: dict[str, forms.Field]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._first, repeat = (name for name in self.fields if name[-1] in "12")
        self.fields[self._first].help_text = _("At least 8 characters.")
        self.fields[repeat].label = _("The same password again")
        self.fields[repeat].help_text = ""

    def validate_password_for_user(self, user: Any, password_field_name: str = "") -> None:
        # Django would blame a weak password on its repetition.
        super().validate_password_for_user(user, self._first)


class SignupForm(NewPassword, NewPlayerForm, auth_forms.BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = Player
        fields = ["username"]
        field_classes = {"username": NameField}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs.pop("autofocus")

    def save(self, commit: bool = True) -> Any:
        self.instance.picture = Player.objects.spare_picture()
        return super().save(commit)


class LoginForm(auth_forms.AuthenticationForm):
    username = NameField()
    error_messages = auth_forms.AuthenticationForm.error_messages | {
        "invalid_login": _("This name and password do not match.")
    }


class CodeLoginForm(forms.Form):
    username = NameField()
    code = forms.CharField(
        label=_("Code"),
        max_length=20,
        widget=forms.TextInput({"autocomplete": "one-time-code", "autocapitalize": "characters"}),
    )

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request

    def clean(self) -> None:
        if self.errors:
            return
        name = self.cleaned_data["username"]
        LOGINS.attempt(self.request, name)
        children = Player.objects.filter(parent__isnull=False)
        child = children.filter(name_key=names.key_of(name)).first()
        if not child or not tickets.redeem_login_code(child, self.cleaned_data["code"]):
            raise forms.ValidationError(
                _("This code is wrong, used or too old. Ask for a new one.")
            )
        LOGINS.forgive(self.request, name)
        if not child.is_active:
            raise forms.ValidationError(DEACTIVATED)
        self.child = child

    def get_user(self) -> Player:
        return self.child


class PasswordChangeForm(NewPassword, auth_forms.PasswordChangeForm):
    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request

    def clean_old_password(self) -> str:
        return own_password(self.request, self.cleaned_data["old_password"])


class SetPasswordForm(NewPassword, auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    pass


class ConfirmPasswordForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request

    def clean_password(self) -> str:
        return own_password(self.request, self.cleaned_data["password"])


class NewChildForm(NewPlayerForm):
    class Meta:
        model = Player
        fields = ["username", "picture"]
        field_classes = {"username": NameField}
        widgets = {"picture": PictureWidget}


class ChildSettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Player
        fields = ["picture", "language", "theme", *Player.SWITCHES]
        widgets = {"picture": PictureWidget}

    def __init__(self, data: Any, instance: Player) -> None:
        # A copy, or a page that is refused would come back wearing what was not saved.
        super().__init__(data, instance=copy(instance))
        language: Any = self.fields["language"]
        language.choices = [("", _("Like the device")), *language.choices[1:]]
        for field in self.fields.values():
            field.show_hidden_initial = True

    def save(self, commit: bool = True) -> Any:
        """Only what was changed on this page, which may have been open for days."""
        # A program posts the bare fields, and means all of them.
        from_page = self["picture"].html_initial_name in self.data
        self.instance.save(update_fields=self.changed_data if from_page else list(self.fields))
        self.instance.refresh_from_db()
        return self.instance


class SettingsForm(ChildSettingsForm):
    class Meta(ChildSettingsForm.Meta):
        fields = [*ChildSettingsForm.Meta.fields, "hide_rating", "email"]
        help_texts = {"email": _("Optional. It is used only to reset a forgotten password.")}


def own_password(request: HttpRequest, password: str) -> str:
    """Checked as a login is, so that a borrowed device is no quicker place to guess."""
    if not authenticate(request, username=request.user.get_username(), password=password):
        raise forms.ValidationError(_("This is not your password."))
    return password
