"""A site with a long past, made cheaply: some really played matches, stored many times over."""

from datetime import timedelta
from random import Random
from typing import Any

from django.db import connection, transaction
from django.db.models import Max
from django.utils import timezone
from tqdm import trange

from games.management.demo import add_match
from games.models import Deal, DealScore, Match, Play, Seat, Trick
from games.results.recording import rebuild_results
from players.models import Player

PLAYED = 200
PLAYERS = 300
SPAN = timedelta(days=90)
# One regular sits in this share of all the matches, so that their pages grow with the site.
REGULARS_SHARE = 0.1

_TABLES: list[Any] = [Match, Seat, Deal, Play, Trick, DealScore]


@transaction.atomic
def grow_to(matches: int) -> Player:
    """Adds matches until there are that many, and returns the regular, who is staff."""
    rng = Random(matches)
    if not Player.objects.exists():
        for number in range(PLAYERS):
            Player.objects.create(username=f"Player {number}", is_staff=number == 0)
        for _ in trange(PLAYED, desc="playing", disable=None, leave=False):
            add_match(list(Player.objects.all()), timezone.now(), rng)
    for _ in trange((matches - Match.objects.count()) // PLAYED, disable=None, leave=False):
        _copy_played_matches()
    regular, *others = Player.objects.order_by("pk")
    _scatter(regular, others, rng)
    rebuild_results()
    return regular


def _copy_played_matches() -> None:
    originals = {Match: PLAYED}
    for model in _TABLES[1:]:
        path = "match" if model in (Seat, Deal) else "deal__match"
        originals[model] = model.objects.filter(**{f"{path}__lte": PLAYED}).count()
    shifts = {model: model.objects.aggregate(last=Max("pk"))["last"] for model in _TABLES}
    for model in _TABLES:
        values = {field.column: f'"{field.column}"' for field in model._meta.fields}
        for field in model._meta.fields:
            if shift := shifts.get(model if field.primary_key else field.related_model):
                values[field.column] += f" + {shift}"
        if model is Match:
            values["code"] = "lower(hex(randomblob(8)))"
        table, columns = model._meta.db_table, ", ".join(f'"{name}"' for name in values)
        connection.cursor().execute(
            f"INSERT INTO {table} ({columns}) SELECT {', '.join(values.values())} "
            f"FROM {table} WHERE id <= {originals[model]}"
        )


def _scatter(regular: Player, others: list[Player], rng: Random) -> None:
    """Gives each match a date and players of its own."""
    now = timezone.now()
    matches = list(Match.objects.prefetch_related("seats"))
    Seat.objects.update(player=None)
    for match in matches:
        assert match.started_at and match.ended_at
        ended_at = now - SPAN * rng.random()
        started_at = ended_at - (match.ended_at - match.started_at)
        Match.objects.filter(pk=match.pk).update(started_at=started_at, ended_at=ended_at)
        seats = [seat for seat in match.seats.all() if not seat.bot]
        people = rng.sample(others, len(seats))
        if rng.random() < REGULARS_SHARE:
            people[0] = regular
        for seat, person in zip(seats, people, strict=True):
            Seat.objects.filter(pk=seat.pk).update(player=person)
