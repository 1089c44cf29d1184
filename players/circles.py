"""Founding a circle, coming into it and going out of it, and its standing yeses."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from .locks import advisory_lock, hold_relations
from .logins import end_logins_of
from .models import Block, Circle, Member, Player, SiteSettings, Ticket, Trust
from .models.players import people_in
from .policy import PARENT, rights_of


def circles_of(player: Player) -> QuerySet[Circle]:
    return Circle.objects.filter(members__player=player)


def family_and_classes(player: Player) -> list[tuple[str, QuerySet[Player]]]:
    """Under their titles: the people of all the player's families as one, then each class's."""
    own = Circle.objects.filter(pk__in=player.circles)
    groups = [(_("Our family"), [each for each in own if not each.is_class])]
    groups += [(each.name, [each]) for each in own if each.is_class]
    return [(title, people_in(circles)) for title, circles in groups if circles]


def led_by(parent: Player) -> QuerySet[Circle]:
    return Circle.objects.filter(members__player=parent, members__role=PARENT)


def first_family(parent: Player) -> Circle | None:
    return led_by(parent).filter(is_class=False).first()


def may_found(player: Player) -> bool:
    is_allowed = not player.came_by_link or SiteSettings.current().takes_signups
    return rights_of(player).have_children and is_allowed


@transaction.atomic
def found(parent: Player, class_name: str = "", login: str | None = None) -> Circle:
    """A class of this name or else their first family, which is made only if they have none."""
    advisory_lock(f"circles {parent.pk}")
    if not class_name and (family := first_family(parent)):
        return family
    if not may_found(parent):
        raise PermissionDenied(_("Ask the administrator to let you start a family or a class."))
    circle = Circle.objects.create(name=class_name, is_class=bool(class_name))
    join(circle, parent, PARENT, login)
    return circle


def join(circle: Circle, adult: Player, role: str, login: str | None = None) -> None:
    """A relative who becomes a parent counts as the newest one."""
    end_borrowed_logins(adult, login)
    circle.members.filter(player=adult).delete()
    circle.members.create(player=adult, role=role)
    vars(adult).pop("roles", None)


def is_blocked_in(circle: Circle, adult: Player) -> bool:
    """A parent is only by one who came before them. Anybody else is by a block either way."""
    parents = list(circle.parents())
    if adult in parents:
        return adult.blocked_by.filter(player__in=parents[: parents.index(adult)]).exists()
    either_way = Q(player__in=parents, person=adult) | Q(player=adult, person__in=parents)
    return Block.objects.filter(either_way).exists()


def trusted_in(circle: Circle | None) -> QuerySet[Player]:
    return Player.objects.filter(trusted_by__circle=circle or 0).order_by("name_key")


def may_remove(adult: Player, member: Member) -> bool:
    own = member.circle.members.filter(player=adult).first()
    if not own or own == member:
        return bool(own)
    return own.is_parent and (not member.is_parent or own.pk < member.pk)


def is_last_parent(member: Member) -> bool:
    """Of a circle with children, which must always keep one who can log in."""
    others = member.circle.parents().exclude(pk=member.player_id)
    if member.player.is_active:
        others = others.filter(is_active=True)
    return member.is_parent and not others.exists() and member.circle.children.exists()


def part(member: Member) -> list[Player]:
    """With every way back in that they could have kept. Returns the circle's children."""
    circle, adult = member.circle, member.player
    member.delete()
    vars(adult).pop("roles", None)
    circle.trusts.filter(person=adult).delete()
    circle.tickets.filter(player=adult).delete()
    for device in circle.devices.filter(parent=adult):
        device.delete()
    if member.is_parent:
        # They may have seen any code, and made any link that logs a relative in.
        Ticket.objects.filter(Q(player__circle=circle) | Q(circle=circle, purpose="again")).delete()
        for each in circle.members.exclude(role=PARENT).select_related("player"):
            end_borrowed_logins(each.player)
    children = list(circle.children.all())
    if not circle.parents().exists():
        circle.delete()
    return children


def trust(circle: Circle, person: Player | None) -> None:
    """A guest is nobody in particular, and so can have a yes only for one match."""
    if person and not person.is_guest and circle.pk not in person.circles:
        end_borrowed_logins(person)
        circle.trusts.get_or_create(person=person)


def allow(child: Player, person: Player | None, *, always: bool) -> None:
    """Notes a parent's yes to a request."""
    if always and child.circle:
        trust(child.circle, person)
    elif person and child.circle_id not in person.circles:
        end_borrowed_logins(person)


def distrust(parent: Player, person_id: int, circle_id: int | None) -> list[Player]:
    """Returns the children whom the yes was for."""
    hold_relations(changing=True)
    circles = led_by(parent).filter(pk=circle_id) if circle_id else led_by(parent)
    Trust.objects.filter(circle__in=circles, person=person_id).delete()
    return list(
        Player.objects.filter(circle__in=circles).exclude(circle__members__player=person_id)
    )


def _has_only_links(player: Player) -> bool:
    return not (player.has_usable_password() or player.has_confirmed_email or player.is_staff)


def rests_on_family(player: Player) -> bool:
    """Whether a parent may log this relative in again, as the account opens only that circle."""
    if not _has_only_links(player):
        return False
    members = list(player.memberships.all())
    if len(members) != 1 or members[0].is_parent:
        return False
    return not player.trusted_by.exclude(circle=members[0].circle_id).exists()


def end_borrowed_logins(player: Player, login: str | None = None) -> None:
    """Before a relative gains a right. A login of theirs may be a parent's, who must not gain it.

    The one that stays is the one that is acting or, if the gain is another's doing, the oldest.
    """
    # One who has left the circle may still be logged in on a parent's device.
    has_left = player.came_by_link and _has_only_links(player) and not player.memberships.exists()
    if has_left or rests_on_family(player):
        end_logins_of(player, keep=lambda oldest_first: login or oldest_first[0])
        player.tickets.filter(purpose__in=("again", "address")).delete()
