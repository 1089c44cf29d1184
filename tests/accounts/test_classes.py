from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.urls import reverse
from django.utils.timezone import localdate

from players import circles
from players.models import Ticket
from tests.daily.test_daily_deal import played_out
from tests.lobby.helpers import line_up, new_match, press
from tests.support.matches import locked, logged_in, player
from tests.support.pages import said
from tests.support.people import PASSWORD

pytestmark = pytest.mark.django_db

NEW = "/accounts/family/class/"


def make_class(pupils):
    page = logged_in("Pani").post(NEW, {"name": "1a", "pupils": pupils}, follow=True)
    return circles.led_by(player("Pani")).filter(is_class=True).first(), page


def logs_in(name, code):
    return Client().post("/accounts/code/", {"username": name, "code": code}).status_code == 302


@pytest.mark.parametrize(
    "pasted",
    [
        "Ola Kos\nStaś",
        "\ufeffImię\r\n Ola  Kos \r\n\r\nStaś\r\n",
        '1\tOla\tKos\n2\t"Staś"\t',
        "1. Ola Kos,\n2) Staś;",
        "Lp.\tImię\tNazwisko\n1\tOla\tKos\n2\tStaś\t\n3\t\t",
        "Nazwisko i imię ucznia:\n\u200eOla\u00a0Kos\u200b\n\N{EN DASH} Sta\u00adś",
    ],
)
def test_names_are_read_however_they_were_pasted(pasted):
    circle, _page = make_class(pasted)
    assert [child.username for child in circle.children.order_by("pk")] == ["Ola Kos", "Staś"]


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("Ola\nStaś\nola", "Line 3, “ola”: Somebody already has"),
        ("Ola\n<b>", "Line 2, “<b>”"),
        ("x" * 41, "at most 40"),
        ("\n".join(f"Kos {n}" for n in range(61)), "from 1 to 60 pupils"),
    ],
)
def test_a_wrong_list_names_its_line_and_makes_nothing(pasted, cause):
    circle, page = make_class(pasted)
    assert circle is None and cause in said(page)


def test_forty_pupils_share_the_pictures_evenly_and_their_sums_stand_side_by_side(outsiders):
    circle, page = make_class("\n".join(f"Kos {n}" for n in range(40)))
    pictures = [child.picture for child in circle.children.all()]
    assert len(page.context["cards"]) == 40 and max(map(pictures.count, pictures)) == 4
    for path in ("sums", "cards"):
        address = f"/accounts/family/{path}/?circle={circle.pk}"
        assert "Kos 39" in logged_in("Pani").get(address).text
        assert logged_in(outsiders.parent).get(address).status_code == 404


def test_a_card_works_again_and_again_until_it_is_replaced_or_30_days_old():
    circle, page = make_class("Ola\nStaś")
    (ola, olas, _link), (_stas, stass, _link) = page.context["cards"]
    assert len(olas.replace("-", "")) == 12
    assert [logs_in("Ola", code) for code in (olas, olas.lower(), stass)] == [True, True, False]
    logged_in("Pani").post(f"/accounts/family/cards/?circle={circle.pk}", {"child": ola.player_id})
    for days, works in ((29, True), (1, False)):
        Ticket.objects.update(expires_at=F("expires_at") - timedelta(days))
        assert (logs_in("Ola", olas), logs_in("Staś", stass)) == (False, works)


def test_a_class_has_no_relatives_and_only_a_teacher_seats_pupils_on_a_device():
    circle, _page = make_class("Ola\nStaś")
    form = {"role": "relative", "circle": circle.pk}
    assert "no relatives" in logged_in("Pani").post("/accounts/family/invite/", form).text
    assert len(new_match(logged_in("Ola"), companions="Staś").people) == 1
    assert (
        len(new_match(logged_in("Pani"), companions=["Ola", "Staś"], watch_only="on").people) == 2
    )
    logged_in("Pani").post("/accounts/family/", {"username": "Córka", "picture": "fox"})
    assert not player("Córka").circle.is_class


def test_a_teachers_own_child_brings_no_pupil_to_the_table_from_her_locked_login():
    make_class("Ola")
    for name in ("Staś", "Ewa"):
        player(name, parent=player("Pani"))
    room = new_match(logged_in("Pani"), seats=4, companions="Staś")
    tablet = locked(player("Pani"))
    press(tablet, room, "invite", player=player("Ola").pk)
    for name in ("Ola", "Ewa"):
        press(tablet, room, "add-companion", companion=name)
    assert [*line_up(room).values()] == ["Pani", "Staś", "Ewa"] and not room.invitations.exists()


def test_a_teachers_pupils_stand_apart_from_her_family():
    make_class("Ola")
    for child in (player("Ola"), player("Staś", parent=player("Pani"))):
        played_out(child)
    teacher, pupil = logged_in("Pani"), logged_in(player("Ola"))

    def tables(client):
        best = client.get("/leaderboard/").context["families"]
        daily = client.get(f"/daily/{localdate()}/").context["month"].families()
        return [
            {t: {row[0].username for row in rows} for t, rows in each} for each in (best, daily)
        ]

    assert tables(teacher) == [{"Our family": {"Pani", "Staś"}, "1a": {"Pani", "Ola"}}] * 2
    assert tables(pupil) == [{"1a": {"Pani", "Ola"}}, {}]


def test_what_is_done_to_a_pupil_leads_back_to_the_class():
    player("Staś", parent=player("Pani"))
    circle, _page = make_class("Ola\nEwa")
    (ola, ewa), teacher = circle.children.order_by("pk"), logged_in("Pani")
    answers = [
        teacher.post(reverse("child-delete", args=[ola.pk]), {"password": PASSWORD}),
        teacher.post(
            reverse("child-grow-up", args=[ewa.pk]),
            dict.fromkeys(("new_password1", "new_password2"), PASSWORD),
        ),
    ]
    assert {each.url for each in answers} == {f"/accounts/family/?circle={circle.pk}"}
