import secrets
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine.record import Ending
from games.engine.rules import RULES_VERSION, TARGETS, Rules
from games.formats import FORMATS, Format, kinds
from games.formats.live import Live
from players.models import Player

from .daily import DailyDeal
from .seats import Seat, told_apart

if TYPE_CHECKING:
    from .deals import Deal
    from .tournaments import Tournament


class Status(models.TextChoices):
    WAITING = "waiting", _("waiting for players")
    PLAYING = "playing", _("in play")
    DEAL_OVER = "deal_over", _("between deals")
    PAUSED = "paused", _("paused")
    FINISHED = "finished", _("finished")
    ABANDONED = "abandoned", _("abandoned")


class Rated(models.TextChoices):
    """Whether a match counts for ratings or, if not, why. It is settled once, by its end."""

    YES = "yes", _("This match is rated.")
    ABANDONED = "abandoned", _("Not rated: nobody won.")
    BOTS = "bots", _("Not rated: a bot had a seat.")
    GUESTS = "guests", _("Not rated: a guest had a seat.")
    SHARED = "shared", _("Not rated: players shared a device.")
    HINTS = "hints", _("Not rated: a hint was used.")
    STAND_IN = "stand_in", _("Not rated: a bot stood in for a player.")
    FEW_PLAYS = "few_plays", _("Not rated: somebody played fewer than four cards themselves.")
    WITHDRAWN = "withdrawn", _("Not rated: a parent took their child out.")
    KIND = "kind", _("Not rated: no match of this kind is.")
    TOO_OFTEN = "too_often", _("Not rated: these players have had five rated matches today.")


UNDER_WAY = (Status.PLAYING, Status.DEAL_OVER, Status.PAUSED)
OPEN = (Status.WAITING, *UNDER_WAY)
PLAYED_HERE = Q(kind__in=kinds(is_played_here=True))
# An import whose deals are still being stored, or deleted.
STAGED = ~PLAYED_HERE & Q(started_at=None)


def new_code() -> str:
    """80 random bits, in characters that survive chat apps and never look like an option."""
    return "".join(secrets.choice("abcdefghijkmnpqrstuvwxyz23456789") for _ in range(16))


class Standing:
    """What a match's row and its table both say of how it stands."""

    __slots__ = ()

    kind: str
    status: str
    winner: int | None
    resigned_seat: int | None

    @property
    def format(self) -> Format:
        return FORMATS[self.kind]

    @property
    def is_over(self) -> bool:
        return self.status not in OPEN

    @property
    def is_drawn(self) -> bool:
        return self.status == Status.FINISHED and self.winner is None

    @property
    def ended(self) -> Ending | None:
        """As outside programs are told, for whom a draw is "abandoned"."""
        if self.is_over and self.winner is None:
            return Ending.ABANDONED
        return None if self.resigned_seat is None else Ending.RESIGNED


def places(totals: Sequence[int], resigned: Collection[int]) -> list[int]:
    """By points, except that whoever resigned comes last. Equal points share a place."""
    scores = [-1 if seat in resigned else total for seat, total in enumerate(totals)]
    return [1 + sum(other > score for other in scores) for score in scores]


class MatchManager(models.Manager["Match"]):
    def uploaded_by(self, player: Player) -> models.QuerySet["Match"]:
        """The newest first."""
        uploads = self.filter(~PLAYED_HERE, host=player).exclude(STAGED)
        return uploads.order_by("-pk").prefetch_related("seats")


class Match(Standing, models.Model):
    code = models.CharField(_("code"), max_length=16, unique=True, default=new_code)
    kind = models.CharField(max_length=20, default=Live.kind)
    status = models.CharField(
        _("status"), max_length=10, choices=Status, default=Status.WAITING, db_index=True
    )
    # Grows with every change. A play names the version that it answers, so only one can win.
    version = models.PositiveIntegerField(default=1)
    # Grows when a player comes, goes or changes picture: worth telling, but no play goes stale.
    redraws = models.PositiveIntegerField(default=0)
    # Its rows make no sense, so it is set aside: nothing is played in it until they are mended.
    damaged = models.BooleanField(_("set aside as damaged"), default=False)

    seat_count = models.PositiveSmallIntegerField(_("players"))
    target = models.PositiveSmallIntegerField(_("points to win"), default=Rules().target)
    must_capture = models.BooleanField(_("must capture"), default=False)
    rules_version = models.PositiveSmallIntegerField(default=RULES_VERSION)
    turn_seconds = models.PositiveSmallIntegerField(_("seconds for a move"), null=True, blank=True)
    days_per_move = models.PositiveSmallIntegerField(_("days for a move"), null=True, blank=True)
    hints_allowed = models.BooleanField(_("hints allowed"), default=False)
    # Its host has no seat, and only lends their device.
    sits_out = models.BooleanField(default=False)
    open_hands = models.BooleanField(default=False)
    hinted = models.BooleanField(_("hints used"), default=False)

    # Whoever made the match, or uploaded its record.
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="hosted_matches")
    listed = models.BooleanField(_("listed among the open tables"), default=False)
    # When its host last asked to be paired with anybody who wants a match now.
    pairing_asked_at = models.DateTimeField(null=True)
    # When their page last said that they are still looking at it.
    pairing_answered_at = models.DateTimeField(null=True)
    daily = models.ForeignKey(
        DailyDeal, models.PROTECT, null=True, related_name="matches", db_index=False
    )
    # A daily deal that was begun after its day, when anybody could have seen the cards.
    late = models.BooleanField(default=False)
    rematch_of = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    # How the rematch that follows this match stands, as a games.table.state.Rematch.
    rematch = models.JSONField(null=True)

    totals = models.JSONField(_("score"))
    winner = models.PositiveSmallIntegerField(_("winning seat"), null=True)
    resigned_seat = models.PositiveSmallIntegerField(null=True)
    rated = models.CharField(_("rating"), max_length=10, choices=Rated, blank=True)

    # When the server must act by itself: a bot's turn comes, or a clock or a pause runs out.
    due_at = models.DateTimeField(null=True)
    # A bit for each seat in Table.awaited, so that lists need not replay the deal. 0 in a pause.
    awaited_seats = models.PositiveSmallIntegerField(default=0)
    # What was left until due_at when the match was paused, and the seat that paused it.
    paused_with = models.DurationField(null=True)
    paused_by = models.PositiveSmallIntegerField(null=True)
    # Whether this turn's player has been reminded that its time is running out.
    reminded = models.BooleanField(default=False)
    # The latest few, each a games.table.state.Reaction.
    reactions = models.JSONField(default=list)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    started_at = models.DateTimeField(_("started"), null=True)
    touched_at = models.DateTimeField(default=timezone.now)
    # When the server last came back while this match was under way.
    resumed_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(_("ended"), null=True)

    objects = MatchManager()
    # Not stored: see ``cut_after``.
    _last_deal: int | None = None

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        indexes = [
            models.Index(fields=["due_at"], name="match_due", condition=Q(due_at__isnull=False)),
            models.Index(fields=["ended_at"], name="match_ended"),
        ]
        constraints = [
            models.UniqueConstraint(
                name="match_once_a_day", fields=["daily", "host"], condition=Q(daily__isnull=False)
            ),
            models.CheckConstraint(name="match_seats", condition=Q(seat_count__range=(2, 4))),
            models.CheckConstraint(
                name="match_target", condition=Q(target__range=(TARGETS[0], TARGETS[-1]))
            ),
            models.CheckConstraint(name="match_status", condition=Q(status__in=Status.values)),
            models.CheckConstraint(
                name="match_won_when_finished",
                condition=Q(winner=None) | Q(status=Status.FINISHED, winner__lt=F("seat_count")),
            ),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.code])

    @property
    def rules(self) -> Rules:
        return Rules(self.target, self.must_capture, self.rules_version)

    @property
    def tournament(self) -> "Tournament | None":
        return self.meeting.tournament if self.format.has_tournament else None

    @property
    def score(self) -> list[int]:
        """The totals for lists, which must open even if this row holds nonsense."""
        sound = isinstance(self.totals, list) and len(self.totals) == self.seat_count
        return self.totals if sound else [0] * self.seat_count

    @property
    def has_replay(self) -> bool:
        """Whether a deal has been finished, which always gives some points."""
        return any(self.score)

    @property
    def finished_deals(self) -> "models.QuerySet[Deal]":
        deals = self.deals.exclude(finished_at=None)
        return deals if self._last_deal is None else deals.filter(number__lte=self._last_deal)

    def cut_after(self, deal: int) -> None:
        """Makes this copy, which is never saved, the match as one who left it then knew it."""
        following = self.deals.filter(number=deal + 1).first()
        self.totals = following.totals_before if following else self.totals
        self.winner = self.resigned_seat = None
        self.status, self._last_deal = Status.PLAYING, deal

    @property
    def is_cut(self) -> bool:
        return self._last_deal is not None

    @property
    def people(self) -> list[Player]:
        return [seat.player for seat in self.seats.all() if seat.player]

    def seat_of(self, player: Player) -> Seat | None:
        return next((seat for seat in self.seats.all() if seat.player_id == player.pk), None)

    def has_login(self, player: Player) -> bool:
        """Whether they are at the table: in a seat of their own, or as the host who sits out."""
        sits_out = self.sits_out and player.pk == self.host_id
        return sits_out or any(seat.login_id == player.pk for seat in self.seats.all())

    def children_with(self, login: Player) -> dict[int, Player]:
        """Those who play on this login's device, by seat."""
        here = (seat for seat in self.seats.all() if seat.companion_of_id == login.pk)
        return {seat.number: seat.player for seat in here if seat.player}

    @property
    def line_up(self) -> list[Seat]:
        """The seats, with twins' names told apart. A list's prefetched ones serve."""
        seats = list(self.seats.all())
        for seat, name in zip(seats, told_apart([seat.name for seat in seats]), strict=True):
            seat.name = name
        return seats

    @property
    def shares_a_device(self) -> bool:
        return any(seat.is_companion for seat in self.seats.all())

    @property
    def winning_seat(self) -> Seat | None:
        return next((seat for seat in self.line_up if seat.number == self.winner), None)

    @property
    def given_up_on(self) -> list[Seat]:
        """Those whose missed turns had the match closed."""
        seats = self.line_up if self.status == Status.ABANDONED else []
        return [seat for seat in seats if seat.is_overdue]

    def waits_for(self, seat: Seat) -> bool:
        return not self.damaged and bool(self.awaited_seats >> seat.number & 1)
