from django.utils.translation import gettext_lazy as _

from games.engine.seat_view import SeatView
from games.models import Match
from games.refusals import Refusal, Stale
from games.snapshot import Snapshot

from .plays import check_turn


def ask_for_hint(seen: Snapshot, player_id: int, version: int) -> SeatView:
    """Marks the match as hinted, and returns all that the hint may draw on."""
    check_turn(seen, player_id, version)
    if not seen.match.hints_allowed:
        raise Refusal(_("This match is played without hints."))
    if not Match.objects.filter(pk=seen.match.pk, version=version).update(hinted=True):
        raise Stale
    assert seen.deal
    return seen.deal.view(seen.turn)
