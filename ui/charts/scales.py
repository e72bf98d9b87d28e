"""Round numbers for axes, and thinning a series to what a screen can show."""

from math import ceil, floor, log10

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]


def round_step(span: float, most: int) -> float:
    """1, 2 or 5 times a power of ten, such that the span holds at most so many steps."""
    least = span / max(1, most)
    power = 10.0 ** floor(log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least * 0.999)


def whole_ticks(low: int, high: int, most: int) -> range:
    step = max(1, round(round_step(max(1, high - low), most)))
    return range(-(-low // step) * step, high + 1, step)


def level_ticks(low: float, high: float, most: int) -> list[float]:
    step = round_step(high - low, most)
    return [step * count for count in range(ceil(low / step), floor(high / step + 1e-9) + 1)]


def thinned(xs: Values, ys: Values, column: float) -> tuple[Values, Values]:
    """The highest point in each column of this width, at the column's middle."""
    columns = np.floor((xs - xs[0]) / column)
    starts = np.flatnonzero(np.diff(columns, prepend=-1))
    return xs[0] + (columns[starts] + 0.5) * column - 0.5, np.maximum.reduceat(ys, starts)
