"""One die that is known to show one of certain faces."""

from collections.abc import Sequence

import numpy as np

from genre_desktop.dice.convolution import require
from genre_desktop.dice.distribution import Distribution
from genre_desktop.dice.exact.sums import uniform
from genre_desktop.dice.notation.dice import Clamp
from genre_desktop.dice.notation.runs import Run
from genre_desktop.dice.notation.tree import Pool


def one_of(runs: Sequence[Run]) -> Distribution:
    low, high = runs[0].low, runs[-1].high
    if len(runs) == 1:
        return uniform(low, high) if high > low else Distribution.constant(low)
    require(0, high - low + 1)
    cells, whole = np.zeros(high - low + 1), sum(run.chance for run in runs)
    for run in runs:
        cells[run.low - low : run.high - low + 1] = run.chance / whole / (run.high - run.low + 1)
    return Distribution(low, cells)


def worth_of(pool: Pool, runs: Sequence[Run]) -> Distribution:
    """What the die adds to its pool, once it is clamped and counted."""
    if pool.tally is None:
        return clamped(one_of(runs), pool.clamp) if pool.clamp else one_of(runs)
    by_score = [0.0, 0.0, 0.0]
    for run in runs:
        by_score[run.score + 1] += run.chance
    failure, nothing, success = by_score
    low = -1 if failure else 0 if nothing else 1
    high = 1 if success else 0 if nothing else -1
    whole = failure + nothing + success
    return Distribution(low, np.array([chance / whole for chance in by_score[low + 1 : high + 2]]))


def clamped(die: Distribution, clamp: Clamp | None) -> Distribution:
    if clamp and clamp.least is not None:
        die = die.raised_to(clamp.least)
    if clamp and clamp.most is not None:
        die = die.lowered_to(clamp.most)
    return die
