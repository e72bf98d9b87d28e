"""The odds of a pool of like dice with its modifiers."""

from functools import cache
from itertools import groupby

import numpy as np

from genre_desktop.dice.convolution import CALL, ELEMENT, require
from genre_desktop.dice.distribution import Distribution
from genre_desktop.dice.exact import ranking
from genre_desktop.dice.exact.sums import binomial, explosions, random_sum, uniform
from genre_desktop.dice.notation.runs import Run, explosion_chance, runs
from genre_desktop.dice.notation.tree import Burst, Explosion, Pool, window
from genre_desktop.dice.work import spend


def total(pool: Pool, count: int, slack: float) -> Distribution:
    explosion = pool.explosion
    if count == 0:
        return Distribution.constant(0)
    if explosion is None:
        plain = pool.reroll is None and not pool.sides.tens
        sides = pool.sides
        die = uniform(sides.low, sides.high) if plain else _one_of(runs(sides, pool.reroll))
    elif explosion.separate and pool.selections:
        return _kept_of_exploded(pool, explosion, count, slack)
    elif explosion.separate or not (pool.clamp or pool.selections or pool.tally):
        return _exploded(pool, explosion, count, slack)
    else:
        die = _exploded(pool, explosion, 1, slack)
    if pool.clamp:
        die = _clamped(pool, die)
    if pool.selections:
        return ranking.of_like(die, count, *window(pool.selections, count), pool.tally)
    return (ranking.scored(die, pool.tally) if pool.tally else die).repeated(count)


def _one_of(faces: list[Run]) -> Distribution:
    """A die that is known to show one of these faces."""
    low, chance = faces[0].low, sum(run.chance for run in faces)
    width = faces[-1].high - low + 1
    require(0, width)
    cells = np.zeros(width)
    for run in faces:
        cells[run.low - low : run.high - low + 1] = run.each / chance
    return Distribution(low, cells)


def _clamped(pool: Pool, die: Distribution) -> Distribution:
    if clamp := pool.clamp:
        return die.mapped(lambda values: np.clip(values, clamp.least, clamp.most))
    return die


def _exploded(pool: Pool, explosion: Explosion, count: int, slack: float) -> Distribution:
    """The sum of some dice and all their extra rolls.

    Each die ends on one face that does not explode, after some that do. So the sum is that of
    `count` ending faces and of a random number of exploding ones.
    """

    def worth(faces: list[Run], explodes: bool, less: int) -> Distribution:
        die = _one_of([run for run in faces if run.explodes == explodes]).shifted(-less)
        return ranking.scored(_clamped(pool, die), pool.tally) if explosion.separate else die

    def endless(faces: list[Run], dice: int) -> Distribution:
        ends = worth(faces, False, 0).repeated(dice)
        if not (chance := explosion_chance(faces)):
            return ends
        # Each exploding face bears the penalty of the roll that follows it.
        return ends + random_sum(
            explosions(dice, chance, slack), worth(faces, True, explosion.penalty)
        )

    first = runs(pool.sides, pool.reroll, explosion.on)
    sides, again_on = explosion.extra(pool.sides)
    chance = explosion_chance(first)
    if not chance or (sides, again_on) == (pool.sides, explosion.on):
        return endless(first, count)
    extra = endless(runs(sides, pool.reroll, again_on), 1)
    ways = [(chance, worth(first, True, explosion.penalty) + extra)]
    if not all(run.explodes for run in first):
        ways.append((1 - chance, worth(first, False, 0)))
    return Distribution.mixed(ways).repeated(count)


def _kept_of_exploded(pool: Pool, explosion: Explosion, count: int, slack: float) -> Distribution:
    """Keep or drop among dice whose number varies.

    The faces fall in bands, from the highest down, that do or do not explode. Given how many
    dice show each of the two kinds, deal them out to the bands; each band is then a pool of
    like dice, with its own part of the window.
    """
    faces = runs(pool.sides, pool.reroll, explosion.on)
    bands = [list(band) for _, band in groupby(faces, lambda run: run.explodes)][::-1]
    weights = [sum(run.chance for run in band) for band in bands]

    @cache
    def within(band: int, dice: int, skipped: int, kept: int) -> Distribution:
        return ranking.of_like(
            _clamped(pool, _one_of(bands[band])), dice, skipped, kept, pool.tally
        )

    @cache
    def from_band(band: int, dice: int, others: int, skipped: int, kept: int) -> Distribution:
        """`dice` are left for this band and later ones of its kind, `others` for the rest."""
        if kept == 0:
            return Distribution.constant(0)
        spend(5 * CALL)
        later = sum(weights[band + 2 :: 2])
        share = weights[band] / (weights[band] + later)
        ways = []
        for here, chance in binomial(dice, share).items() if later else [(dice, 1.0)]:
            skips = min(skipped, here)
            keeps = min(kept, here - skips)
            rest = from_band(band + 1, others, dice - here, skipped - skips, kept - keeps)
            ways.append((chance, within(band, here, skips, keeps) + rest))
        return Distribution.mixed(ways) if later else ways[0][1]

    ways = []
    for chance, ending, exploding in _kinds_of_faces(faces, explosion, count, slack):
        top, others = (exploding, ending) if bands[0][0].explodes else (ending, exploding)
        ways.append((chance, from_band(0, top, others, *window(pool.selections, top + others))))
    return Distribution.mixed(ways)


def _kinds_of_faces(
    faces: list[Run], explosion: Explosion, count: int, slack: float
) -> list[tuple[float, int, int]]:
    """Each chance of so many dice that show an ending face, and so many an exploding one."""
    chance = 1.0 if all(run.explodes for run in faces) else explosion_chance(faces)
    if explosion.kind is Burst.EXPLODE:
        return [(p, count, extra) for extra, p in explosions(count, chance, slack).items()]
    require(count**2 * ELEMENT * CALL / 100)
    return [
        (p * q, count - again, extra + again)
        for extra, p in binomial(count, chance).items()
        for again, q in binomial(extra, chance).items()
    ]
