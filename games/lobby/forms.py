"""The form for a new match."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine.rules import PLAYER_COUNTS, TARGETS, Rules
from games.models.matches import BOT_NAMES
from players.models import Player
from players.policy import rights_of


class BotsField(forms.MultipleChoiceField):
    def to_python(self, value: Any) -> list[str]:
        # The page sends one value for each other seat, and an empty one for a person's.
        return [bot for bot in super().to_python(value) or [] if bot]


class Switch(forms.CheckboxInput):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> bool:
        # A browser leaves out an empty box, but a program may well say "off".
        return data.get(name) not in ("off", "0") and super().value_from_datadict(data, files, name)


class NewMatchForm(forms.Form):
    seats = forms.TypedChoiceField(
        label=_("How many players?"),
        choices=[(count, count) for count in PLAYER_COUNTS],
        coerce=int,
        initial=2,
        widget=forms.RadioSelect,
    )
    bots = BotsField(choices=BOT_NAMES, required=False)
    target = forms.IntegerField(
        label=_("Points to win"),
        min_value=TARGETS[0],
        max_value=TARGETS[-1],
        initial=Rules().target,
        required=False,
    )
    must_capture = forms.BooleanField(
        label=_("Whoever can capture must capture"), required=False, widget=Switch
    )
    turn_seconds = forms.IntegerField(
        label=_("Seconds for a move"),
        help_text=_("Leave it empty to play with no clock."),
        min_value=1,
        max_value=3600,
        required=False,
    )
    hints = forms.ChoiceField(
        label=_("Hints"),
        choices={"": _("Only if I play with bots alone"), "on": _("Yes"), "off": _("No")},
        required=False,
    )
    listed = forms.BooleanField(
        label=_("List it among the open tables, for anyone to join"), required=False, widget=Switch
    )

    def __init__(self, host: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not rights_of(host).meet_strangers:
            del self.fields["listed"]

    def clean(self) -> dict[str, Any]:
        """Gives the arguments of ``create_match``."""
        options = self.cleaned_data
        if self.errors:
            return options
        people = options["seats"] - len(options["bots"])
        if people < 1:
            raise forms.ValidationError(_("That is too many bots: one of the seats is yours."))
        hints = options.pop("hints")
        options["hints_allowed"] = hints == "on" if hints else people == 1
        options["target"] = options["target"] or Rules().target
        return options

    @property
    def other_seats(self) -> list[str]:
        """The bot chosen for each seat but the host's, or "" for a person."""
        chosen = list(self["bots"].value() or [])
        return [*chosen, "", "", ""][: PLAYER_COUNTS[-1] - 1]
