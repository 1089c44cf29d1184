"""How a service says no, and how the engine's words reach a player."""

from typing import TYPE_CHECKING

from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from games.engine.errors import GameError

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_SUIT_SIGNS = str.maketrans("CDHS", "♣♦♥♠")
_POLISH_RANKS = str.maketrans("JQ", "WD")


class Refusal(Exception):
    """Nothing was changed. The message is translated when it is shown, in the reader's language."""

    def __init__(self, message: "StrOrPromise | GameError", code: str = "not_allowed") -> None:
        super().__init__(code)
        self.message = message
        self.code = code

    def __str__(self) -> str:
        if isinstance(self.message, GameError):
            return translate(self.message.template, self.message.details)
        return str(self.message)


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__(_("The table changed just before your move. Look again."), "stale")


class NotSeated(Refusal):
    def __init__(self) -> None:
        super().__init__(_("You are watching this match, not playing in it."), "not_seated")


def translate(template: str, details: "dict[str, object] | dict[str, str | int]") -> str:
    """Fills in a sentence from the engine or the review. Details named card… are cards."""
    shown = {
        key: card_label(str(value)) if key.startswith("card") else value
        for key, value in details.items()
    }
    return gettext(template) % shown if shown else gettext(template)


def card_label(name: str) -> str:
    """``TD`` as it is printed on the card: 10♦."""
    rank = name[0].translate(_POLISH_RANKS) if get_language() == "pl" else name[0]
    return rank.replace("T", "10") + name[1:].translate(_SUIT_SIGNS)
