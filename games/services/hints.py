from django.utils.translation import gettext_lazy as _

from games.engine.seat_view import SeatView
from games.models import Match
from games.refusals import Refusal, Stale
from games.snapshot import Snapshot

from .plays import check_turn


def view_for_hint(seen: Snapshot, player_id: int, version: int) -> SeatView:
    """All that a hint may draw on, if this player may have one now."""
    check_turn(seen, player_id, version)
    if not seen.match.hints_allowed:
        raise Refusal(_("This match is played without hints."))
    assert seen.deal
    return seen.deal.view(seen.turn)


def mark_hinted(match_id: int, version: int) -> None:
    """Comes before the hint is shown. No state shows the mark, so the version stays."""
    if not Match.objects.filter(pk=match_id, version=version).update(hinted=True):
        raise Stale
