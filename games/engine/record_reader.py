"""Reads a match record, however it was saved or typed, and replays it to prove it sound."""

import json
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from .deal import Deal
from .errors import GameError, gettext_noop
from .notation import parse_cards, parse_move, split_moves
from .record import FORMAT, Ending, Record
from .rules import PLAYER_COUNTS, PLAYS_IN_A_DEAL, Rules, seat_after

T = TypeVar("T")

MAX_RECORD_BYTES = 256 * 1024
MAX_NAME_LENGTH = 150
# Stands for a repeated key, which is a fault only in a field that we read.
_TWICE = object()


class BadRecord(GameError):
    """``deal`` and ``move`` say where the fault is, counting from 1, when it has a place."""

    deal: int | None = None
    move: int | None = None
    move_text = ""


def read_record(data: bytes) -> Record:
    with _located():
        fields = _parse_json(data)
        if (name := _field(fields, "format", str).strip().lower()) != FORMAT:
            raise GameError(
                gettext_noop("The format is “%(found)s”, and this Szpaczki reads %(known)s."),
                found=name[:40],
                known=FORMAT,
            )
        players = _read_players(_field(fields, "players", list))
        rules = _read_rules(_field(fields, "rules", dict, {}))
        deals: list[Deal] = []
        for number, entry in enumerate(_field(fields, "deals", list), start=1):
            with _located(number):
                deals.append(_read_deal(entry, number, len(players), rules, deals))
        record = _with_ending(Record(players, rules, tuple(deals)), fields)
        _check_given(fields, "totals", list(record.totals))
        _check_given(fields, "winner", record.winner)
        return record


def _parse_json(data: bytes) -> Any:
    if len(data) > MAX_RECORD_BYTES:
        raise GameError(
            gettext_noop("A record may be at most %(size)s KB."), size=MAX_RECORD_BYTES >> 10
        )
    try:
        # From bytes, json tells UTF-8, UTF-16 and UTF-32 apart, with a byte-order mark or without.
        # Not strict, so that a long deck may be wrapped over several lines.
        return json.loads(data, strict=False, object_pairs_hook=_object)
    except UnicodeDecodeError:
        raise GameError(
            gettext_noop("The text is not UTF-8 or UTF-16. Save it as UTF-8.")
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
    fields: dict[str, Any] = {}
    for key, value in pairs:
        name = key.strip().lower()
        fields[name] = _TWICE if name in fields else value
    return fields


def _given(fields: Any, name: str) -> Any:
    value = fields.get(name) if isinstance(fields, dict) else None
    if value is _TWICE:
        raise GameError(gettext_noop("“%(field)s” is given twice."), field=name)
    return value


def _field(fields: Any, name: str, kind: type[T], default: T | None = None) -> T:
    value = _given(fields, name)
    if value is None:
        value = default
    elif kind is int and type(value) is float and value.is_integer():
        value = int(value)
    if type(value) is not kind:
        raise GameError(gettext_noop("“%(field)s” is missing or of the wrong kind."), field=name)
    return value


def _read_players(names: list[Any]) -> tuple[str | None, ...]:
    if len(names) not in PLAYER_COUNTS:
        raise GameError(gettext_noop("Szpaczki is for 2, 3 or 4 players."))
    tidied = [_tidy(name) if isinstance(name, str) else name for name in names]
    if not all(name is None or _is_name(name) for name in tidied):
        raise GameError(
            gettext_noop("Each player must be a name of 1 to %(length)s characters, or null."),
            length=MAX_NAME_LENGTH,
        )
    return tuple(tidied)


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _is_name(name: Any) -> bool:
    return isinstance(name, str) and name.isprintable() and 0 < len(name) <= MAX_NAME_LENGTH


def _read_rules(fields: dict[str, Any]) -> Rules:
    return Rules(
        target=_field(fields, "target", int, Rules().target),
        must_capture=_field(fields, "must_capture", bool, False),
        version=_field(fields, "version", int, 1),
    )


def _read_deal(entry: Any, number: int, players: int, rules: Rules, earlier: list[Deal]) -> Deal:
    dealer, totals = _field(entry, "dealer", int), None
    if earlier:
        totals = earlier[-1].running_totals()
        if earlier[-1].match_winner() is not None:
            raise GameError(gettext_noop("The match was already won before this deal."))
        if dealer != (due := seat_after(earlier[-1].dealer, players)):
            raise GameError(gettext_noop("It is seat %(seat)s’s turn to deal."), seat=due)
    deal = Deal.start(parse_cards(_field(entry, "deck", str)), players, dealer, rules, totals)
    for text in split_moves(_field(entry, "moves", str)):
        with _located(number, len(deal.moves) + 1, text):
            deal = deal.play(parse_move(text))
    if not deal.is_over:
        with _located(number, len(deal.moves) + 1):
            raise GameError(
                gettext_noop("The moves stop here, and a deal has %(all)s."), all=PLAYS_IN_A_DEAL
            )
    _check_given(entry, "points", list(deal.points()))
    return deal


def _with_ending(record: Record, fields: dict[str, Any]) -> Record:
    ended = _field(fields, "ended", str, "").strip().lower()
    players, rules, deals = record.players, record.rules, record.deals
    if record.winner is not None and not ended:
        return record
    if record.winner is None and ended in ("", Ending.ABANDONED):
        return Record(players, rules, deals, Ending.ABANDONED)
    if record.winner is None and ended == Ending.RESIGNED and len(players) == 2:
        if (seat := _field(fields, "resigned_seat", int)) not in (0, 1):
            raise GameError(gettext_noop("There is no seat %(seat)s."), seat=seat)
        return Record(players, rules, deals, Ending.RESIGNED, seat)
    raise GameError(gettext_noop("This match cannot have ended as “%(ended)s”."), ended=ended[:40])


def _check_given(fields: dict[str, Any], name: str, actual: Any) -> None:
    given = _given(fields, name)
    # A null winner says that nobody won. Any other null says nothing.
    if given is None and (name != "winner" or name not in fields):
        return
    if given != actual or isinstance(given, bool):
        raise GameError(
            gettext_noop(
                "The record gives “%(field)s” as %(given)s, but the play gives %(actual)s."
            ),
            field=name,
            given=json.dumps(given, default=str)[:40],
            actual=json.dumps(actual),
        )


@contextmanager
def _located(deal: int | None = None, move: int | None = None, text: str = "") -> Iterator[None]:
    try:
        yield
    except BadRecord:
        raise
    except GameError as error:
        fault = BadRecord(error.template, **error.details)
        fault.deal, fault.move, fault.move_text = (
            deal,
            move,
            text[:40].encode(errors="replace").decode(),
        )
        raise fault from None
