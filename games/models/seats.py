"""Who sits in a match, and what they are called there."""

import math
from collections.abc import Sequence
from functools import cached_property, reduce
from itertools import count
from operator import or_
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.formats import FORMATS, kinds
from players.models import Player
from players.policy import Someone

BOT_NAMES = {
    "chick": _("Chick"),
    "sparrow": _("Sparrow"),
    "starling": _("Starling"),
    "owl": _("Owl"),
}


def name_of(person: Someone | None, bot: str, label: str) -> str:
    if person:
        return person.username
    return str(BOT_NAMES.get(bot, bot)) or label or gettext("Deleted player")


def told_apart(names: Sequence[str]) -> list[str]:
    """The names at one table, with a number after each that is there twice."""
    distinct = list(names)
    for index, name in enumerate(names):
        if names.count(name) > 1:
            numbered = (f"{name} {number}" for number in count(1))
            distinct[index] = next(each for each in numbered if each not in distinct)
    return distinct


def picture_of(person: Someone | None, bot: str, portrait: str) -> str:
    return person.picture if person else bot or portrait or "nobody"


class Seat(models.Model):
    """A taken seat."""

    class As(models.TextChoices):
        GUEST = "guest"
        COMPANION = "companion"

    match = models.ForeignKey("Match", models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField(_("seat"))

    # The occupant: a player, a bot, a typed or imported name or, with none, a deleted player.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="seats")
    bot = models.CharField(_("bot"), max_length=20, choices=BOT_NAMES, blank=True)
    label = models.CharField(max_length=150, blank=True)
    portrait = models.CharField(max_length=20, blank=True)
    # The player on whose device this seat's occupant plays, if it is not their own.
    companion_of = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")

    # The player whose login acts for the seat: nobody's, for a bot or after resigning.
    controller = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    stand_in = models.BooleanField(default=False)
    resigned = models.BooleanField(_("resigned"), default=False)
    # The last deal whose score sheet this seat has read.
    ready_after = models.PositiveSmallIntegerField(default=0)
    left_at = models.DateTimeField(default=timezone.now)
    # The rest are explained in games.table.state.Seat.
    began_as = models.CharField(max_length=10, choices=As, blank=True)
    place = models.PositiveSmallIntegerField(_("place"), null=True)
    left_after = models.PositiveSmallIntegerField(null=True)
    withdrawn = models.BooleanField(default=False)
    seen = models.BooleanField(default=False)
    pauses = models.PositiveSmallIntegerField(default=0)
    timeouts = models.PositiveSmallIntegerField(default=0)
    will_wait = models.BooleanField(default=False)
    played_for = models.JSONField(default=list)
    reactions_seen = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="seat_taken_once", fields=["match", "number"]),
            models.UniqueConstraint(name="seat_one_a_player", fields=["match", "player"]),
            models.CheckConstraint(name="seat_number", condition=Q(number__lt=4)),
            models.CheckConstraint(
                name="seat_one_occupant",
                condition=Q(bot="", label="") | Q(player=None, bot="") | Q(player=None, label=""),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_companion(self) -> bool:
        return self.companion_of_id is not None

    @property
    def is_overdue(self) -> bool:
        return self.timeouts >= (self.match.format.timeouts_to_claim or math.inf)

    @property
    def forfeited(self) -> bool:
        """It resigned not by choice, but as a rival claimed the match."""
        return self.resigned and self.is_overdue

    @property
    def login_id(self) -> int | None:
        """Whose login plays it, or did until it resigned."""
        return self.companion_of_id or self.player_id

    @property
    def answerable(self) -> Player | None:
        """Its account or, for a typed name, the account that typed it."""
        return self.companion_of if self.label else self.player

    @property
    def known_name(self) -> str | None:
        known = self.player_id or self.bot or self.label
        return name_of(self.player, self.bot, self.label) if known else None

    @cached_property
    def name(self) -> str:
        return name_of(self.player, self.bot, self.label)

    @property
    def picture(self) -> str:
        return picture_of(self.player, self.bot, self.portrait)


def played_by(player: Player) -> Q:
    """The matches in which they have a seat, or have lent their device for one."""
    seats = Seat.objects.filter(Q(player=player) | Q(companion_of=player))
    return Q(pk__in=seats.values("match")) | Q(host=player, sits_out=True)


def forfeited_by(player: Player) -> Q:
    """The seats of this login that are ``forfeited``."""
    limits = filter(None, {each.timeouts_to_claim for each in FORMATS.values()})
    overdue = [Q(match__kind__in=kinds(timeouts_to_claim=n), timeouts__gte=n) for n in limits]
    login = Q(companion_of=player) | Q(companion_of=None, player=player)
    return Q(login, reduce(or_, overdue), resigned=True)


def with_players(seats: str = "seats") -> "models.Prefetch[Any]":
    """Fetches the seats at this path with their players, for lists of matches."""
    return models.Prefetch(seats, Seat.objects.select_related("player", "companion_of"))
