"""The odds of a pool of like dice with its modifiers."""

from functools import partial
from math import inf

import numpy as np

from genre_desktop.dice.distribution import Distribution
from genre_desktop.dice.exact import ranking
from genre_desktop.dice.exact.bands import kept_of_exploded
from genre_desktop.dice.exact.faces import clamped, kept_of, one_of, worth_of
from genre_desktop.dice.exact.sums import explosions, random_sum
from genre_desktop.dice.notation.dice import Explosion, window
from genre_desktop.dice.notation.runs import Faces
from genre_desktop.dice.notation.tree import Pool


def total(pool: Pool, count: int, slack: float) -> Distribution:
    if count == 0:
        return Distribution.constant(0)
    explosion, faces = pool.explosion, pool.faces
    if explosion is None or not faces.exploding:
        if pool.selections:
            return kept_of(pool, faces.ending, count, *window(pool.selections, count))
        return worth_of(pool, faces, faces.ending).repeated(count)
    if explosion.separate and pool.selections:
        return kept_of_exploded(pool, count, slack)
    if explosion.separate or not (pool.clamp or pool.selections or pool.tally):
        return _exploded(pool, explosion, count, slack)
    die = clamped(_exploded(pool, explosion, 1, slack), pool.clamp)
    skipped, kept = window(pool.selections, count)
    if skipped:
        die = _lumped(die, count, skipped, slack)
    return ranking.of_like(die, count, skipped, kept, pool.tally, _reach(pool, count, kept, slack))


def _lumped(die: Distribution, count: int, skipped: int, slack: float) -> Distribution:
    """Results so high that they will be skipped, short of a negligible chance, count as one."""
    # Some `skipped + 1` of the dice must all be that high for one of them to be kept.
    rare = slack ** (1 / (skipped + 1)) / count
    beyond = np.add.accumulate(die.cells[:0:-1]).searchsorted(rare)
    return die.lowered_to(int(die.places[-1 - beyond]))


def _reach(pool: Pool, count: int, kept: int, slack: float) -> float:
    """How far the kept dice can lie above their least sum: few of them explode far at once."""
    faces = pool.faces
    is_plain = not (pool.clamp or pool.tally) and faces == pool.extra and pool.sides.low > 0
    if not (is_plain and 1 < kept < count):
        return inf
    extras = len(explosions(count, faces.explosion_chance, slack / count).cells)
    return kept * (faces.ending[-1].high - faces.ending[0].low) + extras * faces.exploding[-1].high


def _exploded(pool: Pool, explosion: Explosion, count: int, slack: float) -> Distribution:
    """The sum of some dice and all their extra rolls.

    Each die ends on one face that does not explode, after some that do. So the sum is that of
    `count` ending faces and of a random number of exploding ones, each of which bears the
    penalty of the roll that follows it.
    """
    worth = partial(worth_of, pool) if explosion.separate else one_of

    def endless(faces: Faces, dice: int) -> Distribution:
        ends = worth(faces, faces.ending).repeated(dice)
        if not faces.exploding:
            return ends
        each = worth(faces, faces.exploding).shifted(-explosion.penalty)
        return ends + random_sum(explosions(dice, faces.explosion_chance, slack), each)

    first = pool.faces
    if first == pool.extra:
        return endless(first, count)
    exploded = worth(first, first.exploding).shifted(-explosion.penalty) + endless(pool.extra, 1)
    chance = first.explosion_chance
    ways = [(chance, exploded)]
    if first.ending:
        ways.append((1 - chance, worth(first, first.ending)))
    return Distribution.mixed(ways).repeated(count)
