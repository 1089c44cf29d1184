"""Portraits and QR codes."""

import segno
from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

register = template.Library()


@register.simple_tag
def picture(name: str, seat: int | None = None) -> SafeString:
    """With a seat, it wears that seat's colour and shape."""
    sprite, layers = static("players/pictures.svg"), [name]
    if seat is not None:
        layers.append(f"seat-{seat}")
    return format_html(
        '<svg class="picture" viewBox="0 0 100 100" aria-hidden="true">{}</svg>',
        format_html_join("", '<use href="{}#{}"/>', ((sprite, layer) for layer in layers)),
    )


@register.simple_tag
def qr_code(link: str) -> SafeString:
    image = segno.make_qr(link).svg_data_uri(omitsize=True, border=3, dark="#2a2140", light="#fff")
    return format_html('<img class="qr" src="{}" alt="{}">', image, _("QR code of the link"))
