"""Deleting an account without harming anybody else's matches."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.models import Invitation, Match, Status
from games.models.matches import OPEN
from games.refusals import Refusal
from players.models import Player

from .absence import give_up
from .changes import changing
from .lobby import leave
from .ratings import forget_account
from .tables import redraw_tables_of


@transaction.atomic
def delete_account(player: Player) -> None:
    if player.children.exists():
        raise Refusal(_("First delete your children’s accounts, or turn them into ordinary ones."))
    seated = Q(pk__in=player.seats.values("match"), status__in=OPEN)
    invited = Q(pk__in=Invitation.objects.filter(player=player).values("match"))
    # All locked first, since ending one takes a lock that the others' endings also wait for.
    locked = Match.objects.select_for_update().filter(seated | invited).order_by("pk")
    for match_id in list(locked.values_list("pk", flat=True)):
        with changing(match_id) as current:
            if current.match.status == Status.WAITING:
                leave(match_id, player)
            elif not current.match.is_over and (seat := current.seat_of(player.pk)):
                give_up(current, seat)
    Match.objects.filter(host=player, imported=True).delete()
    forget_account(player.pk)
    redraw_tables_of(player)
    player.delete()
