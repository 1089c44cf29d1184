from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from players.models import Player
from players.passwords import Hasher
from tests.support.people import PASSWORD, Person


def test_a_password_is_never_hashed_while_the_database_is_locked(committed, client, monkeypatch):
    in_transaction, encode = [], Hasher.encode

    def watched(*args):
        in_transaction.append(connection.in_atomic_block)
        return encode(*args)

    monkeypatch.setattr(Hasher, "encode", watched)
    fields = {"username": "Ola", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post("/accounts/signup/", fields).status_code == 302
    assert in_transaction == [False]


@pytest.mark.slow
def test_thirty_people_sign_up_at_once_and_refused_forms_use_up_no_allowance(make_site):
    with make_site(SZPACZKI_RATE_LIMITS="on") as site, ThreadPoolExecutor(30) as threads:
        people = [Person(site, f"Gracz {number}") for number in range(30)]
        for someone in people[:3]:
            assert someone.post("/accounts/signup/", username=someone.name).status_code == 200
        list(threads.map(Person.sign_up, people))
    assert Player.objects.count() == 30
