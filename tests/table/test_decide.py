"""Deciding needs no database: none of these tests has one."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from games.table.absence import Arrive, Pause, Resign, Resume, StandIn
from games.table.decide import Context, decide
from games.table.lifecycle import Abandon, SeatsChanged
from games.table.plays import PlayCard
from games.table.refusals import Damaged, NotSeated
from games.table.state import Controller, Occupant, Options, Seat, Table
from players.policy import Person
from tests.support.matches import next_act

NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)


def at(seconds=0):
    return Context(NOON + timedelta(seconds=seconds), timedelta(seconds=1), Random(3))


def person(number):
    return Person(10 + number, f"Player {number}", "frog", None)


def dealt(size=2, target=11, clock=None):
    seats = tuple(
        Seat(n, n, Occupant(person(n)), Controller(10 + n), False, 0, False, NOON)
        for n in range(size)
    )
    known = {"pk": 1, "version": 1, "revision": 0, "status": "waiting", "totals": (0,) * size}
    blank = {name: None for name in Table._fields if name not in Table._field_defaults}
    room = blank | known | {"options": Options(size, target, False, 1, clock, True), "seats": seats}
    return decide(Table(**room), SeatsChanged(), at()).after


def after(table, act, seconds=0):
    return decide(table, act, at(seconds)).after


def test_the_same_table_and_act_give_the_same_change_and_leave_the_table_as_it_was():
    table = dealt()
    assert decide(table, next_act(table), at()) == decide(table, next_act(table), at())
    # Only a value with nothing mutable inside it has a hash.
    assert hash(table) == hash(dealt())


def test_each_turn_each_deal_and_the_match_have_their_event():
    table, events = dealt(target=1), []
    while not table.is_over:
        _before, table, new = decide(table, next_act(table), at())
        events += new
    assert events[:48] == ["turn_began"] * 47 + ["deal_ended"]
    assert (events.count("deal_ended"), events[-1]) == (table.deal_number, "match_ended")
    assert decide(table, Abandon(), at()).events == []


def test_a_pause_is_no_new_turn_and_keeps_the_time_that_was_left():
    paused = after(dealt(clock=60), Pause(10), seconds=20)
    resumed = decide(paused, Resume(11), at(500))
    assert (resumed.events, resumed.after.due_at) == ([], at(540).now)


def test_a_seat_keeps_its_occupant_whoever_controls_it():
    table = after(dealt(3), StandIn(10), seconds=120)
    assert [seat.controller.bot for seat in table.seats] == ["", "starling", "starling"]
    table = after(after(table, Arrive(person(1))), Resign(12))
    assert [seat.controller for seat in table.seats] == [(10, ""), (11, ""), (None, "starling")]
    assert table.people == [person(0), person(1), person(2)]


def test_the_login_that_controls_a_seat_plays_it_and_its_occupant_does_not():
    table = dealt()
    seat, move = table.seats[table.turn], table.deal.legal_moves()[0]
    table = table.with_seats(seat._replace(controller=Controller(99)))
    assert after(table, PlayCard(99, table.version, move)).deal.moves == (move,)
    with pytest.raises(NotSeated):
        after(table, PlayCard(seat.occupant.person.pk, table.version, move))


def test_a_damaged_table_can_be_closed_but_not_played():
    table = dealt()._replace(damaged=True)
    assert after(table, Abandon()).status == "abandoned"
    with pytest.raises(Damaged):
        after(table, next_act(table))
