"""Which kind of rival is at the table, judged from its plays in this deal."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine import Move
from games.engine.cards import ALL_CARDS, Card, CardSet
from games.engine.seat_view import Face, SeatView

from .greed import grab, greed, table_after
from .habits import CHOICES_IN_A_ROUND, Habits
from .outlook import Outlook
from .tally import SEAT_BITS, Tally, tally_of

CONVINCING = 4
"""How many times better greed must explain the plays than a good player's habits do."""


class Choice(NamedTuple):
    step: int
    table: CardSet
    move: Move
    others: list[Card]
    """The cards that the same seat has played since, in that round."""
    tally: Tally
    pool: CardSet
    """The cards that had not yet been shown."""


def choices(face: Face) -> Iterator[Choice]:
    """Each play of a two-player deal that was made with more than one card in hand."""
    table, tally, pool = face.opening_table, 0, ALL_CARDS ^ face.opening_table
    for index, move in enumerate(face.moves):
        step = index % face.plays_in_a_round
        if step < CHOICES_IN_A_ROUND:
            since = face.moves[index + 2 : index - step + face.plays_in_a_round : 2]
            yield Choice(step, table, move, [later.card for later in since], tally, pool)
        table, pool = table_after(table, move), pool & ~move.cards
        if move.captured:
            tally += tally_of(move.cards) << SEAT_BITS * (step % 2)


def rival_choices(view: SeatView) -> tuple[list[Choice], list[Choice]]:
    """The rival's choices in the finished rounds, and in this one."""
    made = [each for each in choices(view) if view.seat_of_play(each.step + 1) != view.seat]
    finished = (view.round - 1) * CHOICES_IN_A_ROUND // 2
    return made[:finished], made[finished:]


def is_fitted(view: SeatView) -> bool:
    """Whether the habits and the leftovers were fitted to such a position."""
    return view.players == 2 and not view.rules.must_capture and view.round < view.rounds


def rival_habits(view: SeatView) -> Habits | None:
    """How the rival is expected to play; ``None`` for greedily."""
    if not is_fitted(view) or _seems_greedy(view):
        return None
    tally = sum(
        tally_of(view.piles[view.seat_of_play(place + 1)]) << SEAT_BITS * place for place in (0, 1)
    )
    # The rival cannot tell this seat's cards from the stock.
    return Habits(Outlook(tally, view.unseen | view.hand))


def _seems_greedy(view: SeatView) -> bool:
    """A finished round has shown the whole hand, and so all that the rival passed up."""
    finished, _ = rival_choices(view)
    odds = 1.0
    for each in finished:
        instead = [grab(card, each.table)[0] for card in (each.move.card, *each.others)]
        if max(instead) > greed(each.move):
            return False
        odds /= instead.count(instead[0])
    for each in finished:
        habits = Habits(Outlook(each.tally, each.pool))
        odds /= habits.chance(each.step, each.table, each.move.card, each.others)
    return odds >= CONVINCING
