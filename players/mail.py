"""Mailing links to players."""

import logging
from concurrent.futures import ThreadPoolExecutor

from django.core.mail import send_mail
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse

from . import tickets
from .hosts import own_url
from .models import Player

logger = logging.getLogger(__name__)

# Apart from the request, whose slowness would otherwise tell who has an account.
_postman = ThreadPoolExecutor(1, thread_name_prefix="mail")


def send(request: HttpRequest, template: str, player: Player, address: str, path: str) -> None:
    """The template's first line is the subject."""
    context = {"name": player.username, "link": own_url(request) + path}
    subject, _, body = render_to_string(template, context).strip().partition("\n")
    _postman.submit(_deliver, subject, body.lstrip(), address)


def send_ticket(request: HttpRequest, purpose: tickets.Link, player: Player, address: str) -> None:
    path = reverse(f"{purpose}-link", args=[tickets.issue_link(purpose, player, address)])
    send(request, f"players/mail/{purpose}.txt", player, address, path)


def _deliver(subject: str, body: str, address: str) -> None:
    try:
        send_mail(subject, body, None, [address])
    except Exception as error:
        logger.error("a mail could not be sent; check EMAIL_URL (%r)", error)
