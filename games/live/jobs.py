"""The periodic jobs that keep sockets and the database in step."""

from uuid import UUID

from games.models import Match, Visit
from games.table.state import Stamp
from players.logins import ended_among

from . import visits
from .background import spawn
from .database import in_database
from .heartbeat import Heartbeat
from .rooms import LOGGED_OUT, SHUT_OUT, TRY_AGAIN, Rooms

LOGINS_AT_ONCE = 400


async def beat(heartbeat: Heartbeat, rooms: Rooms) -> None:
    if not await heartbeat.beat():
        # Their visits were cleared away with us, and reconnecting makes new ones.
        for watcher in rooms.watchers():
            await watcher.dismiss(TRY_AGAIN)


async def store_departures(departures: list[int]) -> None:
    for _ in range(0, len(departures), visits.BATCH):
        batch = departures[: visits.BATCH]
        put_off = await in_database(visits.depart, batch)
        del departures[: len(batch)]
        departures += put_off


async def end_dead_servers_visits(heartbeat: Heartbeat) -> None:
    await heartbeat.steady()
    await store_departures(await in_database(visits.visits_of_dead_servers, heartbeat.server_id))


async def catch_up(server_id: UUID, rooms: Rooms) -> None:
    """Makes up for any ring that was lost, or rung in a process that could not tell us."""
    watched = [room for room in rooms.values() if room.watchers]
    stamps = await in_database(_watched_stamps, server_id) if watched else {}
    for room in watched:
        if room.code not in stamps or room.is_behind(stamps[room.code]):
            spawn(room.reload(), "catching up")
        room.notice_absences()


def _watched_stamps(server_id: UUID) -> dict[str, Stamp]:
    watched = Match.objects.filter(pk__in=Visit.objects.filter(server=server_id).values("match"))
    rows = watched.values_list("code", "version", "revision")
    return {code: (version, revision) for code, version, revision in rows}


async def dismiss_logged_out(rooms: Rooms) -> None:
    watchers = rooms.watchers()
    for start in range(0, len(watchers), LOGINS_AT_ONCE):
        batch = watchers[start : start + LOGINS_AT_ONCE]
        ended = await in_database(ended_among, {watcher.login for watcher in batch})
        for watcher in batch:
            if watcher.login in ended:
                await watcher.dismiss(LOGGED_OUT)


async def dismiss_barred_children(rooms: Rooms) -> None:
    """A parent may withdraw a yes, or a stranger sit down, while a child is watching."""
    watching = {
        watcher: (watcher.person.pk, room.table.pk)
        for room in rooms.values()
        for watcher in room.watchers
        if watcher.person.parent_id and room.table and not room.table.seat_of(watcher.person.pk)
    }
    barred = await in_database(visits.barred_among, set(watching.values())) if watching else ()
    for watcher, pair in watching.items():
        if pair in barred:
            await watcher.dismiss(SHUT_OUT)
