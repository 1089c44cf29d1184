"""Deleting an account without harming anybody else's matches."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.models import Match, Status
from games.models.matches import OPEN
from games.refusals import Refusal
from players.models import Player

from .absence import give_up
from .changes import changing, save_change
from .lobby import walk_out
from .ratings import forget_account


@transaction.atomic
def delete_account(player: Player) -> None:
    if player.children.exists():
        raise Refusal(_("First delete your children’s accounts, or turn them into ordinary ones."))
    seats = player.seats.filter(match__status__in=OPEN)
    # All locked first, since ending one takes a lock that the others' endings also wait for.
    locked = Match.objects.select_for_update().filter(pk__in=seats.values("match")).order_by("pk")
    open_matches = list(locked.values_list("pk", flat=True))
    for match_id in open_matches:
        with changing(match_id) as current:
            if current.match.status == Status.WAITING:
                walk_out(current.match, player)
            elif not current.match.is_over and (seat := current.seat_of(player.pk)):
                give_up(current, seat)
    Match.objects.filter(host=player, imported=True).delete()
    forget_account(player.pk)
    player.delete()
    # Once more, so that open tables stop showing the name.
    for match_id in open_matches:
        with changing(match_id) as current:
            save_change(current)
