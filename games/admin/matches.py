"""Matches in the admin: to look at, never to alter. No page here knows a deck or a hand."""

import re
from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.models import Deal, DealScore, Match, Seat, Trick
from games.models.matches import with_players
from games.results.terms import COMPANIES, has_bots
from games.table.daily import is_sealed
from games.table.lifecycle import Abandon
from games.table.writer import apply
from players.admin import NamedLookups
from players.names import key_of
from players.policy import is_open_to


class ReadOnly:
    """Whoever may view matches may view their parts, and nobody may write."""

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("games.view_match") or self.has_close_permission(request)

    def has_close_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_match")

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


class Rows(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    related: list[str] = []

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows = super().get_queryset(request)
        return rows.select_related(*self.related) if self.related else rows


class Seats(Rows):
    model = Seat
    fields = ["number", "occupant", "resigned"]
    readonly_fields = ["occupant"]
    related = ["player"]

    @admin.display(description=_("player"))
    def occupant(self, seat: Seat) -> str:
        if not seat.player_id:
            return seat.name
        address = reverse("admin:players_player_change", args=[seat.player_id])
        return format_html('<a href="{}">{}</a>', address, seat.name)


class Deals(Rows):
    model = Deal
    fields = ["link", "dealer", "started_at", "finished_at"]
    readonly_fields = ["link"]

    @admin.display(description=_("deal"))
    def link(self, deal: Deal) -> str:
        address = reverse("admin:games_deal_change", args=[deal.pk])
        return format_html('<a href="{}">{}</a>', address, deal)


class Scores(Rows):
    model = DealScore
    fields = [field.name for field in DealScore._meta.fields if field.name not in ("id", "deal")]
    related = ["seat__player"]
    ordering = ["seat__number"]


class Tricks(Rows):
    model = Trick
    fields = ["play_number", "seat", "kind", "cards"]


class Listing(NamedLookups, ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    """With any lookup allowed, ?deck__startswith= would give a deck away card by card."""


class Company(admin.SimpleListFilter):
    title = _("bots or people")
    parameter_name = "company"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return list(COMPANIES.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        wanted = {"people": ~has_bots(), "bots": has_bots()}
        return queryset.filter(wanted.get(self.value() or "", Q()))


class Recent(admin.SimpleListFilter):
    title = _("started")
    parameter_name = "days"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("7", _("7 days")), ("30", _("30 days")), ("365", _("A year"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        if (days := self.value()) and days in dict(self.lookup_choices):
            return queryset.filter(started_at__gte=timezone.now() - timedelta(int(days)))
        return queryset


@admin.register(Match)
class MatchAdmin(Listing):
    list_display = ["code", "line_up", "score", "status", "started_at"]
    list_filter = ["status", Company, "seat_count", "imported", "damaged", Recent]
    lookups = {
        "status__exact",
        "company",
        "seat_count",
        "imported__exact",
        "damaged__exact",
        "days",
    }
    list_per_page = 50
    search_fields = ["code"]
    search_help_text = _("A player’s name, or a match’s code or number")
    actions = ["close"]
    fields = [
        *("code", "status", "line_up", "score", "won_by", "started_at", "ended_at"),
        *("target", "must_capture", "turn_seconds", "days_per_move"),
        *("hinted", "rated", "imported", "damaged"),
    ]
    inlines = [Seats, Deals]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).prefetch_related(with_players())

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        if key := key_of(search_term):
            named = Q(player__name_key__contains=key) | Q(label__icontains=search_term.strip())
            seated = Seat.objects.filter(named).values("match")
            numbered = Q(pk=key) if re.fullmatch(r"[0-9]{1,15}", key) else Q()
            queryset = queryset.filter(Q(code=key) | numbered | Q(pk__in=seated))
        return queryset, False

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        @admin.display(description=_("Replay"))
        def replay(match: Match) -> str | None:
            people = [seat.player for seat in match.seats.all() if seat.player]
            if not (match.started_at and is_open_to(people, request.user)):  # type: ignore[arg-type]
                return None
            address = reverse("replay", args=[match.code])
            return format_html('<a href="{}">{}</a>', address, _("Replay"))

        return [*self.list_display, replay]

    @admin.display(description=_("players"))
    def line_up(self, match: Match) -> str:
        return ", ".join(seat.name for seat in match.line_up)

    @admin.display(description=_("score"))
    def score(self, match: Match) -> str:
        return "\N{NO-BREAK SPACE}:\N{NO-BREAK SPACE}".join(map(str, match.score))

    @admin.display(description=_("winner"))
    def won_by(self, match: Match) -> str:
        if not (seat := match.winning_seat):
            return self.get_empty_value_display()
        return str(_("the bot that played on after a resignation")) if seat.resigned else seat.name

    @admin.action(
        description=_("Close the selected matches, with no winner"), permissions=["close"]
    )
    def close(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        still_open = matches.filter(ended_at=None)
        closed = [each for each in still_open if apply(each.pk, Abandon()).winner is None]
        for match in closed:
            self.log_change(request, match, str(_("abandoned")))
        self.message_user(request, _("Matches closed: %(count)s") % {"count": len(closed)})


@admin.register(Deal)
class DealAdmin(Listing):
    list_display = ["__str__", "match", "started_at", "finished_at"]
    list_select_related = ["match"]
    ordering = ["-pk"]
    fields = ["match", "dealer", "started_at", "finished_at"]
    inlines = [Scores, Tricks]

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        deal = super().get_object(request, object_id, from_field)
        if deal and is_sealed(deal.match, request.user.pk or 0):
            raise PermissionDenied(_("This is a daily deal. Play yours to its end, and then look."))
        return deal

    def has_module_permission(self, request: HttpRequest) -> bool:
        # A deal is reached from its match, not from the front page.
        return False
