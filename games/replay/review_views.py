"""The review of one seat in one finished deal: a POST asks for it, and a GET says how it goes."""

from http import HTTPStatus

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.replay.review_text import describe_review
from games.replay.reviews import Proxies, ask_for_review
from games.table.access import watchable_match
from games.table.refusals import Refusal
from players.access import PlayerRequest


@login_required
@never_cache
@require_http_methods(["GET", "POST"])
def review(request: PlayerRequest, code: str, number: int, seat: int) -> HttpResponse:
    match = watchable_match(code, request.user)
    deal = get_object_or_404(match.deals.exclude(finished_at=None), number=number)
    if request.method == "GET":
        found = get_object_or_404(deal.reviews, seat=seat)
        return JsonResponse(describe_review(found, Proxies(match, [number])))
    get_object_or_404(match.seats, number=seat)
    try:
        ask_for_review(deal, seat, request.user)
    except Refusal as refusal:
        limited = refusal.code == "rate_limited"
        status = HTTPStatus.TOO_MANY_REQUESTS if limited else HTTPStatus.CONFLICT
        return JsonResponse({"refusal": str(refusal)}, status=status)
    return redirect("review", code, number, seat)
