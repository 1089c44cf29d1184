import pytest
from django.db import IntegrityError, transaction

from games.models import Event, Play
from games.table import doorbell
from games.table.batches import together_or_alone
from games.table.load import read_table
from games.table.refusals import Stale
from games.table.writer import Request, write
from tests.support.matches import next_act, start_match


@pytest.fixture
def moves(committed):
    tables = [read_table(start_match("Łucja", "Staś").code) for _ in range(4)]
    return [Request(table.pk, next_act(table), table) for table in tables]


def test_many_tables_take_no_more_statements_than_one(moves, django_assert_max_num_queries):
    with django_assert_max_num_queries(7):
        tables = write(moves)
    assert tables == [read_table(table.code) for table in tables]
    assert Play.objects.count() == 4


def test_a_refused_move_undoes_no_other(moves):
    outcomes = write([moves[0], moves[0], moves[1]])
    assert isinstance(outcomes[1], Stale)
    assert Play.objects.count() == 2


def test_a_move_that_the_database_rejects_undoes_no_other(moves):
    Play.objects.create(deal_id=moves[1].kept.deal_pk, number=1, seat=0, made_by="player")
    first, failed, *rest = together_or_alone(write, moves)
    assert isinstance(failed, IntegrityError)
    assert [len(read_table(table.code).deal.moves) for table in (first, *rest)] == [1, 1, 1]


def test_a_change_is_announced_only_once_it_is_committed(moves, monkeypatch):
    monkeypatch.setattr(doorbell, "listeners", [(heard := []).extend])
    events = Event.objects.count()
    with transaction.atomic():
        write(moves[:1])
        transaction.set_rollback(True)
    assert (heard, Event.objects.count()) == ([], events)
    with transaction.atomic():
        tables = write(moves[:1])
        assert heard == []
    assert (heard, Event.objects.count()) == (tables, events + 1)
