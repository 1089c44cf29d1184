"""The lengths and the clocks that a new match offers by name."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

SHORT_TARGET = 5


class Length(NamedTuple):
    target: int
    name: object
    minutes: dict[int, int]
    """By the number of players: the mean number of deals between sparrows, at 5 seconds a card."""


LENGTHS = (
    Length(1, _("One deal"), {2: 5, 3: 5, 4: 5}),
    Length(SHORT_TARGET, pgettext_lazy("match", "Short"), {2: 10, 3: 10, 4: 15}),
    Length(11, pgettext_lazy("match", "Full"), {2: 20, 3: 25, 4: 35}),
)
CLOCKS = {
    None: _("No clock"),
    60: pgettext_lazy("clock", "Calm"),
    15: pgettext_lazy("clock", "Quick"),
}
# The days for a move that "over days" suggests.
USUAL_DAYS = 3
PRESETS = {"lengths": LENGTHS, "clocks": CLOCKS, "usual_days": USUAL_DAYS}
