"""Turns the trained weights into the whole numbers that games/bots/network.py reads."""

import struct

from games.bots.network import (
    GATED,
    NARROW,
    ONE,
    OUTPUTS,
    PRODUCT_SHIFT,
    SECOND_SHIFT,
    THIRD_SCALE,
    WIDE,
)


def packed(weights: list[float]) -> bytes:
    third_at = len(weights) - (NARROW + 1) * OUTPUTS
    second_at = third_at - (GATED + 1) * NARROW
    first, second, third = weights[:second_at], weights[second_at:third_at], weights[third_at:]
    # Each unit of the first layer is stretched to fill a byte, and the next layer undoes that.
    scales = [min(127 / max(map(abs, first[unit::WIDE])), ONE) for unit in range(WIDE)]
    products = [scales[unit] * scales[GATED + unit] / 2**PRODUCT_SHIFT for unit in range(GATED)]
    back = [(ONE << SECOND_SHIFT) / scale for scale in (*products, ONE)]
    return struct.pack(
        f"<{len(first)}b{len(second) + len(third)}h",
        *(round(weight * scales[at % WIDE]) for at, weight in enumerate(first)),
        *(_short(weight * back[at // NARROW]) for at, weight in enumerate(second)),
        *(_short(weight * THIRD_SCALE) for weight in third),
    )


def _short(weight: float) -> int:
    """A rare outlier is clipped, rather than lose the whole training."""
    return max(-32767, min(round(weight), 32767))
