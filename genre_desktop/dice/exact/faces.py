"""Dice that are known to show one of certain faces."""

from collections.abc import Sequence

import numpy as np

from genre_desktop.dice.convolution import require
from genre_desktop.dice.distribution import Distribution
from genre_desktop.dice.exact import fair, ranking
from genre_desktop.dice.exact.sums import uniform
from genre_desktop.dice.notation.dice import Clamp
from genre_desktop.dice.notation.runs import Faces, Run, split
from genre_desktop.dice.notation.tree import Pool


def one_of(faces: Faces, runs: Sequence[Run]) -> Distribution:
    low, high = runs[0].low, runs[-1].high
    if len(runs) == 1:
        return uniform(low, high) if high > low else Distribution.constant(low)
    require(0, high - low + 1)
    cells, whole = np.zeros(high - low + 1), faces.total_weight(runs)
    for run in runs:
        cells[run.low - low : run.high - low + 1] = faces.weight(run) / whole
    return Distribution(low, cells)


def worth_of(pool: Pool, faces: Faces, runs: Sequence[Run]) -> Distribution:
    """What the die adds to its pool, once it is clamped and counted."""
    tally, clamp = pool.tally, pool.clamp
    if tally is None:
        return clamped(one_of(faces, runs), clamp) if clamp else one_of(faces, runs)
    by_score = [0.0, 0.0, 0.0]
    for run in runs:
        weight = faces.weight(run)
        for low, high in split(run.low, run.high, tally.successes + tally.failures):
            by_score[tally.score(clamp.of(low) if clamp else low) + 1] += weight * (high - low + 1)
    failure, nothing, success = by_score
    low = -1 if failure else 0 if nothing else 1
    high = 1 if success else 0 if nothing else -1
    whole = failure + nothing + success
    chances = failure / whole, nothing / whole, success / whole
    return Distribution(low, np.array(chances[low + 1 : high + 2]))


def kept_of(pool: Pool, runs: Sequence[Run], count: int, skipped: int, kept: int) -> Distribution:
    """Keeping and dropping among so many dice, all of which show these faces."""
    if len(runs) == 1 and not (pool.clamp or pool.tally):
        return fair.kept_of(runs[0].low, runs[0].high, count, skipped, kept)
    die = clamped(one_of(pool.faces, runs), pool.clamp)
    return ranking.of_like(die, count, skipped, kept, pool.tally)


def clamped(die: Distribution, clamp: Clamp | None) -> Distribution:
    if clamp and clamp.least is not None:
        die = die.raised_to(clamp.least)
    if clamp and clamp.most is not None:
        die = die.lowered_to(clamp.most)
    return die
