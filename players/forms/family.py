"""A parent's forms."""

from copy import copy
from typing import Any

from django import forms

from ..models import Device, Player
from .entry import NewPlayerForm
from .parts import NameField, NamingForm, PictureWidget
from .passwords import SetPasswordForm


class NewChildForm(NewPlayerForm):
    class Meta:
        model = Player
        fields = ["username", "picture"]
        field_classes = {"username": NameField}
        widgets = {"picture": PictureWidget}


class GrowUpForm(NamingForm):
    """The name must now be free on the whole site. Left out, it is the child's own."""

    class Meta:
        model = Player
        fields = ["username"]
        field_classes = {"username": NameField}

    def __init__(self, data: Any, child: Player) -> None:
        adult = copy(child)
        adult.parent = None
        data = data and {"username": child.username} | data.dict()
        super().__init__(data, instance=adult)
        self.passwords = SetPasswordForm(adult, data)

    def grow_up(self) -> bool:
        if not all([self.is_valid(), self.passwords.is_valid()]):
            return False
        # Hashing is slow, and must not hold the database's write lock.
        return self.store(self.passwords.save(commit=False))


class DeviceForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Device
        fields = ["name"]
