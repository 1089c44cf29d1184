"""Every route against every kind of visitor. A new route fails here until it has a row."""

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLPattern, get_resolver, reverse

from games.lobby import services as lobby
from games.replay import reviews
from tests.support.matches import finished_match, play_on, player

pytestmark = pytest.mark.django_db

# The child and the player sat in the match, with the child's parent's leave. The spectator is the
# child's sister, and so may watch. The parent hosts the room, where the player is a guest.

# ok: a page or a file. did: the action was taken. login: sent to log in. no: a kind refusal.
TABLE = """
route              method args   anonymous stranger child parent player spectator staff
healthz            GET  -          ok    ok  ok  ok  ok  ok  ok
javascript-catalog GET  -          ok    ok  ok  ok  ok  ok  ok
too-large          GET  -          413   413 413 413 413 413 413
privacy            GET  -          ok    ok  ok  ok  ok  ok  ok
home               GET  -          ok    ok  ok  ok  ok  ok  ok
rules              GET  -          ok    ok  ok  ok  ok  ok  ok
lesson             GET  -          ok    ok  ok  ok  ok  ok  ok
lesson-step        GET  one        ok    ok  ok  ok  ok  ok  ok
lesson-done        GET  -          ok    ok  ok  ok  ok  ok  ok
signup             GET  -          ok    ok  ok  ok  ok  ok  ok
login              GET  -          ok    ok  ok  ok  ok  ok  ok
code-login         GET  -          ok    ok  ok  ok  ok  ok  ok
password-reset     GET  -          ok    ok  ok  ok  ok  ok  ok
password-set       GET  junk,junk  ok    ok  ok  ok  ok  ok  ok
setup              GET  junk       404   404 404 404 404 404 404
logout             POST -          did   did did did did did did
language           POST -          did   did did did did did did
settings           GET  -          login ok  ok  ok  ok  ok  ok
switch             POST -          login did did did did did did
archive            GET  -          login ok  ok  ok  ok  ok  ok
password-change    GET  -          login ok  403 ok  ok  403 ok
delete-account     GET  -          login ok  403 ok  ok  403 ok
family             GET  -          login ok  403 ok  ok  403 ok
child              GET  child      login 404 403 ok  404 403 404
child-code         POST child      login 404 403 ok  404 403 404
child-logout       POST child      login 404 403 did 404 403 404
child-grow-up      GET  child      login 404 403 ok  404 403 404
child-delete       GET  child      login 404 403 ok  404 403 404
child-archive      GET  child      login 404 404 ok  404 404 404
child-history      GET  child      login 404 404 ok  404 404 404
history            GET  -          login ok  ok  ok  ok  ok  ok
leaderboard        GET  -          login ok  ok  ok  ok  ok  ok
profile            GET  parent     login ok  ok  ok  ok  ok  ok
profile            GET  child      login 404 ok  ok  ok  ok  404
new-match          GET  -          login ok  ok  ok  ok  ok  ok
upload             GET  -          login ok  403 ok  ok  403 ok
delete-upload      POST adults     login 404 403 404 404 403 404
match              GET  room       ok    ok  ok  ok  ok  ok  ok
match              GET  adults     login ok  ok  ok  ok  ok  ok
match              GET  match      login 403 ok  ok  ok  ok  403
match              GET  junk       404   404 404 404 404 404 404
replay             GET  adults     login ok  ok  ok  ok  ok  ok
replay             GET  match      login 403 ok  ok  ok  ok  403
sheet              GET  match,one  login 403 ok  ok  ok  ok  403
record             GET  adults     login ok  ok  ok  ok  ok  ok
record             GET  match      login 403 ok  ok  ok  ok  403
review             GET  match,one,one login 403 ok ok ok ok  403
review             POST match,one,one login 403 did did did did 403
join               POST room       login did did did did did did
join               POST adults     login no  no  did did no  no
leave              POST room       login did did did did did did
add-bot            POST room       login no  no  did no  no  no
remove             POST room       login no  no  did no  no  no
invite             POST room       login no  no  did no  no  no
approve            POST room       login 404 404 did 404 404 404
rematch            POST adults     login no  no  did did no  no
stats              GET  -          login login login login login login ok
stats-csv          GET  all,players login login login login login login ok
admin:index        GET  -          login login login login login login ok
"""
ROWS = [line.split() for line in TABLE.strip().splitlines()[1:]]


@pytest.fixture
def world():
    mama, babcia = player("Mama"), player("Babcia")
    child = player("Staś", parent=mama)
    match = lobby.create_match(babcia, seats=2, target=1)
    lobby.answer_for_child(match.pk, child, granted=True)
    lobby.join(match.pk, child)
    play_on(match)
    reviews.ask_for_review(match.deals.first(), 1, child)
    room = lobby.create_match(mama, seats=4)
    lobby.join(room.pk, babcia)
    visitors = [
        *(None, player("Obcy"), child, mama, babcia, player("Ola", parent=mama)),
        player("Admin", is_staff=True, is_superuser=True),
    ]
    arguments = {
        "match": match.code,
        "room": room.code,
        "adults": finished_match(mama, babcia).code,
        "child": child.pk,
        "parent": mama.pk,
        "one": 1,
    }
    form = {
        "bot": "owl",
        "seat": room.seats.last().pk,
        "player": child.pk,
        "child": child.pk,
        "answer": "yes",
        "name": "sound",
        "value": "on",
        "language": "en",
    }
    return visitors, arguments, form


def outcome(response):
    if response.status_code in (204, 302):
        return "login" if "/login/" in response.get("Location", "") else "did"
    if response.status_code == 200:
        return "no" if "lobby/notice.html" in [page.name for page in response.templates] else "ok"
    return str(response.status_code)


def test_every_route_answers_every_visitor_as_the_table_says(world):
    visitors, arguments, form = world
    answers = []
    for route, method, names, *_ in ROWS:
        path = reverse(route, args=[arguments.get(n, n) for n in names.split(",") if n != "-"])
        answers.append([route, method, names])
        for visitor in visitors:
            with transaction.atomic():
                client = Client()
                if visitor:
                    client.force_login(visitor)
                response = client.post(path, form) if method == "POST" else client.get(path)
                answers[-1].append(outcome(response))
                transaction.set_rollback(True)
    assert [" ".join(row) for row in answers if row not in ROWS] == []


def route_names(patterns):
    for pattern in patterns:
        if isinstance(pattern, URLPattern):
            yield pattern.name
        elif pattern.namespace == "admin":
            # Django puts every one of the admin's own routes behind the same door as this one.
            yield "admin:index"
        else:
            yield from route_names(pattern.url_patterns)


def test_every_route_is_in_the_table():
    assert set(route_names(get_resolver().url_patterns)) == {row[0] for row in ROWS}
