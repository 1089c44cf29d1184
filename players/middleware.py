from django.http import HttpRequest, HttpResponse
from django.utils import translation

from szpaczki_site.middleware import Handler


def players_language(get_response: Handler) -> Handler:
    """A player's chosen language follows them to every device, whatever its browser asks for."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if language := getattr(request.user, "language", ""):
            translation.activate(language)
            request.LANGUAGE_CODE = language
        return get_response(request)

    return middleware
