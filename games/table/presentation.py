"""A seat's view as plain data for the page's renderer, at the live table and in the replay."""

from typing import Any

from games.engine.cards import CLUBS, TEN_OF_DIAMONDS, TWO_OF_CLUBS, names_in
from games.engine.scoring import score_piles
from games.engine.seat_view import SeatView
from games.engine.tricks import Trick, TrickKind


def describe_face(view: SeatView) -> dict[str, Any]:
    """What is the same from every seat."""
    tricks = view.tricks
    leftovers = tricks[-1] if tricks and tricks[-1].kind is TrickKind.LEFTOVERS else None
    captures = tricks[:-1] if leftovers else tricks
    return {
        "dealer": view.dealer,
        "plays": len(view.moves),
        "round": view.round,
        "rounds": view.rounds,
        "table": names_in(view.table),
        "counts": [
            {
                "hand": hand_size,
                "cards": pile.bit_count(),
                "clubs": (pile & CLUBS).bit_count(),
                "won": names_in(pile & (TEN_OF_DIAMONDS | TWO_OF_CLUBS)),
            }
            for hand_size, pile in zip(view.hand_sizes, view.piles, strict=True)
        ],
        "last_trick": _describe_trick(captures[-1]) if captures else None,
        "leftovers": _describe_trick(leftovers) if leftovers else None,
        "sheet": _describe_sheet(view) if view.is_over else None,
    }


def describe_play(view: SeatView, number: int, made_by: str) -> dict[str, Any]:
    move = view.moves[number - 1]
    return {"number": number, "seat": view.seat_of_play(number), "move": str(move), "by": made_by}


def _describe_trick(trick: Trick) -> dict[str, Any]:
    return {"seat": trick.seat, "kind": trick.kind.value, "cards": names_in(trick.cards)}


def _describe_sheet(view: SeatView) -> list[dict[str, Any]]:
    return [score._asdict() | {"points": score.points} for score in score_piles(view.piles)]
