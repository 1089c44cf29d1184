"""The reactions that one socket has yet to be sent."""

from games.table.reactions import latest_serial
from games.table.state import Table
from players.policy import Person, kept_from

from .database import in_database
from .state_message import encode


class ReactionFeed:
    def __init__(self, table: Table, person: Person) -> None:
        self.person = person
        # Reactions wait for a player, but not for a spectator.
        seat = table.seat_of(person.pk)
        self.serial = seat.reactions_seen if seat else latest_serial(table)

    def is_behind(self, table: Table) -> bool:
        return latest_serial(table) > self.serial

    async def take(self, table: Table) -> list[str]:
        """As messages, without those of anyone who is blocked."""
        blocked = await in_database(self._blocked_seats, table)
        new = [each for each in table.reactions if each.serial > self.serial]
        self.serial = max(self.serial, latest_serial(table))
        return [
            encode({"type": "reaction", "seat": each.seat, "reaction": each.name})
            for each in new
            if each.seat not in blocked
        ]

    def _blocked_seats(self, table: Table) -> set[int]:
        blocked = set(kept_from(self.person).values_list("pk", flat=True))
        return {seat.number for seat in table.seats if seat.attendant in blocked}
