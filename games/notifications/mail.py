"""Sending a letter by mail."""

import logging

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from .letters import Letter, Outcome

logger = logging.getLogger(__name__)


def send(letter: Letter) -> Outcome:
    recipient = letter.recipient
    site = settings.PUBLIC_URL or recipient.site_url
    stop = site + reverse("stop-mail", args=[recipient.stop_token])
    context = {"name": recipient.player.username, "lines": letter.lines, "site": site, "stop": stop}
    with translation.override(letter.language):
        subject = letter.lines[0].text if len(letter.lines) == 1 else _("News from your tables")
        body = render_to_string("notifications/mail.txt", context).strip()
    headers = {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    try:
        to = [recipient.player.email]
        EmailMessage(f"Szpaczki: {subject}", body, to=to, headers=headers).send()
    except OSError as error:
        cause = type(error).__name__
        logger.warning("a notification could not be mailed (%s); check EMAIL_URL", cause)
        return Outcome.FAILED
    return Outcome.SENT
