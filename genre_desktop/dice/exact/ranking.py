"""Keeping and dropping. Rolls are ranked highest first: some are skipped, the next ones kept."""

from functools import reduce
from math import lgamma
from operator import add

import numpy as np

from genre_desktop.dice.convolution import CALL, ELEMENT, Chances, Totals, require
from genre_desktop.dice.distribution import Distribution
from genre_desktop.dice.notation.tree import Tally
from genre_desktop.dice.work import spend


def scored(roll: Distribution, tally: Tally | None) -> Distribution:
    return roll.mapped(tally.score) if tally else roll


def higher(a: Distribution, b: Distribution) -> Distribution:
    (origin, offsets), first, second = a.aligned(b)
    cells = first * np.add.accumulate(second)
    cells[1:] += second[1:] * np.add.accumulate(first[:-1])
    return Distribution(origin, cells, offsets)


def lower(a: Distribution, b: Distribution) -> Distribution:
    return -higher(-a, -b)


def of_like(
    die: Distribution, count: int, skipped: int, kept: int, tally: Tally | None
) -> Distribution:
    if kept in (0, count) or len(die.cells) == 1:
        return scored(die, tally).repeated(kept)
    values, chances = die.totals[::-1], die.chances[::-1]
    if skipped > count - skipped - kept:  # the nearer end takes less work
        values, chances, skipped = values[::-1], chances[::-1], count - skipped - kept
    return _dealt(tally.score(values) if tally else values, chances, count, skipped, kept)


def _dealt(scores: Totals, chances: Chances, count: int, skipped: int, kept: int) -> Distribution:
    """Deal the dice out to the faces in order; the state is how many are kept, and their sum."""
    low = int(scores.min())
    scores = scores - low
    width = kept * int(scores.max()) + 1
    require(len(scores) * ((kept + 1) ** 2 * width + (skipped + kept) * count * ELEMENT), width)
    table = np.zeros((kept + 1, 3 * width))
    table[0, width] = 1
    left = np.add.accumulate(chances[::-1])[::-1]
    log_factorial = np.array([lgamma(n + 1) for n in range(count + 1)])
    before, after = np.arange(skipped + kept)[:, None], np.arange(count + 1)
    ways = log_factorial[count - before] - log_factorial[count - after]
    ways = np.where(after >= before, ways - log_factorial[abs(after - before)], -np.inf)
    early = np.zeros(skipped + 1)
    early[0] = 1
    for face, score in enumerate(scores.tolist()):
        spend((kept + 1) ** 2 * width + 10 * CALL)
        miss = left[face + 1] / left[face] if face + 1 < len(left) else 1e-300
        hit = chances[face] / left[face]
        moves = np.exp(ways + (after - before) * np.log(hit) + (count - after) * np.log(miss))
        inflow = early @ moves[: skipped + 1]
        early = inflow[: skipped + 1]
        moves = np.vstack((inflow, moves[skipped + 1 :]))
        step = np.eye(kept + 1)
        step[1:-1, :-1] = moves[:, skipped + 1 : skipped + kept].T
        step[-1, :-1] = moves[:, skipped + kept :].sum(1)
        view = np.ndarray(
            (kept + 1, width),
            float,
            table,
            8 * (width - kept * score),
            (8 * (3 * width + score), 8),
        )
        view[:] = step @ view
    return Distribution(kept * low, table[kept, width : 2 * width].copy())


def of_unlike(
    members: list[Distribution], skipped: int, kept: int, tally: Tally | None
) -> Distribution:
    if kept in (0, len(members)):
        return reduce(add, (scored(m, tally) for m in members[:kept]), Distribution.constant(0))
    if kept == 1 and skipped in (0, len(members) - 1):
        return scored(reduce(lower if skipped else higher, members), tally)
    faces = sorted(
        ((value, m, chance) for m, each in enumerate(members) for value, chance in each.items()),
        reverse=True,
    )
    scores = [tally.score(value) if tally else value for value, _, _ in faces]
    low = min(scores)
    width = kept * (max(scores) - low) + 1
    size = width * 2 ** len(members)
    require(len(faces) * (8 * CALL + ELEMENT * size / 4), size / 4)
    # A row for each set of members that have been placed, highest first; a column for each sum.
    table = np.zeros((2 ** len(members), width))
    table[0, 0] = 1
    sets = np.arange(len(table))
    in_window = (np.bitwise_count(sets) >= skipped) & (np.bitwise_count(sets) < skipped + kept)
    for (_, member, chance), score in zip(faces, scores, strict=True):
        spend(8 * CALL + ELEMENT * size / 4)
        waiting = sets & (1 << member) == 0
        for rows, shift in (
            (sets[waiting & in_window], score - low),
            (sets[waiting & ~in_window], 0),
        ):
            table[rows | (1 << member), shift:] += chance * table[rows, : width - shift]
    return Distribution(kept * low, table[-1].copy())
