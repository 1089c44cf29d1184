"""Reasons drawn from the position. Each is a fact that the seat can check, the weightiest first."""

from collections.abc import Iterator

from games.bots.endgame import all_is_known
from games.bots.greed import PRIZES, grab, likely_capture, table_after
from games.engine import Move
from games.engine.captures import ELEVEN, captures
from games.engine.cards import (
    ALL_CARDS,
    CLUBS,
    JACKS,
    NAMES,
    NUMERALS,
    TEN_OF_DIAMONDS,
    Card,
    CardSet,
    cards_in,
    value_of,
)
from games.engine.seat_view import SeatView

from .reasons import Reason

RICH_ELEVEN = 4
"""The worth from which a capture left to a rival deserves a word: two cards, one a club."""


def why_good(view: SeatView, move: Move) -> Reason:
    fallback = Reason("counted" if all_is_known(view) else "on_average", {})
    return next(_merits(view, move), fallback)


def why_better(view: SeatView, best: Move, played: Move) -> Reason:
    if best.card == played.card:
        fallback = Reason("better_group", {})
    else:
        fallback = _about(
            "better_counted" if all_is_known(view) else "better_on_average", best.card
        )
    return next(_faults(view, best, played), fallback)


def _merits(view: SeatView, move: Move) -> Iterator[Reason]:
    others = [other for other in view.legal_moves() if other != move]
    won, kept = _won(move), view.hand & ~move.cards
    if not others:
        yield Reason("only_move", {})
    for prize in cards_in(won & PRIZES):
        yield _about("takes_prize", prize)
    for key, counted in (("settles_clubs", CLUBS), ("settles_cards", ALL_CARDS)):
        if _out_of_reach(view, won, counted) and not _out_of_reach(view, 0, counted):
            yield Reason(key, {})
    if not move.cards & JACKS and any(_won(other) & JACKS for other in others):
        yield Reason("keeps_jack", {})
    for card in _kept_for_the_leftovers(view, move):
        yield _about("keeps_capture", card)
    if won & JACKS and (won & NUMERALS).bit_count() > 1:
        yield Reason("sweeps", {})
    for key, counted in (("most_clubs", CLUBS), ("most_cards", ALL_CARDS)):
        if all(_count(move, counted) > _count(other, counted) for other in others):
            yield Reason(key, {})
    if (partner := _set_up(view, move)) is not None:
        yield _about("sets_up", partner)
    for prize in cards_in(kept & PRIZES):
        if Move(prize) in others and not won:
            yield _about("keeps_prize", prize)
    dangers = [_danger(view, other) for other in others]
    if min(dangers) >= _danger(view, move) < max(dangers):
        table = table_after(view.table, move)
        replies = any(captures(card, table) for card in cards_in(view.unseen & ~JACKS))
        yield Reason("safest" if replies else "no_reply", {})
    if won:
        yield Reason("takes_club" if won & CLUBS else "takes_cards", {})


def _faults(view: SeatView, best: Move, played: Move) -> Iterator[Reason]:
    left, instead = table_after(view.table, played), table_after(view.table, best)
    riskier = _danger(view, played) > _danger(view, best)
    for prize in cards_in(_won(best) & ~_won(played) & PRIZES):
        yield _about("missed_prize", prize)
    for prize in cards_in(left & ~instead & PRIZES):
        if any(
            value_of(card) + value_of(prize) == ELEVEN for card in cards_in(view.unseen & NUMERALS)
        ):
            yield _about("left_to_ace" if 1 << prize == TEN_OF_DIAMONDS else "left_to_nine", prize)
        elif view.unseen & JACKS and not left & JACKS:
            yield _about("left_to_jack", prize)
    if played.cards & JACKS and not best.cards & JACKS:
        yield Reason("spent_jack", {})
    if played.card in _kept_for_the_leftovers(view, best):
        yield _about("spent_early", played.card)
    for key, counted in (("missed_clubs", CLUBS), ("missed_cards", ALL_CARDS)):
        if _count(best, counted) > _count(played, counted):
            yield _about(key, best.card)
    if (partner := _set_up(view, best)) is not None and _set_up(view, played) is None:
        yield Reason("missed_set_up", {"card": NAMES[best.card], "card_next": NAMES[partner]})
    for card in sorted(cards_in(view.unseen & NUMERALS), key=lambda card: -grab(card, left)[0]):
        if riskier and grab(card, left)[0] >= RICH_ELEVEN and not captures(card, instead):
            yield Reason("left_eleven", {"value": value_of(card)})
    if left & ~view.table & CLUBS and not instead & ~view.table & CLUBS:
        yield Reason("laid_club", {})
    if played.captured and best.card != played.card and _is_safe(view, played.captured, instead):
        yield _about("spent_card", played.card)
    if riskier and best.card != played.card:
        yield _about("left_more", best.card)


def _about(key: str, card: Card) -> Reason:
    return Reason(key, {"card": NAMES[card]})


def _won(move: Move) -> CardSet:
    return move.cards if move.captured else 0


def _count(move: Move, counted: CardSet) -> int:
    return (_won(move) & counted).bit_count()


def _danger(view: SeatView, move: Move) -> float:
    return likely_capture(table_after(view.table, move), view.unseen)


def _is_safe(view: SeatView, cards: CardSet, table: CardSet) -> bool:
    """Whether the cards lie on that table where no unseen card can take any of them."""
    groups = (group for card in cards_in(view.unseen) for group in captures(card, table))
    return not cards & ~table and not any(group & cards for group in groups)


def _out_of_reach(view: SeatView, won: CardSet, counted: CardSet) -> bool:
    """Whether, with these cards won, the seat has the most whoever takes all the rest."""
    held = [(pile & counted).bit_count() for pile in view.piles]
    gained = (won & counted).bit_count()
    left = counted.bit_count() - sum(held) - gained
    return held.pop(view.seat or 0) + gained > max(held) + left


def _kept_for_the_leftovers(view: SeatView, move: Move) -> list[Card]:
    """The cards that could capture now, which a move of the last round holds back by laying."""
    if move.captured or view.round < view.rounds:
        return []
    return [other.card for other in view.legal_moves() if other.captured]


def _set_up(view: SeatView, move: Move) -> Card | None:
    """A card in the hand, not a Jack, that could take the card that this move lays."""
    if not move.captured:
        for card in cards_in(view.hand & ~move.cards & ~JACKS):
            if any(group & move.cards for group in captures(card, view.table | move.cards)):
                return card
    return None
