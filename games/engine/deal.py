"""A deal, from the shuffled deck to the score."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from .cards import DECK, Card, CardSet, card_set
from .errors import GameError, IllegalMove, gettext_noop
from .moves import Move, check_move, legal_moves
from .notation import check_distinct
from .rules import HAND_SIZE, PLAYER_COUNTS, PLAYS_IN_A_DEAL, Rules
from .scoring import Score, score_piles
from .seat_view import Face, SeatView
from .tricks import Trick, TrickKind, kind_of


@dataclass(frozen=True, slots=True, repr=False)
class Deal(Face):
    """The whole truth, hidden cards included. Hand out a ``view``, never the deal."""

    deck: tuple[Card, ...]
    hands: tuple[CardSet, ...]

    @classmethod
    def start(
        cls,
        deck: Sequence[Card],
        players: int,
        dealer: int,
        rules: Rules | None = None,
        totals: Sequence[int] | None = None,
    ) -> Self:
        totals = (0,) * players if totals is None else tuple(totals)
        _check_setup(deck, players, dealer, totals)
        dealt = HAND_SIZE * players
        table = card_set(deck[dealt : dealt + HAND_SIZE])
        return cls(
            rules=rules or Rules(),
            players=players,
            dealer=dealer,
            totals=totals,
            opening_table=table,
            moves=(),
            table=table,
            piles=(0,) * players,
            tricks=(),
            deck=tuple(deck),
            hands=_deal_hands(deck, players, dealer),
        )

    def legal_moves(self) -> list[Move]:
        seat = self.turn
        return [] if seat is None else legal_moves(self.hands[seat], self.table, self.rules)

    def play(self, move: Move) -> Self:
        seat = self.turn
        if seat is None:
            raise IllegalMove(gettext_noop("The deal is over."))
        check_move(move, self.hands[seat], self.table, self.rules)

        number = len(self.moves) + 1
        hands = _toggled(self.hands, seat, 1 << move.card)
        if number < PLAYS_IN_A_DEAL and not any(hands):
            # Gone from the deck so far: a card for each play, and the opening table.
            hands = _deal_hands(self.deck[number + HAND_SIZE :], self.players, self.dealer)
        deal = replace(
            self, moves=(*self.moves, move), hands=hands, table=self.table | 1 << move.card
        )
        if move.captured:
            deal = deal._take(Trick(seat, kind_of(move), move.cards, number))
        if deal.is_over and deal.table and deal.last_capturer is not None:
            deal = deal._take(Trick(deal.last_capturer, TrickKind.LEFTOVERS, deal.table, number))
        return deal

    def scores(self) -> tuple[Score, ...]:
        if not self.is_over:
            raise GameError(gettext_noop("The deal is not over."))
        return score_piles(self.piles)

    def points(self) -> tuple[int, ...]:
        return tuple(score.points for score in self.scores())

    def running_totals(self) -> tuple[int, ...]:
        """The match's score, which takes in this deal's points the moment that it ends."""
        if not self.is_over:
            return self.totals
        return tuple(a + b for a, b in zip(self.totals, self.points(), strict=True))

    def match_winner(self) -> int | None:
        return self.rules.winner(self.running_totals()) if self.is_over else None

    def view(self, seat: int | None) -> SeatView:
        """All that this seat has seen and nothing else; ``None`` is a spectator."""
        return SeatView(
            rules=self.rules,
            players=self.players,
            dealer=self.dealer,
            totals=self.totals,
            opening_table=self.opening_table,
            moves=self.moves,
            table=self.table,
            piles=self.piles,
            tricks=self.tricks,
            seat=seat,
            hand=0 if seat is None else self.hands[seat],
            hand_sizes=tuple(hand.bit_count() for hand in self.hands),
        )

    def _take(self, trick: Trick) -> Self:
        return replace(
            self,
            table=self.table & ~trick.cards,
            piles=_toggled(self.piles, trick.seat, trick.cards),
            tricks=(*self.tricks, trick),
        )


def _deal_hands(stock: Sequence[Card], players: int, dealer: int) -> tuple[CardSet, ...]:
    starts = ((seat - dealer - 1) % players * HAND_SIZE for seat in range(players))
    return tuple(card_set(stock[start : start + HAND_SIZE]) for start in starts)


def _toggled(sets: tuple[CardSet, ...], seat: int, cards: CardSet) -> tuple[CardSet, ...]:
    return (*sets[:seat], sets[seat] ^ cards, *sets[seat + 1 :])


def _check_setup(deck: Sequence[Card], players: int, dealer: int, totals: Sequence[int]) -> None:
    if players not in PLAYER_COUNTS:
        raise GameError(gettext_noop("Szpaczki is for 2, 3 or 4 players."))
    if dealer not in range(players):
        raise GameError(gettext_noop("There is no seat %(seat)s."), seat=dealer)
    if len(totals) != players:
        raise GameError(gettext_noop("There must be one total for each seat."))
    check_distinct(deck)
    if set(deck) != set(DECK):
        raise GameError(gettext_noop("A deck has 52 cards, not %(count)s."), count=len(deck))
