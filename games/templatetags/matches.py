from django import template

from games.models import Match
from players.models import Player

register = template.Library()


@register.filter
def rivals_of(match: Match, player: Player) -> list[str]:
    return [seat.name for seat in match.seats.all() if seat.player_id != player.pk]


@register.filter
def score_for(match: Match, player: Player) -> str:
    """The score with this player's points first."""
    seats = sorted(match.seats.all(), key=lambda seat: seat.player_id != player.pk)
    return " : ".join(str(match.totals[seat.number]) for seat in seats)
