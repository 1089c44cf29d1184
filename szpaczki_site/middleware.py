"""What every request passes through, besides Django's own middleware."""

from http import HTTPStatus
from typing import Any
from urllib.parse import urljoin

from csp.middleware import CSPMiddleware
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect
from django.urls import is_valid_path

from players import hosts
from players.middleware import Handler


def known_hosts_only(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if hosts.is_known(request.get_host()):
            return get_response(request)
        return HttpResponseBadRequest(
            "Szpaczki does not answer to this host name. Add it to ALLOWED_HOSTS or, behind a TLS "
            "proxy, set SZPACZKI_PUBLIC_URL.\n",
            content_type="text/plain",
        )

    return middleware


class ContentPolicy(CSPMiddleware):
    """Names the socket's address, which Safari 15 does not count as 'self'."""

    def get_policy_parts(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        parts = super().get_policy_parts(request, *args, **kwargs)
        if not kwargs.get("report_only"):
            origin = settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"
            # A policy has no way to write an IPv6 address.
            socket = "ws:" if "[" in origin else f"ws{origin.removeprefix('http')}"
            parts.update = {"connect-src": ["'self'", socket]}
        return parts


def buttons_lead_back(get_response: Handler) -> Handler:
    """A login, the language switch or a restored tab may GET an address that only takes a POST.

    Each such address lies just under the page that has its button.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method == "GET" and response.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            page = urljoin(request.path, "..")
            return redirect(page if is_valid_path(page) else "home")
        return response

    return middleware
