"""Players' names: when two are the same, and which may not be used."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_LENGTH = 40

_PUNCTUATION = " .-_'@+"
_RESERVED = (
    *("", "chick", "sparrow", "starling", "owl", "Pisklę", "Wróbel", "Szpak", "Sowa"),
    *("Deleted player", "Usunięte konto"),
)
_LOOKALIKES = str.maketrans("01iаеіокрсѕԝһӏοαρκɑօ", "ollaelokpcswhloapkao")
# Rare alphabets whose letters pass for Latin capitals.
_DISGUISES = {"CHEROKEE", "LISU", "COPTIC", "CANADIAN", "TIFINAGH"}


def tidy(name: str) -> str:
    """The name without the stray spaces and curly apostrophes that phones put in."""
    return " ".join(unicodedata.normalize("NFKC", name).replace("’", "'").split())


def key_of(name: str) -> str:
    """Equal for names that differ only in case. SQLite's own comparisons know only ASCII."""
    return unicodedata.normalize("NFKC", tidy(name).casefold())


def validate_name(name: str) -> None:
    if not all(_is_visible(char) or char in _PUNCTUATION for char in name):
        raise ValidationError(_("A name may hold only letters, digits, spaces and . - _ ' @ +"))
    alphabets = {unicodedata.name(char).split()[0] for char in name if char.isalpha()}
    if len(alphabets) > 1:
        raise ValidationError(_("Write the whole name in one alphabet."))
    if alphabets & _DISGUISES:
        raise ValidationError(_("These letters are too easily taken for others."))
    if not any(char.isalnum() for char in name):
        raise ValidationError(_("A name needs at least one letter or digit."))
    if _outline(name) in map(_outline, _RESERVED):
        raise ValidationError(_("This name is kept for our bots. Choose another."))


def _is_visible(char: str) -> bool:
    # Korean "fillers" count as letters, but print as nothing.
    return char.isalnum() and "FILLER" not in unicodedata.name(char, "FILLER")


def _outline(name: str) -> str:
    """What a name looks like at a glance: no accents, gaps, lookalike letters or "bot" label."""
    letters = map(_bare, filter(str.isalnum, unicodedata.normalize("NFKD", key_of(name))))
    return "".join(letters).translate(_LOOKALIKES).removeprefix("bot").removesuffix("bot")


def _bare(char: str) -> str:
    """The plain letter under a stroke or in a small capital, which Unicode gives only by name."""
    found = re.match(r"LATIN .*?\b([A-Z])\b", unicodedata.name(char, ""))
    return found[1].lower() if found else char
