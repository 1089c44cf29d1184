"""A device's subscription belongs to its login."""

from django.http import HttpRequest, HttpResponse

from games.models import Subscription
from players.middleware import Handler


def subscriptions_follow_logins(get_response: Handler) -> Handler:
    """Logging out ends it, and so does another's login. A login that is only renewed keeps it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        before = request.session.session_key
        response = get_response(request)
        if before and (after := request.session.session_key) != before:
            here = Subscription.objects.filter(session_key=before)
            if after:
                here.filter(player=request.user.pk or 0).update(session_key=after)
            here.delete()
        return response

    return middleware
