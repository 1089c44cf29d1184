"""Storing a record as a past match."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import engine
from games.engine.notation import format_cards
from games.engine.record import Record
from games.engine.record_file import BadRecord
from games.engine.record_reader import read_record
from games.models import Deal, DealScore, Match, Play, Seat, Status, Trick
from games.refusals import Refusal
from games.wording import translate
from players.models import Player

from .deals import score_rows
from .queues import is_at_limit

MAX_UPLOADS = 200


def checked_record(data: bytes) -> Record:
    try:
        return read_record(data)
    except BadRecord as fault:
        cause = translate(fault.template, fault.details)
        if fault.move:
            place = _("In deal %(deal)s, move %(move)s") % {"deal": fault.deal, "move": fault.move}
            cause = (
                f"{place} ({fault.move_text}): {cause}" if fault.move_text else f"{place}: {cause}"
            )
        elif fault.deal:
            cause = _("In deal %(deal)s: %(cause)s") % {"deal": fault.deal, "cause": cause}
        raise Refusal(cause) from None


@transaction.atomic
def import_record(record: Record, uploader: Player | None = None) -> Match:
    uploads = Match.objects.filter(host=uploader, imported=True)
    if uploader and is_at_limit(uploader, uploads, MAX_UPLOADS):
        raise Refusal(_("You have uploaded as many matches as one account may."))
    now = timezone.now()
    match = Match.objects.create(
        imported=True,
        host=uploader,
        status=Status.ABANDONED if record.winner is None else Status.FINISHED,
        seat_count=len(record.players),
        target=record.rules.target,
        must_capture=record.rules.must_capture,
        rules_version=record.rules.version,
        totals=list(record.totals),
        winner=record.winner,
        resigned_seat=record.resigned_seat,
        started_at=now,
        ended_at=now,
    )
    resigned = {record.resigned_seat, *record.resigned_seats}
    seats = Seat.objects.bulk_create(
        Seat(match=match, number=number, label=name or "", resigned=number in resigned)
        for number, name in enumerate(record.players)
    )
    store_deals(match, seats, record.deals, now)
    return match


def store_deals(
    match: Match, seats: Sequence[Seat], deals: Sequence[engine.Deal], when: datetime
) -> None:
    """The rows that playing these finished deals here would have left."""
    rows = Deal.objects.bulk_create(
        Deal(
            match=match,
            number=number,
            dealer=deal.dealer,
            deck=format_cards(deal.deck),
            totals_before=list(deal.totals),
            started_at=when,
            finished_at=when,
        )
        for number, deal in enumerate(deals, start=1)
    )
    pairs = list(zip(rows, deals, strict=True))
    makers = [Play.By.BOT if seat.bot else Play.By.PLAYER for seat in seats]
    Play.objects.bulk_create(
        Play(
            deal_id=row.pk,
            number=number,
            seat=deal.seat_of_play(number),
            notation=str(move),
            made_by=makers[deal.seat_of_play(number)],
            played_at=when,
        )
        for row, deal in pairs
        for number, move in enumerate(deal.moves, start=1)
    )
    Trick.objects.bulk_create(Trick.of(row, trick) for row, deal in pairs for trick in deal.tricks)
    DealScore.objects.bulk_create(
        score for row, deal in pairs for score in score_rows(row, deal, seats)
    )
