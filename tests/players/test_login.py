import pytest
from django.utils import timezone

from players.models import Attempt, Player
from players.throttles import LOGINS
from players.tickets import issue_setup_ticket
from tests.support.matches import player
from tests.support.people import PASSWORD

pytestmark = pytest.mark.django_db

NEW = "a flock in the rowan"


def log_in(client, name, password=PASSWORD, path="/accounts/login/", **extra):
    return client.post(path, {"username": name, "password": password}, **extra)


def test_spaces_and_letter_case_are_forgiven(client):
    player("Babcia Łucja")
    assert log_in(client, " babcia  łucja ").status_code == 302


@pytest.mark.parametrize("path", ["/accounts/login/", "/admin/login/"])
def test_wrong_passwords_slow_one_name_at_one_address_and_nobody_else(client, path):
    player("Łucja", is_staff=True), player("Staś", is_staff=True)
    for _ in range(LOGINS.attempts):
        log_in(client, "łucja", "wrong", path)

    assert "Too many tries" in log_in(client, "Łucja", path=path).text
    assert log_in(client, "Staś", path=path).status_code == 302
    assert log_in(client, "Łucja", path=path, REMOTE_ADDR="127.0.0.2").status_code == 302
    Attempt.objects.update(expires_at=timezone.now())
    assert log_in(client, "Łucja", path=path).status_code == 302


def test_right_passwords_are_never_slowed(client):
    player("Łucja")
    assert {log_in(client, "Łucja").status_code for _ in range(LOGINS.attempts + 1)} == {302}


def test_changing_the_password_logs_the_other_devices_out(client_of):
    laptop, phone = client_of("Łucja"), client_of("Łucja")
    form = {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW}
    assert laptop.post("/accounts/password/", form).status_code == 302
    assert [each.get("/accounts/settings/").status_code for each in (laptop, phone)] == [200, 302]


def test_without_mail_a_forgotten_password_is_for_the_administrator(client, client_of):
    assert "Ask the administrator" in client.get("/accounts/reset/").text
    admin = client_of("Admin", is_staff=True, is_superuser=True)
    form = {"password1": NEW, "password2": NEW, "usable_password": "true"}
    admin.post(f"/admin/players/player/{player('Łucja').pk}/password/", form)
    assert log_in(client, "Łucja", NEW).status_code == 302


def test_the_set_up_link_makes_one_administrator_once(client):
    link, other = (f"/accounts/setup/{issue_setup_ticket()}/" for _ in range(2))
    assert client.get("/accounts/setup/guess/").status_code == 404

    client.post(link, {"username": "Mama", "password1": PASSWORD, "password2": PASSWORD})

    assert client.get("/admin/").status_code == 200
    assert issue_setup_ticket() is None
    Player.objects.all().delete()
    assert [client.get(each).status_code for each in (link, other)] == [404, 404]


def test_the_administrator_can_add_and_deactivate_a_player(client_of, client):
    admin = client_of("Admin", is_staff=True, is_superuser=True)
    form = {"username": "Łucja", "password1": NEW, "password2": NEW, "usable_password": "true"}
    assert admin.post("/admin/players/player/add/", form).status_code == 302
    assert (
        "already has" in admin.post("/admin/players/player/add/", form | {"username": "łucja"}).text
    )
    assert admin.get("/admin/players/player/?q=ŁUC").context["cl"].result_count == 1

    chosen = {"action": "deactivate", "_selected_action": player("Łucja").pk, "post": "yes"}
    admin.post("/admin/players/player/", chosen)
    assert "switched off" in log_in(client, "Łucja", NEW).text
    assert "do not match" in log_in(client, "Łucja", "a guess").text


@pytest.mark.parametrize("path", ["/accounts/password/", "/accounts/delete/"])
def test_guessing_on_a_logged_in_device_is_slowed_too(client_of, path):
    lucja, wrong = client_of("Łucja"), {"old_password": "wrong", "password": "wrong"}
    answers = [lucja.post(path, wrong).text for _ in range(LOGINS.attempts + 1)]
    assert "not your password" in answers[-2]
    assert "Too many tries" in answers[-1]
