"""A match at one moment, as plain frozen values that any thread may keep and share."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from games import engine
from games.engine.rules import seat_after
from games.models.matches import OPEN, Status
from players.policy import Person, family_of

GONE_AFTER = timedelta(minutes=2)
IDLE_AFTER = timedelta(minutes=5)
STAND_IN = "starling"
PAUSES = 3
# The most that being away adds to one turn of a match over days.
LONGEST_ABSENCE = timedelta(days=21)

Presence = Literal["here", "away", "gone"]
Stamp = tuple[int, int]


class Occupant(NamedTuple):
    """Whose name and history a seat is. With no person, bot or label, a deleted player's."""

    person: Person | None = None
    bot: str = ""
    label: str = ""
    portrait: str = ""
    """The picture that goes with a label."""


class Controller(NamedTuple):
    """Who plays a seat now. With both, the bot stands in until that login is back."""

    player_id: int | None = None
    bot: str = ""


class Seat(NamedTuple):
    pk: int
    number: int
    occupant: Occupant
    controller: Controller
    resigned: bool
    ready_after: int
    """The last deal whose score sheet this seat has read."""
    connected: bool
    left_at: datetime
    seen: bool = False
    """Whether its player has had the table on screen. Until then their clock is slow to start."""
    pauses: int = 0
    will_wait: bool = False
    """Has agreed that the present pause may go on for as long as it takes."""
    played_for: tuple[tuple[str, str], ...] = ()
    """Each move made for its player, and by what, until they have taken note or played again."""
    companion_of: int | None = None
    """The player on whose device this one plays, if it is not their own."""
    withdrawn: bool = False
    """Has resigned by a parent's choice, and not their own."""
    reactions_seen: int = 0
    """The serial number of the last one that reached its player."""
    # The controller's own settings, which count only in a match over days.
    away_until: datetime | None = None
    play_last_card: bool = False

    @property
    def stand_in(self) -> bool:
        return bool(self.controller.player_id and self.controller.bot)

    @property
    def attendant(self) -> int | None:
        """The player whose sockets make the seat "here". One who resigned may stay to watch."""
        person = self.occupant.person
        return self.controller.player_id or (person.pk if person else None)


class Reaction(NamedTuple):
    serial: int
    seat: int
    name: str
    at: float
    """In seconds since the epoch, as it is stored in JSON."""


class Options(NamedTuple):
    """Chosen when the match is made. The names are those of the ``Match`` row."""

    seat_count: int
    target: int
    must_capture: bool
    rules_version: int
    turn_seconds: int | None
    hints_allowed: bool
    open_hands: bool = False
    days_per_move: int | None = None
    daily_id: int | None = None

    @property
    def rules(self) -> engine.Rules:
        return engine.Rules(self.target, self.must_capture, self.rules_version)


class Table(NamedTuple):
    """Up to ``options``, each field is the column of ``Match`` with that name."""

    pk: int
    code: str
    version: int
    revision: int
    status: str
    damaged: bool
    hinted: bool
    rematch_code: str
    rematch_by: int | None
    rematch_awaits: int
    rated: str
    totals: tuple[int, ...]
    winner: int | None
    resigned_seat: int | None
    due_at: datetime | None
    paused_with: timedelta | None
    paused_by: int | None
    started_at: datetime | None
    touched_at: datetime
    ended_at: datetime | None
    reminded: bool
    reactions: tuple[Reaction, ...]

    options: Options
    seats: tuple[Seat, ...]
    # The latest deal. There is none in a waiting room, or at a damaged table.
    deal: engine.Deal | None = None
    deal_number: int = 0
    deal_pk: int | None = None
    made_by: tuple[str, ...] = ()

    @property
    def stamp(self) -> Stamp:
        """Grows with all that a watcher should hear of."""
        return self.version, self.revision

    @property
    def is_over(self) -> bool:
        return self.status not in OPEN

    @property
    def turn(self) -> int | None:
        return self.deal.turn if self.deal and self.status == Status.PLAYING else None

    @property
    def awaited(self) -> list[Seat]:
        """The people whose play, or whose reading of the score sheet, comes next.

        Clocks, bots and the home page all go by this.
        """
        if self.deal is None or self.is_over:
            return []
        if (turn := self.deal.turn) is None:
            return [seat for seat in self.seats if not self.is_ready(seat)]
        return [] if self.seats[turn].controller.bot or self.is_forced else [self.seats[turn]]

    @property
    def is_forced(self) -> bool:
        """The turn is a last card with one move, which its player has asked to have played."""
        if not self.options.days_per_move or not self.deal or (turn := self.turn) is None:
            return False
        view, seat = self.deal.view(turn), self.seats[turn]
        return seat.play_last_card and view.hand.bit_count() == len(view.legal_moves()) == 1

    @property
    def people(self) -> list[Person]:
        return [seat.occupant.person for seat in self.seats if seat.occupant.person]

    def seat_of(self, player_id: int) -> Seat | None:
        """The seat that this login acts for: of several, the one that plays now or next."""
        own, size = self.seats_of(player_id), self.options.seat_count
        if len(own) < 2 or self.deal is None:
            return own[0] if own else None
        first = self.deal.turn
        if first is None:
            first = seat_after(seat_after(self.deal.dealer, size), size)
        return min(own, key=lambda seat: (seat.number - first) % size)

    def seats_of(self, player_id: int) -> list[Seat]:
        return [seat for seat in self.seats if seat.controller.player_id == player_id]

    def presence(self, seat: Seat, now: datetime) -> Presence:
        if seat.occupant.bot or seat.connected:
            return "here"
        is_missed = now - seat.left_at >= GONE_AFTER and not self.options.days_per_move
        return "gone" if is_missed else "away"

    def is_idle(self, seat: Seat, now: datetime) -> bool:
        """Keeps the others waiting, with the page left open."""
        still = now - self.touched_at >= IDLE_AFTER and self.status != Status.PAUSED
        return still and seat.connected and seat in self.awaited and not self.options.days_per_move

    @property
    def limits_pauses(self) -> bool:
        """Only where a pause could be a way round the clock, at a stranger's cost."""
        if not self.options.turn_seconds:
            return False
        families = {person.pk: family_of(person) for person in self.people}
        logins = {seat.controller.player_id for seat in self.seats}
        return len({family for pk, family in families.items() if pk in logins}) > 1

    def is_ready(self, seat: Seat) -> bool:
        return bool(seat.controller.bot) or seat.ready_after >= self.deal_number

    def time_left(self, now: datetime) -> timedelta | None:
        """Of the turn or the score sheet. It stands still while the match is paused."""
        if self.status == Status.PAUSED:
            return self.paused_with
        return self.due_at - now if self.due_at else None

    def with_seats(self, *changed: Seat) -> "Table":
        by_number = {seat.number: seat for seat in changed}
        return self._replace(seats=tuple(by_number.get(seat.number, seat) for seat in self.seats))
