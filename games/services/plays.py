"""A play, and all that follows from it, in one transaction."""

from copy import copy
from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games import doorbell
from games.engine import IllegalMove, Move
from games.models import DealScore, Play, Status, Trick
from games.refusals import Refusal, Stale
from games.snapshot import Snapshot

from .changes import advance, own_seat
from .deals import score_rows
from .endings import end_match
from .play_rows import claim_version, insert_play, insert_trick


def play(seen: Snapshot, player_id: int, version: int, move: Move) -> Snapshot:
    """A person's play, made on the state with that version."""
    check_turn(seen, player_id, version)
    return make_play(seen, move, Play.By.PLAYER)


def check_turn(seen: Snapshot, player_id: int, version: int) -> None:
    seat = own_seat(seen, player_id)
    if version != seen.match.version:
        raise Stale
    if seat.number != seen.turn:
        raise Refusal(_("It is not your turn."), "not_your_turn")


def make_play(seen: Snapshot, move: Move, made_by: str) -> Snapshot:
    """Reads nothing: ``seen`` may be kept from earlier, and its version proves it still true."""
    assert seen.deal and seen.deal_row and seen.turn is not None
    try:
        deal = seen.deal.play(move)
    except IllegalMove as error:
        raise Refusal(error, "illegal_move") from None

    match, row = copy(seen.match), seen.deal_row
    after = replace(seen, match=match, deal=deal, made_by=(*seen.made_by, made_by))
    advance(after, new_turn=True)
    play = Play(
        deal_id=row.pk,
        number=len(deal.moves),
        seat=seen.turn,
        notation=str(move),
        made_by=made_by,
        played_at=match.touched_at,
    )
    with transaction.atomic():
        if not claim_version(match):
            raise Stale
        insert_play(play)
        for trick in deal.tricks[len(seen.deal.tricks) :]:
            insert_trick(Trick.of(row, trick))
        if deal.is_over:
            _score(after)
        doorbell.ring(after)
    return after


def _score(after: Snapshot) -> None:
    match, deal, row = after.match, after.deal, after.deal_row
    assert deal and row
    match.deals.filter(pk=row.pk).update(finished_at=match.touched_at)
    DealScore.objects.bulk_create(score_rows(row, deal, after.seats))
    match.status = Status.DEAL_OVER
    match.totals = list(deal.running_totals())
    match.save(update_fields=["status", "totals"])
    if (winner := deal.match_winner()) is not None:
        end_match(match, winner)
