"""What a player missed in a match over days, as frames for the live table to step through."""

from collections.abc import Iterator
from typing import Any

from games.engine.cards import names_in
from games.models import Match, Play
from games.table.presentation import describe_face, describe_play
from games.table.rebuild import rebuild, stored_plays
from players.models import Player

MOST_DEALS = 3

Moment = tuple[int, int]
"""A deal's number, and how many cards had been played in it."""


def missed_frames(match: Match, player: Player, since: Moment | None) -> list[dict[str, Any]]:
    """From that moment or, with none, from the player's own last play."""
    seats = list(match.seats.filter(controller=player).values_list("number", flat=True))
    if not (seats or since):
        return []
    own = Play.objects.filter(deal__match=match, seat__in=seats, made_by=Play.By.PLAYER)
    since = since or own.order_by("pk").values_list("deal__number", "number").last() or (1, 0)
    # A device that several share shows a hand only after its owner's tap.
    return list(_frames(match, seats[0] if len(seats) == 1 else None, since))


def _frames(match: Match, seat: int | None, since: Moment) -> Iterator[dict[str, Any]]:
    deals = list(match.deals.order_by("-number")[:MOST_DEALS])
    plays = stored_plays(deals)
    for deal in reversed(deals):
        moves, made_by = plays[deal.pk]
        for number, moment in enumerate(rebuild(match, deal, moves)):
            if (deal.number, number) < since:
                continue
            view = moment.view(seat)
            yield describe_face(view) | {
                "deal": deal.number,
                "turn": moment.turn,
                "totals": moment.running_totals(),
                "hand": names_in(view.hand),
                "recent": [describe_play(view, number, made_by[number - 1])] if number else [],
            }
