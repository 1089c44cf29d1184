"""What each kind of person may do, whom they may see, and with whom a child may play."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q

from .models import Player


class Person(NamedTuple):
    """A player as a plain value, for code that must not keep a database row."""

    pk: int
    username: str
    picture: str
    parent_id: int | None

    @classmethod
    def of(cls, player: Player) -> "Person":
        return cls(player.pk, player.username, player.picture, player.parent_id)


Someone = Player | Person


class Rights(NamedTuple):
    """Templates read these as ``may``."""

    manage_account: bool = False
    """A password, an e-mail address, deleting the account, and logging out from the menu."""
    have_children: bool = False
    upload_records: bool = False
    meet_strangers: bool = False
    """Open tables, and inviting past rivals by name."""
    be_seen_by_anyone: bool = False
    """Keep ``seen_by_anyone`` in step: it says the same to the database."""
    see_rating_changes: bool = False
    see_hosting_advice: bool = False


VISITOR = CHILD = Rights()
ADULT = Rights._make(True for _right in Rights._fields)


def rights_of(who: Someone | AnonymousUser | None) -> Rights:
    if not isinstance(who, Player | Person):
        return VISITOR
    return ADULT if who.parent_id is None else CHILD


def seen_by_anyone() -> Q:
    return Q(parent=None)


def family_of(who: Someone) -> int:
    """A family is a parent and their children, and goes by the parent's id."""
    return who.parent_id or who.pk


def may_know(person: Someone | None, visitor: Someone | AnonymousUser) -> bool:
    """Whether a person may be named to a visitor who does not sit with them."""
    if person is None or rights_of(person).be_seen_by_anyone:
        return True
    return not isinstance(visitor, AnonymousUser) and family_of(visitor) == family_of(person)


def may_watch(people: Collection[Someone], visitor: Someone) -> bool:
    """Anyone with the link may, unless a child has a seat: then the players and its family."""
    families = {family_of(each) for each in people if not rights_of(each).be_seen_by_anyone}
    seated = (person.pk for person in people)
    return not families or family_of(visitor) in families or visitor.pk in seated


def needing_approval(people: Collection[Player], expected: Iterable[int] = ()) -> list[Player]:
    """The children who would sit with outsiders, with their parent neither there nor expected."""
    if len({family_of(person) for person in people}) <= 1:
        return []
    present = {*(person.pk for person in people), *expected}
    return [person for person in people if person.parent_id and person.parent_id not in present]
