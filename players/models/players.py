import secrets
from collections import Counter
from collections.abc import Iterable
from datetime import timedelta
from functools import cached_property
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .. import names
from .attempts import Attempt

NEWLY_NAMED = timedelta(days=30)


class Picture(models.TextChoices):
    FOX = "fox", _("Fox")
    HEDGEHOG = "hedgehog", _("Hedgehog")
    CAT = "cat", _("Cat")
    DOG = "dog", _("Dog")
    RABBIT = "rabbit", _("Rabbit")
    BEAR = "bear", _("Bear")
    FROG = "frog", _("Frog")
    SQUIRREL = "squirrel", _("Squirrel")
    BISON = "bison", _("Bison")
    STORK = "stork", _("Stork")
    LADYBIRD = "ladybird", _("Ladybird")
    MOUSE = "mouse", _("Mouse")


class Theme(models.TextChoices):
    AUTO = "auto", _("Like the device")
    LIGHT = "light", _("Light")
    DARK = "dark", _("Dark")


ADULTS = models.Q(circle=None, is_guest=False)


def any_picture() -> str:
    return secrets.choice(Picture.values)


class PlayerManager(UserManager["Player"]):
    def get_by_natural_key(self, username: str | None, pk: int | None = None) -> "Player":
        """A name alone finds only an adult's account, since only those are unique."""
        if pk:
            return self.get(pk=pk)
        # The name itself first, in case its key was made by an earlier release's rule.
        exact = self.filter(ADULTS, username=names.tidy(username or "")).first()
        return exact or self.get(ADULTS, name_key=names.key_of(username or ""))

    def spare_picture(self, beside: Iterable["Player"] = ()) -> str:
        """The least worn by these people, and then by the newest: a child knows people by it."""
        worn = Counter(player.picture for player in beside)
        newest = list(self.order_by("-pk").values_list("picture", flat=True)[: len(Picture) - 1])
        uses = {picture: (worn[picture], picture in newest) for picture in Picture.values}
        return secrets.choice([each for each in uses if uses[each] == min(uses.values())])


class Player(AbstractUser):
    SWITCHES = (
        *("sound", "four_colours", "light_captures", "show_sums", "large_numbers", "one_tap"),
        *("mute_reactions", "count_myself", "voice", "slow_bots", "quick_bots"),
    )
    NAME_TAKEN = _("Somebody already has this name. Try adding a surname or a number.")
    NAME_IMITATED = _("These letters are too easily taken for somebody else’s name.")
    LAST_ADMINISTRATOR = _("This is the last administrator. Make another first.")

    first_name = last_name = None  # type: ignore[assignment]
    username = models.CharField(
        _("name"), max_length=names.MAX_LENGTH, validators=[names.validate_name]
    )
    name_key = models.CharField(max_length=3 * names.MAX_LENGTH, db_index=True, editable=False)
    renamed_at = models.DateTimeField(null=True, editable=False)
    # Only a child has one. An adult is a member of any number.
    circle = models.ForeignKey(
        "Circle", models.PROTECT, null=True, blank=True, related_name="children", editable=False
    )
    # Where sign-up is closed, such an account founds no circle until an administrator allows it.
    came_by_link = models.BooleanField(default=False, editable=False)
    is_guest = models.BooleanField(_("guest"), default=False, editable=False)
    # A hash, like the password's. It opens the parent's pages on the family's own devices.
    pin = models.CharField(max_length=128, blank=True, editable=False)
    # The address that has answered a link. It counts only while it is still ``email``.
    confirmed_email = models.EmailField(blank=True, editable=False)
    is_demo = models.BooleanField(_("demo player"), default=False, editable=False)

    picture = models.CharField(_("picture"), max_length=20, choices=Picture, default=any_picture)
    language = models.CharField(_("language"), max_length=8, choices=settings.LANGUAGES, blank=True)
    theme = models.CharField(_("theme"), max_length=8, choices=Theme, default=Theme.AUTO)
    sound = models.BooleanField(_("Sounds"), default=True)
    four_colours = models.BooleanField(_("A colour for each suit"), default=False)
    light_captures = models.BooleanField(_("Light the cards that can capture"), default=False)
    show_sums = models.BooleanField(_("Show what is missing to 11"), default=False)
    large_numbers = models.BooleanField(_("Large numbers on the cards"), default=False)
    one_tap = models.BooleanField(_("Play a card with one tap"), default=False)
    one_tap_offered = models.BooleanField(default=False, editable=False)
    hide_rating = models.BooleanField(_("hide my rating"), default=False)
    count_myself = models.BooleanField(_("I count myself"), default=False)
    voice = models.BooleanField(_("Read aloud"), default=False)
    slow_bots = models.BooleanField(_("Bots play slowly"), default=False)
    quick_bots = models.BooleanField(_("Bots play quickly"), default=False)
    mute_reactions = models.BooleanField(_("Hide other players’ reactions"), default=False)
    refuse_challenges = models.BooleanField(_("Take no challenges"), default=False)
    play_last_card = models.BooleanField(
        _("Over days, play my last card for me when it has one move"), default=False
    )
    # Over days, this player's clocks do not start before then. Coming back sets it to that moment.
    away_until = models.DateTimeField(null=True, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()
    # Not stored: it is true of one login, while a child has the family's device.
    is_locked = False
    # Not stored: the circle whose device this login is on.
    on_device_of: int | None = None
    # Not stored: a new password forgets the family's devices, unless the parent says otherwise.
    keeps_devices = False

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = [models.Index(name="player_joined", fields=["date_joined", "is_guest"])]
        constraints = [
            models.UniqueConstraint(name="adult_named_once", fields=["name_key"], condition=ADULTS),
            models.UniqueConstraint(name="child_named_once", fields=["circle", "name_key"]),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = names.key_of(self.username)
        # Django keeps the plain password here from set_password until it is saved.
        new_password = self.pk and self._password is not None  # type: ignore[attr-defined]
        super().save(*args, **kwargs)
        if new_password:
            self.tickets.all().delete()
            self.lift_login_lock()
            if not self.keeps_devices:
                self.forget_devices()

    def forget_devices(self) -> None:
        for device in self.devices.all():
            device.delete()

    def lift_login_lock(self) -> None:
        Attempt.objects.filter(subject=Attempt.subject_of("login", self.username)).delete()

    def natural_key(self) -> Any:
        return (self.username, self.pk) if self.circle_id or self.is_guest else (self.username,)

    @property
    def has_confirmed_email(self) -> bool:
        return bool(self.email) and self.email == self.confirmed_email

    @property
    def is_last_administrator(self) -> bool:
        if not (self.is_active and self.is_staff and self.is_superuser):
            return False
        administrators = Player.objects.filter(is_active=True, is_staff=True, is_superuser=True)
        return not administrators.exclude(pk=self.pk).exists()

    @property
    def is_away(self) -> bool:
        return bool(self.away_until and self.away_until > timezone.now())

    @property
    def takes_challenges(self) -> bool:
        is_adult = not (self.circle_id or self.is_guest)
        return is_adult and self.is_active and not (self.refuse_challenges or self.is_demo)

    @property
    def is_newly_named(self) -> bool:
        return bool(self.renamed_at and timezone.now() - self.renamed_at < NEWLY_NAMED)

    def clean_fields(self, exclude: Any = None) -> None:
        # A name that was once accepted stays valid, whatever the rules for new ones.
        super().clean_fields({*(exclude or ()), *(["username"] if self._keeps_name() else [])})

    def clean(self) -> None:
        super().clean()
        if not self.username or self.is_guest:
            return
        # A child's name need differ only from its family's.
        others = Player.objects.filter(ADULTS) if not self.circle_id else self.family()
        if self.pk:
            own = Player.objects.filter(
                circle__in=self.memberships.filter(role="parent").values("circle")
            )
            others = (others | own).exclude(pk=self.pk)
        if others.filter(name_key=names.key_of(self.username)).exists():
            raise ValidationError({"username": self.NAME_TAKEN})
        if not self._keeps_name() and names.passes_for_latin(self.username):
            latin = filter(names.is_plain, others.values_list("username", flat=True))
            if names.outline(self.username) in map(names.outline, latin):
                raise ValidationError({"username": self.NAME_IMITATED})

    def _keeps_name(self) -> bool:
        return bool(self.pk) and Player.objects.filter(pk=self.pk, username=self.username).exists()

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return names.tidy(username) if isinstance(username, str) else username

    def get_full_name(self) -> str:
        return self.username

    get_short_name = get_full_name

    @cached_property
    def roles(self) -> dict[int, str]:
        """An adult's, by circle."""
        is_member = self.pk and not self.circle_id
        return dict(self.memberships.values_list("circle", "role")) if is_member else {}

    @property
    def circles(self) -> frozenset[int]:
        return frozenset([self.circle_id] if self.circle_id else self.roles)

    def family(self) -> models.QuerySet["Player"]:
        """Everybody in any of this player's circles, and the player."""
        own: Any = [self.circle_id] if self.circle_id else self.memberships.values("circle")
        return Player.objects.filter(pk=self.pk) | people_in(own)


def people_in(circles: Any) -> models.QuerySet[Player]:
    adults = Player.objects.filter(memberships__circle__in=circles).values("pk")
    return Player.objects.filter(models.Q(circle__in=circles) | models.Q(pk__in=adults))


def spare_portrait(name: str, owner: Player, worn: list[str]) -> str:
    """For a typed name: that of the adult in the family who has it, or else one that is free."""
    family = list(owner.family())
    if own := next(
        (p for p in family if p.name_key == names.key_of(name) and not p.circle_id), None
    ):
        return own.picture
    taken = {*worn, *(each.picture for each in family)}
    spare = [picture for picture in Picture.values if picture not in taken] or Picture.values
    return spare[sum(map(ord, names.key_of(name))) % len(spare)]
