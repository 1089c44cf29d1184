"""Matches that end as a test needs, and pages read as a person would read them."""

import csv
import html
import io
import re

from games.models import Match
from tests.support.matches import play_on, player, resign, start_match


def beat(winner, loser, **options):
    """The quickest rated match: the loser resigns after four plays each."""
    match = start_match(winner, loser, **options)
    play_on(match, 8)
    resign(match, loser)
    return Match.objects.get(pk=match.pk)


def owner():
    return player("Owner", is_staff=True, is_superuser=True)


def page(client, path, **query):
    response = client.get(path, query)
    assert response.status_code == 200
    return response.text


def words(markup):
    return " ".join(
        html.unescape(re.sub(r"<[^>]*>", " ", re.sub(r"</?bdi[^>]*>", "", markup))).split()
    )


def part(markup, element_id):
    return re.search(rf'<(\w+)[^>]* id="{element_id}".*?</\1>', markup, re.DOTALL)[0]


def rows(markup):
    """The cells of every table's body."""
    bodies = "".join(re.findall(r"<tbody>.*?</tbody>", markup, re.DOTALL))
    found = re.findall(r"<tr.*?</tr>", bodies, re.DOTALL)
    return [list(map(words, re.findall(r"<t[hd].*?</t[hd]>", row, re.DOTALL))) for row in found]


def tiles(markup):
    return dict(re.findall(r"<dt>(.*?)</dt><dd>(.*?)</dd>", markup))


def sheet(client, name, **query):
    """A figure's CSV file, without its heading."""
    text = page(client, f"/admin/stats/{name}.csv", **query)
    return list(csv.reader(io.StringIO(text), delimiter=";"))[1:]


def compared(markup):
    """The overview's figures, each with that of the period before."""
    found = re.findall(r'<div class="compared[^>]*>(.*?)</div>', markup, re.DOTALL)
    lines = (re.fullmatch(r"(.+) (\d+) \S+ before: (\d+)", words(each)) for each in found)
    return {line[1]: (int(line[2]), int(line[3])) for line in lines}
