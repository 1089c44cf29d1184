"""What the table left at the end of a two-player round is worth. The forecast sees only piles."""

from operator import mul

from games.engine.cards import JACKS, KINGS, NUMERALS, QUEENS, CardSet

from .greed import PRIZES
from .outlook import JACK, Outlook

# The leader has the first go at the table, but what stays there favours the dealer, most of all
# in the last round. Fitted by least squares, in the order of the features below.
_EARLY = (1.84, 1.68, -0.18, -0.04, -0.16, -0.06, -1.24, -0.27)
_BEFORE_THE_LAST_ROUND = (2.28, 3.80, -0.50, -0.43, -0.35, -1.40, -4.17, -0.73)


class Leftovers(dict[CardSet, float]):
    """Each table's worth to the leader, in points of lead times the scale."""

    def __init__(self, outlook: Outlook, last_round_is_next: bool, scale: float) -> None:
        self._outlook, self._scale = outlook, scale
        self._weights = _BEFORE_THE_LAST_ROUND if last_round_is_next else _EARLY

    def __missing__(self, table: CardSet) -> float:
        outlook = self._outlook
        offer = outlook[table]
        features = (
            offer.mean,
            offer.sweep * outlook.shares[JACK],
            outlook.worth(table & NUMERALS & ~PRIZES),
            (table & PRIZES).bit_count(),
            outlook.worth(table & (QUEENS | KINGS)),
            outlook.worth(table & JACKS) if table & JACKS else 0,
            outlook.card,
            outlook.club,
        )
        self[table] = value = self._scale * sum(map(mul, self._weights, features), 0.0)
        return value
