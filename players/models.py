import secrets
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from . import names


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


def any_picture() -> str:
    return secrets.choice(Picture.values)


class PlayerManager(UserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        # The name itself first, in case its key was made by an earlier release's rule.
        exact = self.filter(username=names.tidy(username or "")).first()
        return exact or self.get(name_key=names.key_of(username or ""))

    def spare_picture(self, parent: "Player | None" = None) -> str:
        """One that the family and the newest players lack, as a child knows people by picture."""
        all_but_one = len(Picture) - 1
        family = [parent, *parent.children.all()] if parent else []
        nearest = [*family, *self.order_by("-pk")[:all_but_one]]
        taken = list(dict.fromkeys(player.picture for player in nearest))[:all_but_one]
        return secrets.choice([picture for picture in Picture.values if picture not in taken])


class Player(AbstractUser):
    SWITCHES = ("sound", "four_colours", "light_captures", "show_sums", "large_numbers", "one_tap")
    NAME_TAKEN = _("Somebody already has this name. Try adding a surname or a number.")
    NAME_IMITATED = _("These letters are too easily taken for somebody else’s name.")

    first_name = last_name = None  # type: ignore[assignment]
    username = models.CharField(
        _("name"),
        max_length=names.MAX_LENGTH,
        unique=True,
        validators=[names.validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    name_key = models.CharField(max_length=3 * names.MAX_LENGTH, unique=True, editable=False)
    parent = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="children", editable=False
    )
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

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = names.key_of(self.username)
        super().save(*args, **kwargs)

    def clean_fields(self, exclude: Any = None) -> None:
        # A name that was once accepted stays valid, whatever the rules for new ones.
        super().clean_fields({*(exclude or ()), *(["username"] if self._keeps_name() else [])})

    def clean(self) -> None:
        super().clean()
        if not self.username or self._keeps_name():
            return
        others = Player.objects.exclude(pk=self.pk)
        if others.filter(name_key=names.key_of(self.username)).exists():
            raise ValidationError({"username": self.NAME_TAKEN})
        if names.passes_for_latin(self.username):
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

    def family(self) -> models.QuerySet["Player"]:
        head = self.parent_id or self.pk
        return Player.objects.filter(models.Q(pk=head) | models.Q(parent=head))


class Ticket(models.Model):
    """A secret that works once: a child's login code or, with no child, the set-up link."""

    digest = models.CharField(max_length=64, db_index=True)
    child = models.ForeignKey(Player, models.CASCADE, null=True, related_name="tickets")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"ticket {self.pk}"


class Attempt(models.Model):
    """One try at something that is limited. It is a row so that every process counts it."""

    digest = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"attempt {self.pk}"
