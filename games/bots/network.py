"""The owl's network, in whole numbers, so that every machine gets the same scores.

A row of weights is packed into one of Python's big integers, with a lane of bits for each unit.
Adding two such integers adds all their lanes at once, which is fast with no package to install.
"""

import struct
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights")
WIDE, NARROW, OUTPUTS = 320, 48, 48
GATED = WIDE // 2
"""The first layer's units are multiplied in pairs: much in this game is a chance times a gain."""
ONE = 256
"""What stands for 1 in a unit's value."""
PRODUCT_SHIFT, SECOND_SHIFT, THIRD_SCALE = 6, 12, 2048
OUTPUT_SCALE = ONE * THIRD_SCALE


class _Layer:
    """A row for each input, and last the bias. ``lane`` is ``struct``'s letter for a sum."""

    def __init__(self, weights: Sequence[int], width: int, lane: str) -> None:
        self._lanes = struct.Struct(f"<{width}{lane}")
        bits = 8 * struct.calcsize(lane)
        # Lanes are lifted by half their range, so that a sum below zero borrows from no neighbour.
        self.lift = sum(1 << (bits * unit + bits - 1) for unit in range(width))
        *self.rows, self.bias = (
            (int.from_bytes(self._lanes.pack(*weights[at : at + width]), "little") ^ self.lift)
            - self.lift
            for at in range(0, len(weights), width)
        )

    def sums(self, lifted: int) -> tuple[int, ...]:
        return self._lanes.unpack((lifted ^ self.lift).to_bytes(self._lanes.size, "little"))


class Network:
    def __init__(self, weights: bytes) -> None:
        second, third = (GATED + 1) * NARROW, (NARROW + 1) * OUTPUTS
        first = len(weights) - 2 * (second + third)
        numbers = struct.unpack(f"<{first}b{second + third}h", weights)
        self._first = _Layer(numbers[:first], WIDE, "h")
        self._second = _Layer(numbers[first:-third], NARROW, "i")
        self._third = _Layer(numbers[-third:], OUTPUTS, "i")

    def scores(self, inputs: Iterable[int]) -> tuple[int, ...]:
        """The outputs, times ``OUTPUT_SCALE``, for the numbers of the inputs that are on."""
        layer = self._first
        values = layer.sums(sum(map(layer.rows.__getitem__, inputs), layer.lift + layer.bias))
        layer = self._second
        pairs = zip(layer.rows, values[:GATED], values[GATED:], strict=True)
        terms = [row * (a * b >> PRODUCT_SHIFT) for row, a, b in pairs if a > 0 and b > 0]
        values = layer.sums(sum(terms, layer.lift + layer.bias * ONE))
        layer = self._third
        units = zip(layer.rows, values, strict=True)
        terms = [row * (value >> SECOND_SHIFT) for row, value in units if value > 0]
        return layer.sums(sum(terms, layer.lift + layer.bias * ONE))


def weights_file(players: int, folder: Path = WEIGHTS) -> Path:
    return folder / f"owl-{players}.bin"


@cache
def network_for(players: int, folder: Path = WEIGHTS) -> Network:
    return Network(weights_file(players, folder).read_bytes())
