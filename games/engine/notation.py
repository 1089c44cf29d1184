"""Cards and moves as text: ``TD``, ``4S``, ``4Sx2D+5H``. Reading forgives how people type."""

import re
from collections.abc import Iterable

from .cards import NAMES, Card, card_set
from .errors import NotationError, gettext_noop
from .moves import Move

_CARDS = {name: card for card, name in enumerate(NAMES)}
# Phones follow a suit symbol with an invisible selector that asks for its emoji form.
_SUIT_SYMBOLS = str.maketrans("♣♦♥♠", "CDHS", "\ufe0e\ufe0f")
_SHOWN_LENGTH = 24


def parse_card(text: str) -> Card:
    name = text.strip().translate(_SUIT_SYMBOLS).upper().replace("10", "T")
    if name not in _CARDS:
        raise NotationError(gettext_noop("“%(text)s” is not a card."), text=text[:_SHOWN_LENGTH])
    return _CARDS[name]


def parse_cards(text: str) -> tuple[Card, ...]:
    return tuple(map(parse_card, text.split()))


def parse_move(text: str) -> Move:
    played, *rest = re.split("[xX]", text, maxsplit=1)
    captured = [parse_card(name) for names in rest for name in names.split("+")]
    check_distinct(captured)
    return Move(parse_card(played), card_set(captured))


def split_moves(text: str) -> list[str]:
    """The moves in a line of them. Spaces around ``x`` and ``+`` do not end a move."""
    return re.sub(" ?([xX+]) ?", r"\1", " ".join(text.split())).split()


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(NAMES[card] for card in cards)


def check_distinct(cards: Iterable[Card]) -> None:
    seen = set()
    for card in cards:
        if card in seen:
            raise NotationError(gettext_noop("The card %(card)s appears twice."), card=NAMES[card])
        seen.add(card)
