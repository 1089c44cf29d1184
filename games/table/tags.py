from collections.abc import Iterable

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.table.wording import card_label

register = template.Library()


@register.simple_tag
def card(name: str) -> SafeString:
    """One card's face, from its notation."""
    return format_html(
        '<svg class="card-face notranslate" viewBox="0 0 100 140" role="img" aria-label="{}">'
        '<use href="{}#{}"/></svg>',
        card_label(name),
        static("games/deck.svg"),
        name,
    )


@register.simple_tag
def cards(names: Iterable[str]) -> SafeString:
    faces = format_html_join("", "{}", ((card(name),) for name in names))
    return format_html('<span class="cards">{}</span>', faces)


@register.simple_tag
def move(played: object) -> SafeString:
    """The played card, and then any that it takes."""
    name, _x, taken = str(played).partition("x")
    if not taken:
        return cards([name])
    arrow = '{}<span aria-hidden="true">➜</span>{}'
    return format_html(arrow, cards([name]), cards(taken.split("+")))
