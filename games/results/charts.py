"""Where a chart's marks go. Places are percentages, so a chart stretches and its text does not."""

from collections.abc import Sequence
from itertools import count
from math import ceil
from typing import NamedTuple

_MOST_STEPS = 4


class Tick(NamedTuple):
    place: str
    label: str | int


class Chart(NamedTuple):
    # One SVG path for each series, in a square of 100.
    paths: list[str]
    filled: bool
    x_ticks: list[Tick]
    y_ticks: list[Tick]


def line_chart(labels: Sequence[object], series: Sequence[Sequence[int]], floor: int = 0) -> Chart:
    """``floor`` is a value that the axis must reach down to."""
    scale = _Scale(floor, max(map(max, series)))
    last = len(labels) - 1
    xs = [100 * index / last if last else 50 for index in range(last + 1)]
    paths = [
        # The closing "h0" leaves a dot where there is only one point.
        "M" + " ".join(f"{x:.1f},{scale.y(n):.1f}" for x, n in zip(xs, line, strict=True)) + "h0"
        for line in series
    ]
    captioned = sorted({0, last // 2, last})
    ticks = [Tick(f"{xs[index]:.1f}%", str(labels[index])) for index in captioned]
    return Chart(paths, False, ticks, scale.ticks)


def column_chart(labels: Sequence[object], series: Sequence[Sequence[int]]) -> Chart:
    """The columns of several series stand side by side."""
    scale = _Scale(0, max(map(max, series)))
    slot = 100 / len(labels)
    width = slot * 0.76 / len(series)
    paths = [
        "".join(
            f"M{slot * (index + 0.12) + width * place:.2f},100V{scale.y(n):.1f}h{width:.2f}V100z"
            for index, n in enumerate(values)
        )
        for place, values in enumerate(series)
    ]
    ticks = [Tick(f"{slot * (index + 0.5):.1f}%", str(label)) for index, label in enumerate(labels)]
    # Only as many labels as a phone has room for.
    room = 12 if len(str(labels[-1])) <= 5 else 3
    step = ceil(len(ticks) / room)
    return Chart(paths, True, ticks[step // 2 :: step], scale.ticks)


class _Scale:
    """An axis from a round number to a round number, in steps of 1, 2 or 5 and some noughts."""

    def __init__(self, least: int, most: int) -> None:
        steps = (digit * 10**noughts for noughts in count() for digit in (1, 2, 5))
        step = next(step for step in steps if step * _MOST_STEPS >= most - least)
        self.bottom: int = least // step * step
        self.top: int = max(most + -most % step, self.bottom + step)
        marks = range(self.bottom, self.top + 1, step)
        self.ticks = [Tick(f"{self.y(mark):.1f}%", mark) for mark in marks]

    def y(self, value: int) -> float:
        return 100 * (self.top - value) / (self.top - self.bottom)
