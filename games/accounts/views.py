"""Deleting an account. It lives here because the account's matches must be settled first."""

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.accounts.deletion import delete_account
from games.accounts.members import LAST_PARENT
from games.table.refusals import Refusal
from players.access import PlayerRequest, family_page_of, own_child, requires
from players.circles import is_last_parent
from players.forms.parts import ConfirmPasswordForm


@requires("manage_account")
def delete(request: PlayerRequest, child_id: int | None = None) -> HttpResponse:
    player = request.user if child_id is None else own_child(request, child_id)
    form = ConfirmPasswordForm(request, request.POST if request.method == "POST" else None)
    if not player.is_last_administrator and form.is_valid():
        try:
            delete_account(player)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            if child_id is None:
                logout(request)
            messages.success(request, _("The account is deleted."))
            return redirect("home" if child_id is None else family_page_of(player))
    is_needed = any(map(is_last_parent, player.memberships.all()))
    context = {"form": form, "player": player, "refusal": LAST_PARENT if is_needed else None}
    return render(request, "accounts/delete.html", context)
