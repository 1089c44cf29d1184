"""The statements that every play runs, in plain SQL: the ORM would add a third to a move's cost."""

from datetime import datetime

from django.db import connection

from games.models import Match, Play, Trick


def claim_version(match: Match) -> bool:
    """Stores the match's next version, unless another change has taken it first."""
    return _execute(
        "UPDATE games_match SET version = %s, touched_at = %s, due_at = %s"
        " WHERE id = %s AND version = %s",
        *(match.version, match.touched_at, match.due_at, match.pk, match.version - 1),
    )


def insert_play(play: Play) -> None:
    _execute(
        "INSERT INTO games_play (deal_id, number, seat, notation, made_by, played_at)"
        " VALUES (%s, %s, %s, %s, %s, %s)",
        *(play.deal_id, play.number, play.seat, play.notation, str(play.made_by), play.played_at),
    )


def insert_trick(trick: Trick) -> None:
    _execute(
        "INSERT INTO games_trick (deal_id, play_number, seat, kind, cards)"
        " VALUES (%s, %s, %s, %s, %s)",
        *(trick.deal_id, trick.play_number, trick.seat, trick.kind, trick.cards),
    )


def _execute(sql: str, *values: int | str | datetime | None) -> bool:
    with connection.cursor() as cursor:
        adapt = cursor.db.ops.adapt_datetimefield_value
        cursor.execute(sql, [adapt(v) if isinstance(v, datetime) else v for v in values])
        return bool(cursor.rowcount)
