"""A socket that joins an open table may start from the table that its room keeps."""

from uuid import uuid4

import pytest
from django.utils import timezone

from games.live.visits import Handshake, admit
from games.models import Server
from games.table.load import read_table
from tests.support.matches import play_on, session_of, start_match

pytestmark = pytest.mark.django_db


@pytest.fixture
def match():
    return start_match("Łucja", "Staś", "Ola")


@pytest.fixture
def arrive(match):
    server = Server.objects.create(pk=uuid4(), beat_at=timezone.now())

    def arrive(name, kept=None):
        return admit(server.pk, [Handshake(match.code, session_of(name), kept)])[0].table

    return arrive


@pytest.mark.parametrize("meanwhile", ["nothing", "a play", "an arrival"])
def test_an_arrival_sees_the_table_as_it_is_stored(match, arrive, meanwhile):
    kept = arrive("Łucja")
    if meanwhile == "a play":
        play_on(match, 1)
    if meanwhile == "an arrival":
        arrive("Ola")

    now = arrive("Staś", kept)

    assert now == read_table(match.code)
    assert (now.deal is kept.deal) == (meanwhile == "nothing")
    assert [seat.connected for seat in kept.seats] == [True, False, False]
