from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest

from players import hosts
from players.middleware import Handler


def known_hosts_only(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if hosts.is_known(request.get_host()):
            return get_response(request)
        return HttpResponseBadRequest(
            "Szpaczki does not answer to this host name. Add it to ALLOWED_HOSTS.\n",
            content_type="text/plain",
        )

    return middleware
