import pytest
from django.utils import timezone

from games.models import DayTally, Event, Rating
from games.results.recording import rebuild_results
from games.table.absence import Resign
from games.table.events import handle_events, handlers
from games.table.writer import apply
from tests.support.matches import play_on, player, start_match

pytestmark = pytest.mark.django_db


def ended_but_not_handled():
    play_on(match := start_match("Łucja", "Staś"), 8)
    apply(match.pk, Resign(player("Staś").pk))
    return match


def results():
    tallied = sum(day.counts["matches"]["finished"] for day in DayTally.objects.all())
    return tallied, Rating.objects.count()


def test_a_match_is_rated_and_tallied_afterwards_and_once():
    ended_but_not_handled()
    assert results() == (0, 0)
    handle_events(), handle_events()
    assert (results(), Event.objects.count()) == ((1, 2), 0)


def test_a_rebuild_does_not_count_an_ending_that_still_waits():
    ended_but_not_handled()
    rebuild_results()
    handle_events()
    assert results() == (1, 2)


def test_a_handler_that_fails_leaves_nothing_half_done_and_holds_up_no_other_match(monkeypatch):
    unlucky, _lucky = ended_but_not_handled(), ended_but_not_handled()

    def fussy(events):
        assert unlucky.pk not in [event.match_id for event in events]

    with monkeypatch.context() as patch:
        patch.setitem(handlers, "match_ended", [*handlers["match_ended"], fussy])
        handle_events()
    assert (results()[0], Event.objects.get().match) == (1, unlucky)

    Event.objects.update(due_at=timezone.now())
    handle_events()
    assert results() == (2, 4)
