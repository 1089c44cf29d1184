"""The form that uploads a record."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine.record import Record
from games.engine.record_file import MAX_RECORD_BYTES
from games.table.refusals import Refusal

from .imports import checked_record


class UploadForm(forms.Form):
    file = forms.FileField(label=_("Match record"), widget=forms.FileInput({"accept": ".json"}))

    def clean_file(self) -> Record:
        try:
            return checked_record(self.cleaned_data["file"].read(MAX_RECORD_BYTES + 1))
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
