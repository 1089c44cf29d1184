"""The page that lists the backups, and makes one."""

from django.contrib import admin, messages
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.upkeep import backups


@permission_required("players.change_sitesettings", raise_exception=True)
def backups_page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and backups.is_possible():
        try:
            backups.make_copy("manual")
        except backups.BackupFailed as error:
            messages.error(request, _("No copy was made. The cause: %(cause)s") % {"cause": error})
        else:
            messages.success(request, _("The copy is made, and it opens."))
        return redirect("backups")
    context = {
        "title": _("Backups"),
        "possible": backups.is_possible(),
        "folder": backups.folder(),
        "copies": backups.copies(),
        "kept": backups.KEPT,
    }
    return render(request, "admin/backups.html", admin.site.each_context(request) | context)
