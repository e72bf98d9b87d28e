"""Plain dice, how many of them there are, and sums of a random number of rolls."""

from math import log

import numpy as np

from genre_desktop.dice.convolution import CALL, ELEMENT, convolution_work, power_width, require
from genre_desktop.dice.distribution import Distribution
from genre_desktop.dice.work import spend

# Up to so many counts, going through them one by one is quicker than halving.
_FEW_COUNTS = 48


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
    if len(counts.cells) > _FEW_COUNTS and each.offsets is None:
        half = counts.width / 2
        spread = half * (len(each.cells) + abs(each.origin)) / 2
        require(2 * convolution_work(power_width(len(each.cells), half), spread))
    is_compact = each.offsets is None and abs(each.origin) < 4 * len(each.cells) + 16 < 1000
    if is_compact and counts.origin + counts.width <= _FEW_COUNTS:
        return _by_horner([0.0] * counts.origin + counts.dense().tolist(), each)
    return _by_halves(counts, each)


def _by_halves(counts: Distribution, each: Distribution) -> Distribution:
    """The rolls that all counts of a half have in common are summed once for them all."""
    totals, chances = counts.possible()
    ways, middle = [], len(totals) // 2
    for half in slice(middle, None), slice(middle):  # the heavier first, in case it is refused
        if chance := float(chances[half].sum()):
            common = int(totals[half][0])
            more = Distribution.gathered(totals[half] - common, chances[half] / chance)
            ways.append((chance, each.repeated(common) + random_sum(more, each)))
    return Distribution.mixed(ways)


def _by_horner(chances: list[float], each: Distribution) -> Distribution:
    """From the chances of 0, 1, 2… rolls: none, or one and then a count that is one less."""
    low = min(each.origin, 0)
    backwards = np.zeros(max(each.origin + len(each.cells), 1) - low)
    backwards[::-1][each.origin - low :][: len(each.cells)] = each.cells
    spend(len(chances) * convolution_work(len(chances) * len(backwards) / 2, len(backwards)))
    cells, origin = np.array(chances[-1:]), 0
    for chance in chances[-2::-1]:
        cells, origin = np.correlate(cells, backwards, "full"), origin + low
        cells[-origin] += chance
    return Distribution(origin, cells).trimmed()
