"""The exact chance of every total of a roll."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property

import numpy as np
from msgspec import Struct

from genre_desktop.dice.convolution import (
    CALL,
    ELEMENT,
    MOST_TOTALS,
    Chances,
    Totals,
    convolve,
    power,
    require,
)
from genre_desktop.dice.work import spend

# In the units of `spend`: one pair of totals combined and put in its place.
PAIR = 2 * ELEMENT
_CERTAIN = np.ones(1)


class Distribution(Struct, frozen=True, eq=False, dict=True):
    """Read it through `totals` and `chances`, which hold only what is possible.

    The fields are the working form: `cells` holds the chances of consecutive totals from
    `origin`, some perhaps 0; or, where those would be mostly 0, of `origin` plus each offset.
    """

    origin: int
    cells: Chances
    offsets: Totals | None = None

    @staticmethod
    def constant(total: int) -> Distribution:
        return Distribution(total, _CERTAIN)

    @staticmethod
    def of(chances: Mapping[int, float]) -> Distribution:
        return Distribution.gathered(
            np.fromiter(chances, np.int64), np.fromiter(chances.values(), np.float64)
        )

    @staticmethod
    def gathered(totals: Totals, chances: Chances) -> Distribution:
        """From totals in any order; the chances of one that repeats are added."""
        low, high = int(totals[totals.argmin()]), int(totals[totals.argmax()])
        if high - low < min(MOST_TOTALS, 16 * len(totals) + 256):
            spend(4 * CALL + ELEMENT * len(totals) / 4)
            return Distribution(low, np.bincount(totals - low, chances))  # type: ignore[arg-type]
        spend(10 * CALL + 4 * ELEMENT * len(totals))
        offsets, places = np.unique(totals - low, return_inverse=True)
        require(0, len(offsets))
        return Distribution(low, np.bincount(places, chances), offsets)  # type: ignore[arg-type]

    @staticmethod
    def mixed(parts: Iterable[tuple[float, Distribution]]) -> Distribution:
        """One of several rolls, each with its chance of being the one."""
        parts = list(parts)
        low = min(part.origin for _, part in parts)
        width = max(part.origin + part.width for _, part in parts) - low
        size = sum(len(part.cells) for _, part in parts)
        spend(2 * CALL * len(parts) + ELEMENT * size / 4)
        if width > min(MOST_TOTALS, 16 * size + 256):
            return Distribution.gathered(
                np.concatenate([part.places for _, part in parts]),
                np.concatenate([chance * part.cells for chance, part in parts]),
            )
        cells = np.zeros(width)
        for chance, part in parts:
            cells[part.origin - low : part.origin - low + part.width] += chance * part.dense()
        return Distribution(low, cells)

    @property
    def width(self) -> int:
        return len(self.cells) if self.offsets is None else int(self.offsets[-1]) + 1

    @property
    def places(self) -> Totals:
        """The total of each cell."""
        if self.offsets is None:
            return np.arange(self.origin, self.origin + len(self.cells))
        return self.offsets + self.origin

    def dense(self) -> Chances:
        """The chances of consecutive totals from `origin`."""
        if self.offsets is None:
            return self.cells
        cells = np.zeros(self.width)
        cells[self.offsets] = self.cells
        return cells

    @cached_property
    def totals(self) -> Totals:
        totals = self.places[self.cells > 0]
        totals.setflags(write=False)
        return totals

    @cached_property
    def chances(self) -> Chances:
        chances = self.cells[self.cells > 0]
        chances.setflags(write=False)
        return chances

    def items(self) -> Iterator[tuple[int, float]]:
        return zip(self.totals.tolist(), self.chances.tolist(), strict=True)

    @cached_property
    def mean(self) -> float:
        return self.origin + float((self.totals - self.origin) @ self.chances)

    @cached_property
    def deviation(self) -> float:
        """The standard deviation."""
        return float(np.sqrt((self.totals - self.mean) ** 2 @ self.chances))

    def percentile(self, fraction: float) -> int:
        """The lowest total such that at least this fraction of rolls are at or under it."""
        if fraction >= 1:
            return int(self.totals[-1])
        # Rounding must not move the median of a d20 from 10 to 11.
        place = self.chances.cumsum()[:-1].searchsorted(fraction * (1 - 1e-12))
        return int(self.totals[place])

    def exactly(self, total: int) -> float:
        return self._chance(self.totals == total)

    def at_least(self, total: int) -> float:
        return self._chance(self.totals >= total)

    def at_most(self, total: int) -> float:
        return self._chance(self.totals <= total)

    def _chance(self, wanted: np.ndarray) -> float:
        return 1.0 if wanted.all() else min(1.0, float(self.chances[wanted].sum()))

    def beats(self, other: Distribution) -> float:
        """The chance that this is higher than an independent roll of the other."""
        lower, equal, higher = self.against(other)
        return higher / (lower + equal + higher)

    def against(self, other: Distribution) -> tuple[float, float, float]:
        """The chances of being lower than, equal to and higher than the other."""
        _, mine, theirs = self.aligned(other)
        return (
            float(np.add.accumulate(mine[:-1]).dot(theirs[1:])),
            float(mine.dot(theirs)),
            float(np.add.accumulate(theirs[:-1]).dot(mine[1:])),
        )

    def aligned(self, other: Distribution) -> tuple[tuple[int, Totals | None], Chances, Chances]:
        """An origin and offsets that hold the totals of both, and the cells of each there."""
        low = min(self.origin, other.origin)
        width = max(self.origin + self.width, other.origin + other.width) - low
        size = len(self.cells) + len(other.cells)
        spend(8 * CALL + ELEMENT * size)
        if width > 16 * size + 256:
            offsets = np.unique_counts(np.concatenate((self.places, other.places))).values - low
            mine, theirs = np.zeros((2, len(offsets)))
            mine[offsets.searchsorted(self.places - low)] = self.cells
            theirs[offsets.searchsorted(other.places - low)] = other.cells
            return (low, offsets), mine, theirs
        mine, theirs = np.zeros(width), np.zeros(width)
        mine[self.origin - low : self.origin - low + self.width] = self.dense()
        theirs[other.origin - low : other.origin - low + other.width] = other.dense()
        return (low, None), mine, theirs

    def shifted(self, by: int) -> Distribution:
        return Distribution(self.origin + by, self.cells, self.offsets)

    def __neg__(self) -> Distribution:
        last = self.width - 1
        offsets = None if self.offsets is None else last - self.offsets[::-1]
        return Distribution(-self.origin - last, self.cells[::-1], offsets)

    def __add__(self, other: Distribution) -> Distribution:
        if self.offsets is None and other.offsets is None:
            return Distribution(self.origin + other.origin, convolve(self.cells, other.cells))
        if self.width * other.width < 500 * len(self.cells) * len(other.cells) and (
            self.width + other.width < MOST_TOTALS
        ):
            return Distribution(self.origin + other.origin, convolve(self.dense(), other.dense()))
        return self.combined(other, np.add)

    def __sub__(self, other: Distribution) -> Distribution:
        return self + -other

    def repeated(self, count: int) -> Distribution:
        """The sum of so many independent rolls."""
        if count <= 1:
            return self if count else Distribution.constant(0)
        if self.offsets is None:
            vanished, cells = power(self.cells, count)
            return Distribution(self.origin * count + vanished, cells)
        if (stride := int(np.gcd.reduce(self.offsets))) > 1:
            packed = Distribution.gathered(self.offsets // stride, self.cells).repeated(count)
            return packed.mapped(lambda totals: totals * stride + self.origin * count)
        half = self.repeated(count // 2)
        return half + half + self if count % 2 else half + half

    def mapped(self, change: Callable[[Totals], Totals]) -> Distribution:
        return Distribution.gathered(change(self.places), self.cells)

    def combined(
        self, other: Distribution, combine: Callable[[Totals, Totals], Totals]
    ) -> Distribution:
        """A function of this total and an independent one, applied to every possible pair."""
        pairs = len(self.totals) * len(other.totals)
        require(0, pairs / 2)
        spend(8 * CALL + PAIR * pairs)
        return Distribution.gathered(
            combine(self.totals[:, None], other.totals).ravel(),
            (self.chances[:, None] * other.chances).ravel(),
        )
