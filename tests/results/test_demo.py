from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.models import DayTally, Match, Rating
from players.models import Player
from tests.support.matches import player

from .helpers import beat, owner

pytestmark = pytest.mark.usefixtures("db")


def seed(*arguments):
    call_command("seed_demo", "--matches=3", "--seed=1", *arguments)


def test_it_makes_labelled_players_with_no_password_and_past_matches_that_replay():
    owner()
    seed()
    demo = Player.objects.filter(is_staff=False)
    assert {(p.username[:5], p.is_demo, p.has_usable_password()) for p in demo} == {
        ("Demo ", True, False)
    }
    now = timezone.now()
    assert Match.objects.filter(ended_at__range=(now - timedelta(weeks=7), now)).count() == 3
    assert Rating.objects.exists()
    call_command("verify_replays")


def test_it_mixes_with_real_data_only_when_told_to_and_can_be_taken_away():
    real = beat("Ala", "Olek")
    before = list(Rating.objects.order_by("pk").values()), list(DayTally.objects.values("counts"))
    with pytest.raises(CommandError, match="--mix"):
        seed()
    assert Player.objects.count() == 2
    seed("--mix")
    assert Match.objects.count() == 4
    call_command("seed_demo", "--remove")
    assert (Match.objects.get(), Player.objects.count()) == (real, 2)
    assert (
        list(Rating.objects.order_by("pk").values()),
        list(DayTally.objects.values("counts")),
    ) == before


def test_it_never_takes_over_a_real_account():
    player("demo staś")
    with pytest.raises(CommandError, match="already has the name"):
        seed("--mix")
    assert Player.objects.count() == 1


def test_it_needs_at_least_one_match():
    with pytest.raises(CommandError, match="at least 1"):
        seed("--matches=0")
