from django import template
from django.templatetags.static import static
from django.utils.html import format_html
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
