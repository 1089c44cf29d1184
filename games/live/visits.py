"""Sockets coming and going, as rows."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Match, Server, Visit
from games.notifications.queue import welcome_back
from games.table.absence import Arrive, Depart
from games.table.access import is_blocked_from
from games.table.consent import could_sit
from games.table.daily import is_sealed
from games.table.locks import advisory_lock
from games.table.refusals import Refusal, Vanished
from games.table.state import Table
from games.table.writer import Request, write
from players.logins import LoggedOut, Login, open_logins
from players.models import Block, Player
from players.policy import Person, family_of

from .heartbeat import DOWN_AFTER

MAX_SOCKETS = 20
DEAD_AFTER = timedelta(seconds=10)
# Few enough that their transaction keeps no move waiting for long.
BATCH = 40


class Handshake(NamedTuple):
    code: str
    session_key: str
    kept: Table | None = None
    is_closed: Callable[[], bool] = bool
    """One that gave up waiting is skipped, or a long queue would fill with them and never clear."""
    on_screen: bool = True


class Admission(NamedTuple):
    visit_id: int
    table: Table
    person: Person
    language: str
    login: Login


def admit(server_id: UUID, handshakes: Sequence[Handshake]) -> list[Admission | Exception]:
    """Lets sockets in, or says why not."""
    waiting = [handshake for handshake in handshakes if not handshake.is_closed()]
    logins = open_logins([handshake.session_key for handshake in waiting])
    matches = Match.objects.filter(code__in=[handshake.code for handshake in waiting])
    found = {match.code: match for match in matches.only("code", "daily", "host", "imported")}
    # Asked once for the whole batch, as nearly nobody is blocked.
    families = [family_of(player) for player, _login in logins.values()]
    blocked = set(Block.objects.filter(person__in=families).values_list("person", flat=True))
    outcomes: list[Admission | Exception] = [LoggedOut() for _handshake in handshakes]
    with transaction.atomic():
        sockets = _open_sockets(server_id, [player.pk for player, _login in logins.values()])
        requests = {}
        for index, handshake in enumerate(handshakes):
            if handshake not in waiting or handshake.session_key not in logins:
                continue
            player, _login = logins[handshake.session_key]
            match = found.get(handshake.code)
            if match and family_of(player) in blocked and is_blocked_from(match, player):
                match = None
            if settings.RATE_LIMITS and sockets[player.pk] >= MAX_SOCKETS:
                message = _("You have too many tables open. Close a few tabs.")
                outcomes[index] = Refusal(message, "rate_limited")
            elif match and not is_barred(player, match):
                sockets[player.pk] += 1
                arrive = Arrive(Person.of(player), handshake.on_screen)
                requests[index] = Request(match.pk, arrive, handshake.kept)
            else:
                outcomes[index] = Vanished()
        tables = write(list(requests.values()), skip_locked=True) if requests else []
        seated = []
        for index, table in zip(requests, tables, strict=True):
            if isinstance(table, Exception):
                outcomes[index] = table
            else:
                seated.append((index, table, *logins[handshakes[index].session_key]))
        visits = Visit.objects.bulk_create(
            Visit(
                server_id=server_id,
                match_id=table.pk,
                player_id=player.pk,
                in_view=handshakes[index].on_screen,
            )
            for index, table, player, _login in seated
        )
        welcome_back([visit for visit in visits if visit.in_view])
    for visit, (index, table, player, login) in zip(visits, seated, strict=True):
        outcomes[index] = Admission(visit.pk, table, Person.of(player), player.language, login)
    return outcomes


@transaction.atomic
def set_in_view(visit_id: int, in_view: bool) -> None:
    visit = Visit.objects.filter(pk=visit_id)
    visit.update(in_view=in_view)
    welcome_back(list(visit.filter(in_view=True)))


def is_barred(visitor: Player, match: Match) -> bool:
    """The part of who may watch that takes the database. The table itself knows the rest."""
    return is_sealed(match, visitor.pk) or bool(visitor.parent_id and not could_sit(visitor, match))


def barred_among(watching: Collection[tuple[int, int]]) -> set[tuple[int, int]]:
    """Of these pairs of a child and a match."""
    children = Player.objects.in_bulk({child for child, _match in watching})
    matches = Match.objects.in_bulk({match for _child, match in watching})
    known = ((c, m) for c, m in watching if c in children and m in matches)
    return {(c, m) for c, m in known if is_barred(children[c], matches[m])}


def _open_sockets(server_id: UUID, player_ids: Collection[int]) -> Counter[int]:
    if not settings.RATE_LIMITS:
        return Counter()
    for player_id in sorted(set(player_ids)):
        advisory_lock(f"sockets {player_id}")
    # A stopped server's visits are cleared only later, and must not keep their players out.
    running = Q(server=server_id) | Q(server__beat_at__gt=timezone.now() - DOWN_AFTER)
    visits = Visit.objects.filter(running, player__in=player_ids)
    return Counter(visits.values_list("player", flat=True))


@transaction.atomic
def depart(visit_ids: Collection[int]) -> list[int]:
    """Ends these visits, and returns those that must wait because their match is locked."""
    visits = Visit.objects.filter(pk__in=visit_ids)
    matches = Match.objects.filter(pk__in=visits.values("match")).order_by("pk")
    locked = list(matches.select_for_update(skip_locked=True).values_list("pk", flat=True))
    ending = visits.filter(match__in=locked)
    leaving = set(ending.values_list("match", "player"))
    ending.delete()
    # Whoever has another socket open has not left, and after a restart that is nearly everyone.
    leaving -= set(Visit.objects.filter(match__in=locked).values_list("match", "player"))
    if leaving:
        write([Request(match_id, Depart(player_id)) for match_id, player_id in leaving])
    return list(visits.values_list("pk", flat=True))


def visits_of_dead_servers(own_id: UUID) -> list[int]:
    """A server is forgotten once they have all ended."""
    silent = Server.objects.filter(beat_at__lt=timezone.now() - DEAD_AFTER).exclude(pk=own_id)
    if not silent.exists():
        return []
    silent.filter(visits=None).delete()
    # A table's visits go together, so that no news is made for sockets that are dead too.
    by_table = Visit.objects.filter(server__in=silent).order_by("match_id")
    return list(by_table.values_list("pk", flat=True))
