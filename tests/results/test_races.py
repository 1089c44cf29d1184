from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.core.management import call_command
from django.db import connection

from games.models import DayTally, Rating
from tests.support.matches import play_on, resign, start_match


def test_matches_that_end_at_once_are_each_counted_and_rated(committed):
    matches = [start_match("Ala", "Olek") for _ in range(6)]
    for match in matches:
        play_on(match, 8)
    losers = ("Ala", "Olek") * 3
    together = Barrier(len(matches))

    def give_up(match, loser):
        together.wait()
        try:
            resign(match, loser)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(matches)) as threads:
        list(threads.map(give_up, matches, losers))

    assert sum(day.counts["matches"].get("finished", 0) for day in DayTally.objects.all()) == 6
    ratings = list(Rating.objects.order_by("pk").values())
    call_command("rebuild_ratings")
    assert list(Rating.objects.order_by("pk").values()) == ratings
    assert len(ratings) == 2 * 5, "the sixth is one too many for a day"
