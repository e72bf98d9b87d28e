"""Plain dice, how many of them there are, and sums of a random number of rolls."""

from itertools import pairwise

import numpy as np

from genre_desktop.dice.convolution import CALL, ELEMENT, MOST_TOTALS, require
from genre_desktop.dice.distribution import Distribution
from genre_desktop.dice.work import TooHeavy, spend


def uniform(low: int, high: int) -> Distribution:
    faces = high - low + 1
    if faces > MOST_TOTALS:
        raise TooHeavy
    cells = np.empty(faces)
    cells.fill(1 / faces)
    return Distribution(low, cells)


def binomial(count: int, chance: float) -> Distribution:
    return Distribution(0, np.array((1 - chance, chance))).repeated(count)


def explosions(count: int, chance: float, slack: float) -> Distribution:
    """How often so many dice explode in all, each going on with this chance: negative binomial."""
    term = (1 - chance) ** count
    if term < 1e-250:
        return explosions(1, chance, slack).repeated(count)
    terms, ratio, negligible = [term], chance * count, slack * count
    # The ratio between terms only falls, so a geometric series bounds what is left.
    while term * ratio >= negligible * (1 - ratio):
        term *= ratio
        terms.append(term)
        ratio = chance * (count + len(terms) - 1) / len(terms)
        if len(terms) % 4096 == 0:
            require(0, 10 * len(terms))
            spend(4096 * CALL / 10)
    return Distribution(0, np.array(terms))


def random_sum(counts: Distribution, each: Distribution) -> Distribution:
    """The sum of a random number of independent rolls, by Horner's rule."""
    if len(counts.cells) == 1:
        return each.repeated(counts.origin)
    if len(each.cells) == 1:
        return counts.mapped(lambda count: count * each.origin)
    steps = list(counts.items())[::-1]
    require(len(steps) * (ELEMENT + len(each.cells)) * len(each.cells) * steps[0][0])
    total = Distribution(0, np.array([steps[0][1]]))
    for (more, _), (fewer, chance) in pairwise(steps):
        total += each.repeated(more - fewer)
        total = Distribution.mixed(((1, total), (chance, Distribution.constant(0))))
    return total + each.repeated(steps[-1][0])
