"""The odds of a pool of like dice with its modifiers."""

from functools import partial

from genre_desktop.dice.distribution import Distribution
from genre_desktop.dice.exact import fair, ranking
from genre_desktop.dice.exact.bands import kept_of_exploded
from genre_desktop.dice.exact.faces import clamped, one_of, worth_of
from genre_desktop.dice.exact.sums import explosions, random_sum
from genre_desktop.dice.notation.dice import Explosion, window
from genre_desktop.dice.notation.runs import Faces
from genre_desktop.dice.notation.tree import Pool


def total(pool: Pool, count: int, slack: float) -> Distribution:
    if count == 0:
        return Distribution.constant(0)
    explosion, faces = pool.explosion, pool.faces.ending
    if explosion is None or not pool.faces.exploding:
        if not pool.selections:
            return worth_of(pool, faces).repeated(count)
        if len(faces) == 1 and not (pool.clamp or pool.tally):
            return fair.kept_of(faces[0].low, faces[0].high, count, *window(pool.selections, count))
        die = one_of(faces)
    elif explosion.separate and pool.selections:
        return kept_of_exploded(pool, count, slack)
    elif explosion.separate or not (pool.clamp or pool.selections or pool.tally):
        return _exploded(pool, explosion, count, slack)
    else:
        die = _exploded(pool, explosion, 1, slack)
    die = clamped(die, pool.clamp)
    return ranking.of_like(die, count, *window(pool.selections, count), pool.tally)


def _exploded(pool: Pool, explosion: Explosion, count: int, slack: float) -> Distribution:
    """The sum of some dice and all their extra rolls.

    Each die ends on one face that does not explode, after some that do. So the sum is that of
    `count` ending faces and of a random number of exploding ones, each of which bears the
    penalty of the roll that follows it.
    """
    worth = partial(worth_of, pool) if explosion.separate else one_of

    def endless(faces: Faces, dice: int) -> Distribution:
        ends = worth(faces.ending).repeated(dice)
        if not faces.exploding:
            return ends
        each = worth(faces.exploding).shifted(-explosion.penalty)
        return ends + random_sum(explosions(dice, faces.explosion_chance, slack), each)

    first = pool.faces
    if first == pool.extra:
        return endless(first, count)
    exploded = worth(first.exploding).shifted(-explosion.penalty) + endless(pool.extra, 1)
    ways = [(first.explosion_chance, exploded)]
    if first.ending:
        ways.append((1 - first.explosion_chance, worth(first.ending)))
    return Distribution.mixed(ways).repeated(count)
