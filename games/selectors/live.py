"""The sweeper's two questions, one query each."""

from uuid import UUID

from django.utils import timezone

from games.models import Match, Visit
from games.snapshot import Stamp


def overdue() -> list[tuple[int, str, int]]:
    return list(
        Match.objects.filter(due_at__lte=timezone.now()).values_list("pk", "code", "version")
    )


def watched_stamps(server_id: UUID) -> dict[str, Stamp]:
    watched = Match.objects.filter(pk__in=Visit.objects.filter(server=server_id).values("match"))
    rows = watched.values_list("code", "version", "attendance")
    return {code: (version, attendance) for code, version, attendance in rows}
