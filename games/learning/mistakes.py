"""Looking through finished reviews for the mistakes that would make puzzles."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from django.db import IntegrityError

from games import engine
from games.engine.seat_view import SeatView
from games.models import OwnPuzzle, Play, Review
from games.table.rebuild import rebuild
from games.table.refusals import Damaged


class Mistake(NamedTuple):
    player_id: int
    deal_id: int
    view: SeatView
    played: engine.Move


def take_mistakes() -> list[Mistake]:
    """Those of one review that its seat's player made themselves."""
    unsifted = Review.objects.filter(sifted=False, result__isnull=False)
    if not (review := unsifted.select_related("deal__match").order_by("-pk").first()):
        return []
    deal, plays = review.deal, list(review.deal.plays.values_list("notation", "made_by"))
    seat = deal.match.seats.filter(number=review.seat).first()
    if not (unsifted.filter(pk=review.pk).update(sifted=True) and seat and seat.player_id):
        return []
    try:
        moments = rebuild(deal.match, deal, (move for move, _by in plays))
    except Damaged:
        return []
    decisions = (review.result or {})["decisions"]
    return [
        Mistake(seat.player_id, deal.pk, moments[index].view(review.seat), moments[-1].moves[index])
        for index in (each["play"] - 1 for each in decisions if each["mark"] == "mistake")
        if plays[index][1] == Play.By.PLAYER and moments[index].turn == review.seat
    ]


def keep_as_puzzle(mistake: Mistake, solutions: Sequence[engine.Move]) -> None:
    if not solutions or mistake.played in solutions:
        return
    # The account may have been deleted while the position was being tested.
    with suppress(IntegrityError):
        OwnPuzzle.objects.get_or_create(
            deal_id=mistake.deal_id,
            plays_before=len(mistake.view.moves),
            defaults={"player_id": mistake.player_id, "solutions": list(map(str, solutions))},
        )
