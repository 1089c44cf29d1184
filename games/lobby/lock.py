"""On a locked login, only the matches open in which a child plays on that device."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from games.models import Seat
from players import devices


class ParentsMatchesLock(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: object, args: object, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        if "code" not in kwargs or not devices.is_locked(request):
            return None
        here = Seat.objects.filter(match__code=kwargs["code"], companion_of=request.user.pk)
        return None if here.exclude(player=None).exists() else devices.ask_for_pin(request)
