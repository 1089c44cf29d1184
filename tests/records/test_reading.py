import io
import json
import unicodedata
import zipfile

import pytest

from games.engine.record_file import MAX_RECORD_BYTES
from games.engine.record_reader import read_record
from games.records.imports import checked_record
from games.table.refusals import Refusal
from tests.engine.helpers import vector

GOOD = vector("matches/four-players-to-five.json")
TEXT = json.dumps(GOOD, ensure_ascii=False, indent=1)
FIRST, SECOND = GOOD["deals"]
PAIR = vector("matches/two-players.json")


def record(base=GOOD, without=(), **changes):
    return json.dumps({k: v for k, v in (base | changes).items() if k not in without}).encode()


def retyped(change):
    deals = [d | {"deck": change(d["deck"]), "moves": change(d["moves"])} for d in GOOD["deals"]]
    return record(deals=deals)


def cut_after(text, encoding="utf-8"):
    return TEXT[: TEXT.index(text) + len(text)].encode(encoding)


def zipped(text):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as bundle:
        bundle.writestr("matches/one.json", text)
    return file.getvalue()


def second_deal(**changes):
    return record(deals=[FIRST, SECOND | changes])


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(TEXT.encode("utf-8-sig"), id="byte-order mark"),
        pytest.param(TEXT.encode("utf-16"), id="UTF-16"),
        pytest.param(TEXT.encode("utf-16-be"), id="UTF-16 with no mark"),
        pytest.param(unicodedata.normalize("NFD", TEXT).encode(), id="accents apart"),
        pytest.param(TEXT.replace("\n", "\r\n").encode(), id="CRLF"),
        pytest.param(TEXT.replace(" 7D ", "\n7D\t").encode(), id="wrapped lines"),
        pytest.param(json.dumps(GOOD, sort_keys=True).encode(), id="key order"),
        pytest.param(record(place="Kraków"), id="unknown key"),
        pytest.param(record(meta={"a": [1], "A": [2]}), id="repeats in an unknown key"),
        pytest.param(record(Winner="Łucja"), id="unknown key like a known one"),
        pytest.param(TEXT.replace('"deals"', '"Deals"').encode(), id="capital in a key"),
        pytest.param(record(totals=None), id="null totals"),
        pytest.param(record(without=("totals", "winner")), id="no result"),
        pytest.param(retyped(str.lower), id="lower case"),
        pytest.param(retyped(lambda text: text.replace("T", "10")), id="10 for T"),
        pytest.param(retyped(lambda t: t.translate(str.maketrans("CDHS", "♣♦♥♠"))), id="symbols"),
        pytest.param(retyped(lambda t: f" {t} ".replace(" ", "  ").replace("+", " + ")), id="gaps"),
    ],
)
def test_a_file_saved_or_typed_another_way_gives_the_same_match(data):
    assert read_record(data).as_json() == GOOD


BAD = {
    "In deal 2: The card Q♠ appears twice": second_deal(deck=SECOND["deck"].replace("JC", "QS")),
    "In deal 2: A deck has 52 cards, not 51": second_deal(deck=SECOND["deck"][3:]),
    "In deal 2, move 1 (KS): That card is not": second_deal(moves="KS" + SECOND["moves"][2:]),
    "In deal 2, move 1 (1Z): “1Z” is not a card": second_deal(moves="1Z"),
    "In deal 2, move 2: The moves stop here": second_deal(moves="8H"),
    "In deal 2, move 49 (8H): The deal is over": second_deal(moves=SECOND["moves"] + " 8H"),
    "In deal 2: The record gives “points” as [4, 0, 0, 0]": second_deal(points=[4, 0, 0, 0]),
    "In deal 2: It is seat 0’s turn to deal": second_deal(dealer=2),
    "In deal 2: “dealer” is missing": second_deal(dealer=False),
    "In deal 3: The match was already won": record(deals=[FIRST, SECOND, FIRST]),
    "In deal 1: “dealer” is missing": record(deals=[7]),
    "“totals” as [5, 0, 0, 0]": record(totals=[5, 0, 0, 0]),
    "“winner” as null": record(winner=None),
    "cannot have ended as “abandoned”": record(ended="abandoned"),
    "The format is “szpaczki-match/2”": record(format="szpaczki-match/2"),
    "The format is “?”": record(format="\ud83d"),
    "move 1 (?): “?” is not a card": second_deal(moves="\ud83d"),
    "Version 2 of the rules": record(rules={"version": 2}),
    "“must_capture” is missing or of the wrong kind": record(rules={"must_capture": "no"}),
    "2, 3 or 4 players": record(players=["Łucja"]),
    "Each player must be a name": record(players=["a", "b\0", "c", "\ud800"]),
    "“deals” is given twice": record()[:-1] + b', "deals": []}',
    "cut off or is not JSON (line 16, column 12)": cut_after(FIRST["deck"][:20]),
    "cut off, or its text is not UTF-8": cut_after("Ł")[:-1],
    "This is a ZIP archive": zipped(TEXT),
    "In deal 2: The record gives “points” as [": second_deal(
        points=[{0: False, 1: True}.get(points, points) for points in SECOND["points"]]
    ),
    "There is no seat 4": record(resigned_seats=[4]),
    "There is no seat [0]": record(resigned_seats=[[0]]),
    "“ended” is missing": record(resigned_seat=1),
    "not UTF-8": TEXT.encode("cp1250"),
    "not a match record": b"[" * 100_000,
    "“format” is missing": b"[]",
    "at most 512 KB": b" " * (MAX_RECORD_BYTES + 1),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_wrong_record_is_refused_naming_the_cause_and_its_place(cause):
    with pytest.raises(Refusal) as refusal:
        checked_record(BAD[cause])
    assert cause in str(refusal.value)


def test_a_name_spelt_with_a_joiner_comes_back_from_its_record():
    players = ["علی\u200cرضا", "ශ්\u200dරී"]
    assert read_record(record(PAIR, players=players)).players == tuple(players)


def test_a_record_that_nobody_won_is_abandoned():
    unfinished = read_record(record(deals=[FIRST], without=("totals", "winner")))
    assert (unfinished.ended, unfinished.winner) == ("abandoned", None)


def test_a_resignation_gives_the_match_to_the_other_player():
    ending = {"deals": [], "totals": [0, 0], "winner": 0, "ended": "resigned", "resigned_seat": 1}
    assert read_record(record(PAIR, **ending)).as_json() == PAIR | ending
