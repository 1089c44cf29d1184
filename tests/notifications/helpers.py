from django.utils import timezone

from games.models import Notification
from games.notifications import letters, mail, push
from games.table.events import handle_events
from tests.support.matches import logged_in, player
from tests.support.push_service import zone_where_it_is

PAGE = "/accounts/notifications/"


def phone_of(service, who, client=None):
    phone = service.phone()
    (client or logged_in(who)).post(f"{PAGE}push/", phone.subscription)
    return phone


def mail_reader(name, **fields):
    address = f"{len(name)}@cards.test"
    reader = player(name, email=address, confirmed_email=address, **fields)
    logged_in(reader).post(f"{PAGE}mail/", {"answer": "on", "time_zone": zone_where_it_is(12)})
    return reader


def make_due():
    handle_events()
    Notification.objects.update(due_at=timezone.now())


def deliver():
    """What the server's jobs do, once all that waits has come due."""
    make_due()
    for by_mail, way in ((True, mail), (False, push)):
        for letter in letters.claim(by_mail, 10):
            letters.settle(letter, way.send(letter))
