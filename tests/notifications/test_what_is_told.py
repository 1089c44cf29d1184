from datetime import timedelta

import pytest
from django.utils import timezone

from games.live import visits
from games.lobby import services as lobby
from games.models import Event, Match, Notification, SentNotification
from games.table.absence import Claim, Resign
from games.table.clocks import remind_players
from games.table.events import handle_events
from games.table.lifecycle import Abandon
from games.table.load import read_table
from games.table.plays import ServerPlay
from games.table.refusals import Refusal
from games.table.writer import apply
from tests.support.matches import (
    finished_match,
    logged_in,
    play_on,
    player,
    resign,
    start_match,
    trust,
)

from .helpers import PAGE, YOUR_TURN, deliver, mail_reader, over_days, phone_of, visit

CLOSED = "Your match was closed with no winner, playing with:"
WARNING = "After two missed turns in a row, your rival may claim the win."


def run_out(match):
    table = read_table(match.code)
    apply(match.pk, ServerPlay(table.version, table.deal.legal_moves()[0]))


def remind():
    Match.objects.update(due_at=timezone.now() + timedelta(hours=23))
    remind_players()
    deliver()


def test_a_start_and_its_first_turn_are_one_message(service):
    first, second = phone_of(service, "Ola"), phone_of(service, "Jan")
    match = start_match("Ola", "Jan", deck="AS", days_per_move=3)
    deliver()
    assert first.texts == ["Your match has begun, and it is your turn, playing with: Jan."]
    assert second.texts == ["Your match has begun. You are playing with: Ola."]
    assert first.messages[0]["path"] == match.get_absolute_url()


def test_several_matches_become_one_message_and_what_is_no_longer_true_is_dropped(service):
    phone = phone_of(service, "Jan")
    for rival, plays in (("Ola", 1), ("Ewa", 1), ("Iga", 2)):
        match = over_days(rival, "Jan")
        for _ in range(plays):
            play_on(match, 1)
            handle_events()
    deliver()
    assert phone.texts == [f"{YOUR_TURN}\nYour turn, playing with: Ewa."]
    assert phone.messages[0]["path"] == "/"
    assert not Notification.objects.exists()


@pytest.mark.parametrize(("in_view", "told"), [(True, []), (False, [YOUR_TURN])])
def test_a_table_in_view_is_not_told_of_but_a_hidden_tab_is(service, in_view, told):
    phone, match = phone_of(service, "Jan"), over_days("Ola", "Jan")
    visits.set_in_view(visit("Jan", match), "", in_view)
    play_on(match, 1)
    deliver()
    assert phone.texts == told


def test_a_mail_is_not_repeated_until_the_player_has_been_back(service, mailoutbox):
    jan = mail_reader("Jan")
    phone, match = phone_of(service, jan), over_days("Ola", jan)
    for plays in (1, 2):
        play_on(match, plays)
        deliver()
    assert (len(phone.texts), len(mailoutbox)) == (2, 1)
    visits.depart([visit(jan, match)])
    play_on(match, 2)
    deliver()
    assert [each.subject for each in mailoutbox] == [f"Szpaczki: {YOUR_TURN}"] * 2


def test_a_match_played_now_calls_once_and_one_with_bots_never(service):
    phone = phone_of(service, "Jan")
    matches = [start_match("Ola", "Jan", deck="AS"), start_match("Jan", bots=["chick"], deck="AS")]
    Event.objects.all().delete()
    for plays in (1, 2, 1, 1):
        for match in matches:
            play_on(match, plays)
        deliver()
    assert phone.texts == [YOUR_TURN]


def test_a_reminder_comes_once_in_a_turn(service):
    phone, match = phone_of(service, "Jan"), over_days("Jan", "Ola")
    for hours_left in (25, 23, 22):
        Match.objects.update(due_at=timezone.now() + timedelta(hours=hours_left))
        remind_players()
        deliver()
    assert phone.texts == [f"{YOUR_TURN} In 23 hours the clock will play for you."]
    assert not play_on(match, 1).reminded


def test_each_new_deadline_is_reminded_of(service, mailoutbox, django_capture_on_commit_callbacks):
    over_days(jan := mail_reader("Jan"), "Ola")
    remind()
    with django_capture_on_commit_callbacks(execute=True):
        logged_in(jan).post("/accounts/settings/away/", {"days": 3})
    remind()
    reminder = f"Szpaczki: {YOUR_TURN} In 23 hours the clock will play for you."
    assert [each.subject for each in mailoutbox] == [reminder] * 2


def test_the_first_timeout_is_told_and_it_and_the_next_reminder_warn(service, mailoutbox):
    match = over_days(mail_reader("Jan"), "Ola")
    for _ in range(2):
        run_out(match)
        deliver()
        run_out(match)
        remind()
    missed = f"Your time ran out, so the clock made your move, playing with: Ola. {WARNING}"
    reminder = f"{YOUR_TURN} In 23 hours the clock will play for you. {WARNING}"
    subjects = [each.subject.removeprefix("Szpaczki: ") for each in mailoutbox]
    assert subjects == [missed, reminder, reminder]


@pytest.mark.parametrize(
    ("ending", "to_ola", "to_jan"),
    [
        (Resign, None, "You have won the match. Ola has given up the match."),
        (
            lambda ola: Resign(ola, by_parent=True),
            None,
            "You have won the match. Ola has left, at a parent’s wish.",
        ),
        (
            lambda ola: Claim(player("Jan").pk, "win"),
            "Your match is over. You missed two turns in a row, and Jan claimed the win.",
            "You have won the match. Ola missed two turns in a row.",
        ),
        (
            lambda ola: Claim(player("Jan").pk, "close"),
            f"{CLOSED} Jan. You missed two turns in a row.",
            f"{CLOSED} Ola. Ola missed two turns in a row.",
        ),
    ],
)
def test_a_result_gives_its_reason(service, ending, to_ola, to_jan):
    phones, match = [phone_of(service, name) for name in ("Ola", "Jan")], over_days("Ola", "Jan")
    for _ in range(3):
        run_out(match)
    apply(match.pk, ending(player("Ola").pk))
    deliver()
    assert [phone.texts for phone in phones] == [[to_ola] if to_ola else [], [to_jan]]


def test_a_match_that_is_closed_with_nobody_overdue_blames_nobody(service):
    phone, match = phone_of(service, "Jan"), over_days("Ola", "Jan")
    run_out(match), apply(match.pk, Abandon()), deliver()
    assert phone.texts == [f"{CLOSED} Ola."]


def test_a_draw_is_told_as_one(service):
    phone, match = phone_of(service, "Jan"), over_days("Ola", "Jan")
    apply(match.pk, Abandon())
    Match.objects.filter(pk=match.pk).update(status="finished", totals=[5, 5])
    deliver()
    assert phone.texts == ["Your match is a draw, 5 : 5, playing with: Ola."]


def test_what_was_told_is_forgotten_when_the_match_ends(service):
    match = over_days("Ola", mail_reader("Jan"))
    play_on(match, 1)
    deliver()
    assert SentNotification.objects.filter(match=match).exists()
    resign(match, "Ola")
    deliver()
    assert not SentNotification.objects.filter(match=match).exists()


def test_a_no_reaches_the_host_and_nobody_else(service, outsiders):
    phones = [phone_of(service, who) for who in ("Ola", "Jan", outsiders.parent)]
    old = finished_match("Ola", "Jan")
    Notification.objects.all().delete()
    lobby.leave(lobby.rematch(old.pk, player("Ola")).pk, player("Jan"))
    deliver()
    assert [phone.texts for phone in phones] == [["Jan will not play this time."], [], []]


def test_a_no_names_no_child_to_a_stranger(service):
    phone, ola = phone_of(service, "Ola"), player("Ola")
    room, child = lobby.create_match(ola, 3), player("Staś", parent=player("Mama"))
    room.invitations.create(player=child)
    lobby.leave(room.pk, child)
    deliver()
    assert phone.texts == ["Somebody you were waiting for will not play this time."]


def test_an_invitation_is_told_once_and_not_after_its_answer(service):
    phone, ola, jan = phone_of(service, "Jan"), player("Ola"), player("Jan")
    old = finished_match(ola, jan)
    Notification.objects.all().delete()
    lobby.leave(lobby.rematch(old.pk, ola).pk, jan)
    room = lobby.create_match(ola, 2)
    for _ in range(2):
        lobby.invite(room.pk, ola, jan.pk)
        deliver()
    assert phone.texts == ["Ola invites you to play."]


def test_they_are_in_the_readers_language_and_a_name_stays_text(service, mailoutbox):
    jan = mail_reader("Jan", language="pl")
    phone = phone_of(service, jan)
    play_on(over_days("O'Hara & <b>", jan), 1)
    deliver()
    assert phone.texts == ["Twoja kolej. Z tobą gra: O'Hara & <b>."]
    assert phone.texts[0] in mailoutbox[0].body
    assert mailoutbox[0].body.startswith("Dzień dobry, Jan!\n\n")
    assert mailoutbox[0].content_subtype == "plain"


@pytest.mark.parametrize(
    ("route", "parents", "childs"),
    [("", [], []), ("parent", ["Staś is to play, with: Ola."], []), ("own", [], [YOUR_TURN])],
)
def test_a_childs_go_where_the_parent_chooses(service, route, parents, childs):
    mama = player("Mama")
    child = player("Staś", parent=mama)
    trust(mama, player("Ola"))
    logged_in(mama).post(f"{PAGE}children/", {f"child-{child.pk}": route})
    phones = [phone_of(service, who) for who in (mama, child)]
    play_on(over_days("Ola", child), 1)
    deliver()
    assert [phone.texts for phone in phones] == [parents, childs]


def test_a_childs_request_reaches_the_parent_once(service):
    phone, child = phone_of(service, "Mama"), player("Staś", parent=player("Mama"))
    room = lobby.create_match(player("Ola"), 2)
    for _ in range(2):
        with pytest.raises(Refusal):
            lobby.join(room.pk, child)
        deliver()
    assert phone.texts == ["Staś needs your yes to play a match."]


def test_turns_that_nobody_listens_for_leave_nothing_behind(service):
    play_on(over_days("Ola", "Jan"), 30)
    handle_events()
    assert not any(model.objects.exists() for model in (Event, Notification))
