"""The statistics page, and its figures as files."""

import csv
from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.timezone import localdate
from django.utils.translation import gettext_lazy as _

from games.results.figures import Figure, match_figures, player_counts
from games.results.period import USUAL_SPAN, Period, live_now
from games.results.terms import COMPANIES

EARLIEST, LATEST = date(1900, 1, 1), date(2999, 12, 31)


def _date_field(label: Any) -> forms.DateField:
    message = _("Choose a year from 1900 to 2999.")
    return forms.DateField(
        label=label,
        required=False,
        widget=forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"}),
        validators=[MinValueValidator(EARLIEST, message), MaxValueValidator(LATEST, message)],
    )


class RangeForm(forms.Form):
    since = _date_field(_("First day"))
    until = _date_field(_("Last day"))

    def clean(self) -> dict[str, Any]:
        until = self.cleaned_data.get("until") or localdate()
        since = self.cleaned_data.get("since") or until - USUAL_SPAN
        if since > until and not self.errors:
            raise forms.ValidationError(_("The first day comes after the last."))
        return {"since": since, "until": until}


def dashboard(request: HttpRequest) -> HttpResponse:
    form = RangeForm(request.GET, label_suffix="")
    context = {"title": _("Statistics"), "form": form, "ranges": _ready_ranges()}
    if form.is_valid():
        period = Period(**form.cleaned_data)
        context |= {
            "form": RangeForm(initial=form.cleaned_data, label_suffix=""),
            "dates": "since={since}&until={until}".format(**form.cleaned_data),
            "live": live_now(),
            "accounts": len(period.names),
            "active": len(set().union(*period.active.values())),
            "guests": period.guests,
            "active_guests": len(period.active_guests),
            "joined": period.joined.total(),
            "players": player_counts(period),
            "companies": [_company(period, key) for key in COMPANIES],
        }
    return render(request, "admin/stats.html", admin.site.each_context(request) | context)


def _ready_ranges() -> list[tuple[Any, str]]:
    today = localdate()
    starts = [
        (_("7 days"), today - timedelta(6)),
        (_("30 days"), today - USUAL_SPAN),
        (_("A year"), today - timedelta(364)),
        (_("All time"), EARLIEST),
    ]
    return [(label, f"since={since}&until={today}") for label, since in starts]


def _company(period: Period, key: str) -> dict[str, Any]:
    with_bots = key == "bots"
    return {
        "key": key,
        "title": COMPANIES[key],
        "tally": period.totals[with_bots],
        "figures": match_figures(period, with_bots=with_bots),
    }


def spreadsheet(request: HttpRequest, company: str, key: str) -> HttpResponse:
    """CSV as a Polish Excel reads it: a byte-order mark, semicolons and decimal commas."""
    form = RangeForm(request.GET)
    if not form.is_valid():
        errors = (str(error) for errors in form.errors.values() for error in errors)
        return HttpResponseBadRequest("\n".join(errors), content_type="text/plain; charset=utf-8")
    figure = _find(Period(**form.cleaned_data), company, key)
    name = "szpaczki-{}-{}-{since}-{until}.csv".format(company, key, **form.cleaned_data)
    response = HttpResponse("\N{BYTE ORDER MARK}", content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    writer = csv.writer(response, delimiter=";")
    writer.writerows(map(_cell, row) for row in [figure.columns, *figure.rows])
    return response


def _find(period: Period, company: str, key: str) -> Figure:
    figures = [player_counts(period)] if company == "all" else []
    if company in COMPANIES:
        figures = match_figures(period, with_bots=company == "bots")
    for figure in figures:
        if figure.key == key:
            return figure
    raise Http404


def _cell(value: object) -> str:
    if isinstance(value, float):
        return str(value).replace(".", ",")
    text = str(value)
    # A spreadsheet would take these for the start of a formula.
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
