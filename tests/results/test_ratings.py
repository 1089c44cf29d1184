from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.accounts.deletion import delete_account
from games.models import DayTally, Match, Rating
from tests.support.matches import finished_match, play_on, player, resign, start_match

from .helpers import beat

pytestmark = pytest.mark.usefixtures("db")


def stored():
    tallies = DayTally.objects.order_by("day", "with_bots").values_list("day", "counts")
    return list(Rating.objects.order_by("pk").values()), list(tallies)


def changes(match):
    return [seat.rating.change for seat in match.seats.all()]


def test_the_winner_gains_what_an_equal_loser_loses():
    gain, loss = changes(beat("Ala", "Olek"))
    assert gain == -loss > 0


def test_three_players_are_placed_by_their_points():
    match = finished_match("Ala", "Olek", "Ewa", target=2)
    by_points = sorted(zip(match.totals, changes(match), strict=True))
    assert [change for _points, change in by_points] == sorted(changes(match))
    assert changes(match)[match.winner] > 0


def test_whoever_resigns_loses_even_when_ahead():
    match = start_match("Ala", "Olek")
    play_on(match, 8)
    Match.objects.filter(pk=match.pk).update(totals=[9, 1])
    resign(match, "Ala")
    assert changes(match)[0] < 0


def test_a_rebuild_makes_the_same_ratings_and_tallies_from_nothing():
    beat("Ala", "Olek")
    finished_match("Ala", "Olek", "Ewa")
    beat("Olek", "Ewa")
    before = stored()
    Rating.objects.all().delete()
    DayTally.objects.update(counts={})
    call_command("rebuild_ratings")
    assert stored() == before
    assert len(before[0]) == 7


def test_deleting_an_account_changes_nobodys_rating_even_in_a_rebuild():
    for loser in ("Olek", "Ewa", "Olek"):
        beat("Ala", loser)
    play_on(start_match("Ala", "Ewa"), 8)
    delete_account(player("Ala"))
    ratings, _tallies = stored()
    call_command("rebuild_ratings")
    assert stored()[0] == ratings
    assert len(ratings) == 8


def test_a_match_that_ended_first_but_was_stored_second_is_rated_first(monkeypatch):
    later = beat("Ala", "Olek")
    earlier = timezone.now() - timedelta(minutes=1)
    monkeypatch.setattr(timezone, "now", lambda: earlier)
    beat("Olek", "Ala")
    assert [seat.rating.number for seat in later.seats.all()] == [2, 2]
    before = stored()
    call_command("rebuild_ratings")
    assert stored() == before
