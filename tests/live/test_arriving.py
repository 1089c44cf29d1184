"""A socket that joins an open table may start from the snapshot that the table keeps."""

from uuid import uuid4

import pytest
from django.utils import timezone

from games.models import Server
from games.services import visits
from games.snapshot import read_snapshot
from tests.support.matches import play_on, player, start_match

pytestmark = pytest.mark.django_db


@pytest.fixture
def match():
    return start_match("Łucja", "Staś", "Ola")


@pytest.fixture
def arrive(match):
    server = Server.objects.create(pk=uuid4(), beat_at=timezone.now())
    return lambda name, kept=None: visits.arrive(match.code, player(name), server.pk, kept)[1]


def facts(snapshot):
    return snapshot.stamp, snapshot.visitors, snapshot.deal.moves


@pytest.mark.parametrize("meanwhile", ["nothing", "a play", "an arrival"])
def test_an_arrival_sees_the_table_as_it_is_stored(match, arrive, meanwhile):
    kept = arrive("Łucja")
    before = facts(kept)
    if meanwhile == "a play":
        play_on(match, 1)
    if meanwhile == "an arrival":
        arrive("Ola")

    now = arrive("Staś", kept)

    assert facts(now) == facts(read_snapshot(match.code))
    assert (now.seats is kept.seats) == (meanwhile == "nothing")
    assert facts(kept) == before
