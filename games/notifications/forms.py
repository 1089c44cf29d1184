"""What a browser sends when its player turns push notifications on."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import Subscription

from . import push


class SubscriptionForm(forms.Form):
    endpoint = forms.CharField(max_length=2000)
    p256dh = forms.CharField(max_length=100)
    auth = forms.CharField(max_length=30)

    def clean(self) -> dict[str, Any]:
        broken = forms.ValidationError(_("This browser gave no usable address for notifications."))
        if self.errors:
            raise broken
        if not push.is_allowed(self.cleaned_data["endpoint"]):
            unknown = _("This browser uses a notification service that this server does not know.")
            raise forms.ValidationError(unknown)
        try:
            push.sealed(Subscription(**self.cleaned_data), "")
        except ValueError:
            raise broken from None
        return self.cleaned_data
