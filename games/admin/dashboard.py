"""The statistics of the game itself, and every figure as a file."""

import csv
from typing import Any

from django.contrib import admin
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _

from games.results.figures import Figure, match_figures, player_counts
from games.results.period import Period
from games.results.terms import COMPANIES

from .dates import RangeForm, chosen_dates


def dashboard(request: HttpRequest) -> HttpResponse:
    span, context = chosen_dates(request)
    context["title"] = _("The game in figures")
    if span:
        period = Period(*span)
        context["companies"] = [_company(period, key) for key in COMPANIES]
    return render(request, "admin/stats.html", admin.site.each_context(request) | context)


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
