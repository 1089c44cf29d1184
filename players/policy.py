"""What each kind of person may do, and whom they may see."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet

from .models import ADULTS, Block, Player, Trust


class Person(NamedTuple):
    """A player as a plain value, for code that must not keep a database row."""

    pk: int
    username: str
    picture: str
    parent_id: int | None
    is_guest: bool = False

    @classmethod
    def of(cls, player: Player) -> "Person":
        return cls(player.pk, player.username, player.picture, player.parent_id, player.is_guest)


Someone = Player | Person


class Rights(NamedTuple):
    """Templates read these as ``may``."""

    manage_account: bool = False
    """A password, an e-mail address, other devices, deleting the account, and logging out."""
    have_children: bool = False
    upload_records: bool = False
    meet_strangers: bool = False
    """Open tables, challenges, pairing, blocking, and inviting past rivals by name."""
    be_listed: bool = False
    """On public lists, and among those whom a parent trusts. ``listed`` says it to the database."""
    see_rating_changes: bool = False
    be_rated: bool = False
    be_seen_by_anyone: bool = False
    """Whoever has a match's link may watch them, and learn their name."""
    rename_self: bool = False
    see_hosting_advice: bool = False


VISITOR = Rights()
CHILD = Rights(be_rated=True)
GUEST = Rights(be_seen_by_anyone=True, rename_self=True, see_hosting_advice=True)
ADULT = Rights._make(True for _right in Rights._fields)


def rights_of(who: Someone | AnonymousUser | None) -> Rights:
    if not isinstance(who, Player | Person):
        return VISITOR
    if who.is_guest:
        return GUEST
    return ADULT if who.parent_id is None else CHILD


def listed() -> Q:
    return ADULTS


def family_of(who: Someone) -> int:
    """A family is a parent and their children, and goes by the parent's id."""
    return who.parent_id or who.pk


def kept_from(who: Someone) -> QuerySet[Player]:
    """The families that this one has blocked, and those that have blocked it."""
    blocked = Block.objects.filter(player=family_of(who)).values("person")
    blocking = Block.objects.filter(person=family_of(who)).values("player")
    heads = Q(pk__in=blocked) | Q(pk__in=blocking)
    return Player.objects.filter(heads | Q(parent__in=blocked) | Q(parent__in=blocking))


def may_know(person: Someone | None, visitor: Someone | AnonymousUser) -> bool:
    """Whether a person may be named to a visitor who does not sit with them."""
    if person is None or rights_of(person).be_seen_by_anyone:
        return True
    if isinstance(visitor, AnonymousUser):
        return False
    trust = Trust.objects.filter(parent=family_of(person), person=visitor.pk)
    return family_of(visitor) == family_of(person) or trust.exists()


def is_open_to(people: Collection[Someone], visitor: Someone) -> bool:
    """A match is open to anyone with its link, or with a child in it, to the child's family."""
    families = {family_of(each) for each in people if not rights_of(each).be_seen_by_anyone}
    seated = (person.pk for person in people)
    return not families or family_of(visitor) in families or visitor.pk in seated
