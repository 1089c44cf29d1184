"""A match at one moment, as plain frozen values that any thread may keep and share."""

import math
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from games import engine
from games.engine.rules import seat_after
from games.models.matches import Rated, Standing, Status
from games.models.seats import Seat as SeatRow
from players.policy import Person, are_family

GONE_AFTER = timedelta(minutes=2)
IDLE_AFTER = timedelta(minutes=5)
STAND_IN = "starling"
PAUSES = 3
SLOW_PACE, QUICK_PACE = 2.5, 0.4
CLAIMS = ("win", "close", "bot")

Presence = Literal["here", "away", "gone"]
Stamp = tuple[int, int]
As = SeatRow.As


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
    timeouts: int = 0
    """How many cards the clock has played for it since its player last did."""
    will_wait: bool = False
    """Has agreed that the present pause may go on for as long as it takes."""
    played_for: tuple[tuple[str, str], ...] = ()
    """Each move made for its player, and by what, until they have taken note or played again."""
    companion_of: int | None = None
    """The player on whose device this one plays, if it is not their own."""
    withdrawn: bool = False
    """Has resigned by a parent's choice, and not their own."""
    left_after: int | None = None
    """How many deals were finished when it resigned, if the match went on."""
    began_as: str = ""
    """Noted at the start, so that signing up or deleting an account later changes no figure."""
    place: int | None = None
    """From 1, once the match has a result."""
    reactions_seen: int = 0
    """The serial number of the last one that reached its player."""
    # The controller's own settings, which count only where the format heeds absence.
    away_until: datetime | None = None
    play_last_card: bool = False
    pace: float = 1
    """How many of the usual pauses its controller would have a bot wait."""

    @property
    def stand_in(self) -> bool:
        return bool(self.controller.player_id and self.controller.bot)

    @property
    def login_id(self) -> int | None:
        """Whose login plays it, or did: one who resigned may stay to watch."""
        return self.companion_of or (self.occupant.person.pk if self.occupant.person else None)


class Reaction(NamedTuple):
    serial: int
    seat: int
    name: str
    at: float
    """In seconds since the epoch, as it is stored in JSON."""


class Rematch(NamedTuple):
    code: str
    status: str
    """Either "waiting", "begun" or "off"."""
    by: int | None
    answers: tuple[str | None, ...]
    """For each seat of the old table: "seated", or its invitation's outcome, if it has one."""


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

    @property
    def rules(self) -> engine.Rules:
        return engine.Rules(self.target, self.must_capture, self.rules_version)


class _Fields(NamedTuple):
    """Up to ``options``, each field is the column of ``Match`` with that name."""

    pk: int
    code: str
    kind: str
    version: int
    redraws: int
    status: str
    damaged: bool
    hinted: bool
    rematch: Rematch | None
    rated: str
    totals: tuple[int, ...]
    winner: int | None
    resigned_seat: int | None
    due_at: datetime | None
    paused_with: timedelta | None
    paused_by: int | None
    started_at: datetime | None
    touched_at: datetime
    resumed_at: datetime | None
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


class Table(_Fields, Standing):
    __slots__ = ()

    @property
    def stamp(self) -> Stamp:
        """Grows with all that a watcher should hear of."""
        return self.version, self.redraws

    def redrawn(self) -> "Table":
        """For a change that watchers should see, but that makes no play stale."""
        return self._replace(redraws=self.redraws + 1)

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
        if not self.format.heeds_absence or not self.deal or (turn := self.turn) is None:
            return False
        view, seat = self.deal.view(turn), self.seats[turn]
        return seat.play_last_card and view.hand.bit_count() == len(view.legal_moves()) == 1

    @property
    def pace(self) -> float:
        """The slowest that anybody at the table has asked for."""
        return max((seat.pace for seat in self.seats if seat.controller.player_id), default=1)

    @property
    def people(self) -> list[Person]:
        return [seat.occupant.person for seat in self.seats if seat.occupant.person]

    @property
    def company(self) -> object:
        """Changes whenever the answer to who may watch can have changed with the table."""
        return [(seat.occupant, seat.resigned) for seat in self.seats]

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

    def sheets_of(self, player_id: int) -> list[Seat]:
        """The seats whose score sheets this login reads: its own, and any lost by a claim."""
        lost = [seat for seat in self.seats if seat.login_id == player_id and self.forfeited(seat)]
        return self.seats_of(player_id) + lost

    def presence(self, seat: Seat, now: datetime) -> Presence:
        if seat.occupant.bot or seat.connected:
            return "here"
        is_missed = self._waited(seat.left_at, now) >= GONE_AFTER and not self.format.no_stand_ins
        return "gone" if is_missed else "away"

    def is_idle(self, seat: Seat, now: datetime) -> bool:
        """Keeps the others waiting, with the page left open."""
        still = self._waited(self.touched_at, now) >= IDLE_AFTER and self.status != Status.PAUSED
        if not (still and seat.connected) or self.format.no_stand_ins:
            return False
        others = (each for each in self.seats if each.login_id != seat.login_id)
        return seat in self.awaited and any(not each.controller.bot for each in others)

    def _waited(self, since: datetime, now: datetime) -> timedelta:
        """Nobody could have come while the server was off, so the count starts again after it."""
        return now - max(since, self.resumed_at or since)

    def is_overdue(self, seat: Seat) -> bool:
        return seat.timeouts >= (self.format.timeouts_to_claim or math.inf)

    def forfeited(self, seat: Seat) -> bool:
        return seat.resigned and self.is_overdue(seat)

    @property
    def overdue(self) -> list[Seat]:
        """The people for whom the others need wait no longer."""
        people = () if self.is_over else (seat for seat in self.seats if not seat.controller.bot)
        return [seat for seat in people if self.is_overdue(seat)]

    def claims_of(self, player_id: int) -> list[str]:
        """What this login may do about them. With three or four seats, nobody is owed the win."""
        own = self.seats_of(player_id)
        if not (self.overdue and own) or any(map(self.is_overdue, own)):
            return []
        return list(CLAIMS if len(self.seats) == 2 else CLAIMS[1:])

    @property
    def limits_pauses(self) -> bool:
        """Only where a pause could be a way round the clock, at a stranger's cost."""
        if not self.options.turn_seconds:
            return False
        playing = [s.occupant.person for s in self.seats if s.occupant.person and not s.resigned]
        return not all(are_family(one, other) for one in playing for other in playing)

    @property
    def unrated_because(self) -> Rated | None:
        """As far as the table itself can tell."""
        reasons = {
            Rated.SHARED: any(seat.began_as == As.COMPANION for seat in self.seats),
            Rated.GUESTS: any(seat.began_as == As.GUEST for seat in self.seats),
            Rated.ABANDONED: self.status == Status.ABANDONED,
            Rated.BOTS: any(seat.occupant.bot for seat in self.seats),
            Rated.KIND: not self.format.can_be_rated,
            Rated.WITHDRAWN: any(seat.withdrawn for seat in self.seats),
            Rated.HINTS: self.hinted,
        }
        return next((reason for reason, holds in reasons.items() if holds), None)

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
