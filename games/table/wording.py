"""The engine's and the review's sentences, in the reader's language."""

from collections.abc import Mapping

from django.utils.translation import get_language, gettext

_SUIT_SIGNS = str.maketrans("CDHS", "♣♦♥♠")
_POLISH_RANKS = str.maketrans("JQ", "WD")


def translate(template: str, details: Mapping[str, object]) -> str:
    """Fills in a sentence from the engine or the review. Details named card… are cards."""
    shown = {
        key: card_label(str(value)) if key.startswith("card") else value
        for key, value in details.items()
    }
    sentence = gettext(template) % shown if shown else gettext(template)
    # A detail may quote bad input, and half of an emoji cannot be encoded.
    return sentence.encode(errors="replace").decode()


def card_label(name: str) -> str:
    """``TD`` as it is printed on the card: 10♦."""
    rank = name[0].translate(_POLISH_RANKS) if get_language() == "pl" else name[0]
    return rank.replace("T", "10") + name[1:].translate(_SUIT_SIGNS)
