"""Deleting an account without harming anybody else's matches."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.models import Match, Status
from games.models.matches import OPEN
from games.refusals import Refusal
from players.models import Player

from .absence import give_up
from .changes import changing, commit
from .lobby import walk_out


@transaction.atomic
def delete_account(player: Player) -> None:
    if player.children.exists():
        raise Refusal(_("First delete your children’s accounts, or turn them into ordinary ones."))
    seats = player.seats.filter(match__status__in=OPEN)
    # All locked first, since ending one takes a lock that the others' endings also wait for.
    locked = Match.objects.select_for_update().filter(pk__in=seats.values("match")).order_by("pk")
    open_matches = list(locked.values_list("pk", flat=True))
    for match_id in open_matches:
        with changing(match_id) as now:
            if now.match.status == Status.WAITING:
                walk_out(now.match, player)
            elif not now.match.is_over and (seat := now.seat_of(player.pk)):
                give_up(now, seat)
    Match.objects.filter(host=player, imported=True).delete()
    player.delete()
    # Once more, so that open tables stop showing the name.
    for match_id in open_matches:
        with changing(match_id) as now:
            commit(now)
