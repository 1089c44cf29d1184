"""Finding a match by whatever a player with a stuck one has sent."""

import re

from django.conf import settings
from django.db.models import Q
from django.utils import translation

from games.models import Seat
from games.models.matches import BOT_NAMES
from players.names import key_of

MOST_WORDS = 8
_JOINING = {"and", "with", "vs", "v", "i", "z", "oraz", "kontra", "-", "–", "&", "+", ":"}


def matching(text: str) -> Q:
    if link := re.search(r"/matches/([\w-]+)", text):
        return Q(code=link[1].lower())
    # A name may have spaces in it, so the whole is tried first, and then each word.
    words = [each for each in re.findall(r"[^\s,;#]+", text) if each.lower() not in _JOINING]
    return _having(text.strip()) | Q(*map(_having, words[:MOST_WORDS]))


def _having(word: str) -> Q:
    key = key_of(word)
    named = Q(player__name_key__contains=key) | Q(label__icontains=word) | Q(bot__in=_bots(key))
    numbered = Q(pk=key) if re.fullmatch(r"[0-9]{1,15}", key) else Q()
    begun = Q(code__startswith=key) if len(key) > 3 else Q()
    return begun | numbered | Q(pk__in=Seat.objects.filter(named).values("match"))


def _bots(key: str) -> list[str]:
    found = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found += [bot for bot, name in BOT_NAMES.items() if key_of(str(name)) == key]
    return found
