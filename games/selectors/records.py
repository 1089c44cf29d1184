"""Records as files."""

import json
from typing import Any

from django.db.models import Q, QuerySet
from django.forms.models import model_to_dict

from games.models import Match, Rating, Seat
from games.rebuild import record_of
from players.models import Player


def record_text(match: Match) -> str:
    return json.dumps(record_of(match).as_json(), ensure_ascii=False, indent=1) + "\n"


def matches_of(player: Player) -> QuerySet[Match]:
    """Every begun match that the player sat in, and those that they uploaded."""
    seated = Q(pk__in=Seat.objects.filter(player=player).values("match"), started_at__isnull=False)
    return Match.objects.filter(seated | Q(host=player, imported=True)).order_by("pk")


def account_data(player: Player) -> dict[str, Any]:
    private = ["id", "password", "groups", "user_permissions"]
    ratings = Rating.objects.filter(account=player.pk).order_by("number")
    return model_to_dict(player, exclude=private) | {
        "parent": player.parent.username if player.parent else None,
        "children": [child.username for child in player.children.all()],
        "ratings": [
            {"match": code, "rating": points}
            for code, points in ratings.values_list("seat__match__code", "points")
        ],
    }
