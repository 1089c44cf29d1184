import re

import pytest

from games.models.results import PROVISIONAL_MATCHES
from players.models import Player
from tests.support.matches import player

from .helpers import beat, owner, page, part, rows

pytestmark = pytest.mark.usefixtures("db")


def board(client, which="everyone"):
    return [row for row in rows(part(page(client, "/leaderboard/"), which)) if len(row) > 1]


def test_a_rating_is_provisional_at_first_and_ranks_after_settled_ones(client_of):
    for _ in range(PROVISIONAL_MATCHES):
        beat("Ala", "Olek")
    beat("Ewa", "Jan")
    places = board(client_of("Ala"))
    assert [name for name, *_rest in places] == ["1 Ala", "2 Olek", "Ewa", "Jan"]
    assert [rating.endswith("?") for *_rest, rating in places] == [False, False, True, True]
    assert re.search(
        "Olek.*Provisional ratings.*Ewa", page(client_of("Ala"), "/leaderboard/"), re.S
    )


def test_a_hidden_rating_is_on_no_page(client_of):
    ala = player("Ala")
    rating = beat(ala, "Olek").seats.first().rating
    player("Staś", parent=ala)
    paths = ["/leaderboard/", f"/players/{ala.pk}/"]
    assert all(f">{rating}<" in page(client_of("Olek"), path) for path in paths)
    Player.objects.filter(pk=ala.pk).update(hide_rating=True)
    for visitor in ("Olek", "Staś", "Ala"):
        assert not any(f">{rating}<" in page(client_of(visitor), path) for path in paths)
    assert "Rating" not in page(client_of(ala), "/history/")


def test_a_deactivated_player_leaves_the_leaderboard(client_of):
    beat("Ala", "Olek")
    Player.objects.filter(username="Ala").update(is_active=False)
    assert [name for name, *_rest in board(client_of("Olek"))] == ["Olek"]


def test_children_are_in_their_familys_table_and_not_on_the_leaderboard(client_of):
    child = player("Staś", parent=player("Mama"))
    rating = beat(child, "Mama").seats.first().rating
    for relative in (child, "Mama"):
        assert board(client_of(relative), "family")[0] == ["Staś", "1 / 1", str(rating)]
        assert [name for name, *_rest in board(client_of(relative))] == ["Mama"]
    assert "Staś" not in page(client_of("Olek"), "/leaderboard/")


def test_a_child_is_known_only_to_its_family_and_to_those_who_sat_with_it(client_of):
    mama = player("Mama")
    child = player("Staś", parent=mama)
    beat(mama, child)
    guest = beat(mama, "Dziadek").seats.last()
    guest.match.seats.filter(player=mama).update(player=child)
    for visitor, knows in [
        (mama, True),
        (player("Zosia", parent=mama), True),
        (guest.player, True),
        (player("Olek"), False),
        (owner(), False),
    ]:
        client = client_of(visitor)
        assert client.get(f"/players/{child.pk}/").status_code == (200 if knows else 404)
        assert ("Staś" in page(client, f"/players/{mama.pk}/")) == knows


def test_no_profile_or_leaderboard_gives_away_a_matchs_code(client_of):
    match = beat("Ala", "Olek")
    for path in ("/leaderboard/", f"/players/{player('Ala').pk}/"):
        text = page(client_of("Ewa"), path)
        assert "Olek" in text
        assert match.code not in text


def test_a_newcomers_pages_say_that_they_are_empty(client_of):
    ala = client_of("Ala")
    assert "No matches yet" in page(ala, f"/players/{player('Ala').pk}/")
    assert "Nobody is on the leaderboard" in page(ala, "/leaderboard/")
    assert ala.get(f"/players/{10**30}/").status_code == 404
