"""Players and matches made straight in the database, through the services."""

import random
from functools import cache

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.test import Client

from games.engine import parse_cards
from games.engine.cards import DECK
from games.engine.notation import format_cards
from games.models import Match, Play, Status
from games.services import deals, lobby, plays
from games.services.changes import changing, save_change
from games.snapshot import read_snapshot, snapshot_of
from players.models import Player

from .people import PASSWORD


@cache
def _password_hash():
    return make_password(PASSWORD)


def player(name, **fields):
    """The player of that name, made if need be. Pass ``parent`` for a child."""
    password = make_password(None) if fields.get("parent") else _password_hash()
    return Player.objects.get_or_create(username=name, defaults={"password": password, **fields})[0]


def logged_in(who, **fields):
    client = Client()
    client.force_login(player(who, **fields) if isinstance(who, str) else who)
    return client


def session_of(who, **fields):
    return logged_in(who, **fields).cookies["sessionid"].value


def start_match(*people, bots=(), deck=None, dealer=None, **options):
    """A match under way between these players, or names, and bots.

    ``deck`` gives the first deal's cards from the front: four for each seat from the leader on,
    then four for the table. The rest follow in order. With a deck, seat 0 leads by default.
    """
    host, *guests = (player(each) if isinstance(each, str) else each for each in people)
    with transaction.atomic():
        match = lobby.create_match(host, len(people) + len(bots), bots, **options)
        for guest in guests:
            lobby.join(match.pk, guest)
        if deck is not None:
            stack_deck(match, deck, match.seat_count - 1 if dealer is None else dealer)
    return Match.objects.get(pk=match.pk)


def stack_deck(match, deck, dealer):
    front = parse_cards(deck)
    cards = [*front, *(card for card in DECK if card not in front)]
    with changing(match.pk) as now:
        match.deals.filter(finished_at=None).update(deck=format_cards(cards), dealer=dealer)
        save_change(snapshot_of(now.match), new_turn=True)


def play_on(match, count=None, until=(Status.FINISHED,), choose=None):
    """Makes ``count`` plays for all seats, or plays until a status. Returns the snapshot.

    ``choose`` picks from the legal moves, at random by default. It is all one transaction, so a
    server that shares the database sees only the outcome.
    """
    choose = choose or random.Random(1).choice
    with changing(match.pk) as now:
        while now.match.status not in until and count != 0:
            if now.turn is None:
                deals.close_sheet(now)
                now = read_snapshot(match.code)
            else:
                by = Play.By.BOT if now.seats[now.turn].bot else Play.By.PLAYER
                now = plays.make_play(now, choose(now.deal.legal_moves()), by)
                count = count and count - 1
    match.refresh_from_db()
    return now


def finished_match(*people, **options):
    match = start_match(*people, **{"target": 1} | options)
    play_on(match)
    return match
