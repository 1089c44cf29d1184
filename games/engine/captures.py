"""What a played card can take from the table."""

from functools import lru_cache

from .cards import JACKS, NUMERALS, Card, CardSet, cards_in, same_rank_as, value_of

ELEVEN = 11


def captures(card: Card, table: CardSet) -> tuple[CardSet, ...]:
    """Every group that the card could take. With none, the card stays on the table."""
    if NUMERALS >> card & 1:
        return _groups_adding_to(ELEVEN - value_of(card), table & NUMERALS)
    if twins := table & same_rank_as(card):
        return tuple(1 << twin for twin in cards_in(twins))
    if JACKS >> card & 1 and table & NUMERALS:
        return (table & NUMERALS,)
    return ()


def _groups_adding_to(total: int, numerals: CardSet) -> tuple[CardSet, ...]:
    # Cards above the total cannot take part, and dropping them makes the cache hit far more.
    return _search(total, numerals & ((1 << 4 * total) - 1))


@lru_cache(maxsize=1 << 14)
def _search(total: int, numerals: CardSet) -> tuple[CardSet, ...]:
    groups = []
    while numerals:
        highest = numerals.bit_length() - 1
        bit = 1 << highest
        numerals ^= bit
        if missing := total - value_of(highest):
            groups += [bit | rest for rest in _groups_adding_to(missing, numerals)]
        else:
            groups.append(bit)
    return tuple(groups)
