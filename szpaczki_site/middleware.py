import logging
from collections.abc import Callable

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from . import hosts

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]


def known_hosts_only(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if hosts.is_known(request.get_host()):
            return get_response(request)
        return HttpResponseBadRequest(
            "Szpaczki does not answer to this host name. Add it to ALLOWED_HOSTS.\n",
            content_type="text/plain",
        )

    return middleware


class BusyDatabaseMiddleware(MiddlewareMixin):
    """A locked, full or absent database is a passing trouble, not a crash."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError):
            return None
        logger.warning("database unavailable: %s", error)
        return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "5"})
