"""Plain dice, how many of them there are, and sums of a random number of rolls."""

from math import log

import numpy as np

from genre_desktop.dice.convolution import CALL, ELEMENT, convolution_work, require
from genre_desktop.dice.distribution import Distribution
from genre_desktop.dice.work import spend


def uniform(low: int, high: int) -> Distribution:
    faces = high - low + 1
    if faces > 1000:
        require(0, faces)
        spend(ELEMENT * faces)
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
    longest_chain = log(slack) / log(chance) if chance else 0
    require(0, longest_chain)
    spend(CALL * (1 + longest_chain / 8))
    terms, extra, negligible = [term], 0, slack * count
    # The ratio between terms only falls, so a geometric series bounds what is left.
    while (ratio := chance * (count + extra) / (extra + 1)) * (term + negligible) >= negligible:
        term *= ratio
        terms.append(term)
        extra += 1
    return Distribution(0, np.array(terms))


def random_sum(counts: Distribution, each: Distribution) -> Distribution:
    """The sum of a random number of independent rolls."""
    if len(counts.cells) == 1:
        return each.repeated(counts.origin)
    if len(each.cells) == 1:
        return counts.scaled(each.origin)
    most = counts.origin + counts.width - 1
    width = len(each.cells) * most / 2
    require(len(counts.cells) * (convolution_work(width, len(each.cells)) + ELEMENT * width))
    ways: list[tuple[float, Distribution]] = []
    total, rolled = Distribution.constant(0), 0
    for count, chance in zip(counts.places.tolist(), counts.cells.tolist(), strict=True):
        if chance:
            total = total + each.repeated(count - rolled) if rolled else each.repeated(count)
            rolled = count
            ways.append((chance, total))
        if len(ways) > 64:  # or they would all be held in memory
            ways = [(1, Distribution.mixed(ways))]
    return Distribution.mixed(ways)
