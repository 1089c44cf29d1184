"""From a record's bytes to its fields, however the file was saved."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .errors import GameError, gettext_noop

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
    if data.startswith(b"PK\x03\x04"):
        raise GameError(
            gettext_noop("This is a ZIP archive. Unpack it, and choose a file from “matches”.")
        )
    if len(data) > MAX_RECORD_BYTES:
        raise GameError(
            gettext_noop("A record may be at most %(size)s KB."), size=MAX_RECORD_BYTES >> 10
        )
    try:
        # Not strict, so that a long deck may be wrapped over several lines.
        return json.loads(data, strict=False, object_pairs_hook=_object)
    except UnicodeError:
        raise GameError(
            gettext_noop("The file is cut off, or its text is not UTF-8. Save it as UTF-8.")
        ) from None
    except json.JSONDecodeError as error:
        raise GameError(
            gettext_noop("The file is cut off or is not JSON (line %(line)s, column %(column)s)."),
            line=error.lineno,
            column=error.colno,
        ) from None
    except (RecursionError, ValueError):
        raise GameError(gettext_noop("The file is not a match record.")) from None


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
