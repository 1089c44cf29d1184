"""What the admin's lists of players and of matches share."""

from collections.abc import Collection, Iterable
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_noop

# Django's own sentences, which our catalogue puts into Polish that needs no declining.
gettext_noop("%(name)s with ID “%(key)s” doesn’t exist. Perhaps it was deleted?")
gettext_noop("Changed {fields}.")


class PlainAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Django builds titles from a model's name, which Polish would have to decline."""

    lookups: Collection[str] = ()
    show_facets = admin.ShowFacets.NEVER

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Left to itself, Django lets a query string filter by any field, however odd.
        return lookup in self.lookups and "\0" not in value

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = {"title": str(self.opts.verbose_name_plural).capitalize()}
        return super().changelist_view(request, title | (extra_context or {}))

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        context["title"] = str(self.opts.verbose_name).capitalize()
        return super().render_change_form(request, context, *args, **kw)


def is_confirmed(request: HttpRequest) -> bool:
    return request.POST.get("post") == "yes"


def ask_first(
    request: HttpRequest, title: object, warning: object, touched: Iterable[object]
) -> HttpResponse:
    """A page that names what will be touched, and whose yes sends the same form again."""
    fields = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in ("csrfmiddlewaretoken", "post")
    ]
    context = {"title": title, "warning": warning, "touched": list(touched), "fields": fields}
    return render(request, "admin/ask_first.html", admin.site.each_context(request) | context)
