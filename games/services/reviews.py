"""Reviews as jobs: asked for by a player, then taken and finished by whichever process is free."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import engine
from games.models import Deal, Review
from games.rebuild import rebuild
from games.refusals import Refusal
from players.models import Player

from .queues import is_at_limit

MAX_PENDING_REVIEWS = 5
LEASE = timedelta(seconds=15)


@transaction.atomic
def ask_for_review(deal: Deal, seat: int, player: Player) -> Review:
    if deal.finished_at is None:
        raise Refusal(_("Only a finished deal can be reviewed."))
    if review := deal.reviews.filter(seat=seat).first():
        return review
    pending = Review.objects.filter(asked_by=player, free_at__isnull=False)
    if is_at_limit(player, pending, MAX_PENDING_REVIEWS):
        raise Refusal(_("Several reviews of yours are still in the works. Try again in a moment."))
    return deal.reviews.get_or_create(seat=seat, defaults={"asked_by": player})[0]


def take_review() -> tuple[Review, engine.Deal] | None:
    now = timezone.now()
    free = Review.objects.filter(free_at__lte=now)
    review = free.select_related("deal__match").order_by("free_at").first()
    if review is None or not free.filter(pk=review.pk).update(free_at=now + LEASE):
        return None
    plays = review.deal.plays.values_list("notation", flat=True)
    return review, rebuild(review.deal.match, review.deal, plays)[-1]


def note_progress(review: Review, percent: int) -> None:
    unfinished = Review.objects.filter(pk=review.pk, free_at__isnull=False)
    unfinished.update(percent=percent, free_at=timezone.now() + LEASE)


def finish_review(review: Review, result: dict[str, Any]) -> None:
    Review.objects.filter(pk=review.pk).update(percent=100, free_at=None, result=result)
