"""From a record's bytes to its fields, however the file was saved."""

import codecs
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .errors import GameError, gettext_noop
from .notation import split_moves

# Together these make sure that whatever is read can be written out and read again.
MAX_RECORD_BYTES = 512 * 1024
MAX_DEALS = 800
# Stands for a repeated key, which is a fault only in a field that we read.
TWICE = object()


class BadRecord(GameError):
    """``deal`` and ``move`` say where the fault is, counting from 1, when it has a place."""

    deal: int | None = None
    move: int | None = None
    move_text = ""


@contextmanager
def located(deal: int | None = None, move: int | None = None, text: str = "") -> Iterator[None]:
    try:
        yield
    except BadRecord:
        raise
    except GameError as error:
        fault = BadRecord(error.template, **error.details)
        fault.deal, fault.move = deal, move
        fault.move_text = text[:40].encode(errors="replace").decode()
        raise fault from None


def read_fields(data: bytes) -> Any:
    if len(data) > MAX_RECORD_BYTES:
        raise GameError(
            gettext_noop("A record may be at most %(size)s KB."), size=MAX_RECORD_BYTES >> 10
        )
    try:
        # Incremental, so that a file cut inside a letter counts as cut, and not as miscoded.
        text = codecs.getincrementaldecoder(json.detect_encoding(data))().decode(data)
        return _JSON.decode(text)
    except UnicodeError:
        raise GameError(
            gettext_noop("The text is not UTF-8 or UTF-16. Save it as UTF-8.")
        ) from None
    except json.JSONDecodeError as error:
        with located(*_place_of(error)):
            raise GameError(
                gettext_noop(
                    "The file is cut off or is not JSON (line %(line)s, column %(column)s)."
                ),
                line=error.lineno,
                column=error.colno,
            ) from None
    except (RecursionError, ValueError):
        raise GameError(gettext_noop("The file is not a match record.")) from None


def _place_of(error: json.JSONDecodeError) -> tuple[int | None, int | None]:
    """The deal, and perhaps the move, at which the text stops making sense."""
    before, after = error.doc[: error.pos], error.doc[error.pos :]
    # A string may lack its end, or the search would start again at each quote inside it.
    strings_aside = re.sub(r'(?is)"(deals)"|"(?:[^"\\]|\\.)*+"?', r"\1", before).lower()
    deal, depth = 0, 0
    for bracket in re.findall(r"[][{}]", strings_aside.partition("deals")[2]):
        depth += 1 if bracket in "[{" else -1
        if not depth:
            return None, None
        deal += (bracket, depth) == ("{", 2)
    in_moves = re.search(r'(?i)"moves"\s*:\s*$', before) and after.count('"') == 1
    return deal or None, len(split_moves(after)) if in_moves else None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Keys are read in any case, but "Winner" beside "winner" is just an unknown key."""
    keys = {key for key, _value in pairs}
    named = [
        (name, value)
        for key, value in pairs
        if (name := key.strip().lower()) == key or name not in keys
    ]
    times = Counter(name for name, _value in named)
    return {name: value if times[name] == 1 else TWICE for name, value in named}


# Not strict, so that a long deck may be wrapped over several lines.
_JSON = json.JSONDecoder(strict=False, object_pairs_hook=_object)
