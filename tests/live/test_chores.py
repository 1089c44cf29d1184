"""Background work never holds up a move."""

from datetime import timedelta

import pytest
from django.utils import timezone

from players.models import Player
from tests.support.people import Person
from tests.support.site import wait_until

GUESTS = 5000


@pytest.mark.slow
def test_moves_are_taken_while_thousands_of_guests_are_cleared(make_site):
    long_ago = timezone.now() - timedelta(days=31)
    Player.objects.bulk_create(
        Player(username=f"g {n}", name_key=f"g {n}", is_guest=True, last_login=long_ago)
        for n in range(GUESTS)
    )
    left = Player.objects.filter(is_guest=True).count
    with make_site() as site, Person(site, "Ola").sign_up() as ola:
        table = ola.sit(ola.new_match(bots="chick"))
        at_first = wait_until(lambda: left() < GUESTS and left())
        for _ in range(16):
            table.play()
        wait_until(lambda: 0 < left() < at_first)
