"""The rules of Szpaczki: standard library only, no I/O, immutable states.

The names below are public. The modules behind them are internal.
"""

from .deal import Deal
from .errors import IllegalMove, NotationError
from .moves import Move
from .notation import parse_cards, parse_move
from .rules import Rules

__all__ = ["Deal", "IllegalMove", "Move", "NotationError", "Rules", "parse_cards", "parse_move"]
