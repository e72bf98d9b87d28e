"""Keeping and dropping among dice whose number varies, because they explode into more.

The faces fall in bands, from the highest down, that by turns do and do not explode. Given how
many dice show each of those two kinds, they are shared out among the bands. Each band is then a
pool of like dice, with its own part of the dice to skip and to keep.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from genre_desktop.dice.convolution import CALL, convolution_work, require
from genre_desktop.dice.distribution import Distribution
from genre_desktop.dice.exact import ranking
from genre_desktop.dice.exact.dealing import dealing_work
from genre_desktop.dice.exact.faces import clamped, one_of
from genre_desktop.dice.exact.sums import binomial, explosions
from genre_desktop.dice.notation.dice import window
from genre_desktop.dice.notation.runs import Run
from genre_desktop.dice.notation.tree import Pool
from genre_desktop.dice.work import TooHeavy, spend

_MOST_WAYS = 20_000


class _Left(NamedTuple):
    """Dice for this band and later ones of its kind, dice for the others, and the window."""

    dice: int
    others: int
    skipped: int
    kept: int


class _Way(NamedTuple):
    """A band's share, as (dice, skipped, kept), and what that leaves."""

    chance: float
    share: tuple[int, int, int]
    rest: _Left


_NOTHING = _Left(0, 0, 0, 0)


def kept_of_exploded(pool: Pool, count: int, slack: float) -> Distribution:
    exploding = pool.faces.exploding
    runs = sorted(pool.faces.ending + exploding, key=lambda run: run.low)
    bands = [list(band) for _, band in groupby(runs, exploding.__contains__)][::-1]
    top = runs[-1]
    only_highest_explodes = exploding == (top,) and top.low == top.high
    starts: defaultdict[_Left, float] = defaultdict(float)
    for chance, ends, extras in _kinds_of_faces(pool, count, slack):
        skipped, kept = window(pool.selections, ends + extras)
        if only_highest_explodes and extras >= skipped + kept:
            ends, extras, skipped = 0, kept, 0  # every kept die shows it, however many more do
        kinds = (extras, ends) if top in exploding else (ends, extras)
        starts[_Left(*kinds, skipped, kept)] += chance

    plans = _plan(bands, set(starts))
    totals = {_NOTHING: Distribution.constant(0)}
    for band, plan in reversed(list(zip(bands, plans, strict=True))):
        die = clamped(one_of(band), pool.clamp)
        parts = {share: ranking.of_like(die, *share, pool.tally) for share in _shares(plan)}
        totals = {
            left: Distribution.mixed([(p, parts[share] + totals[rest]) for p, share, rest in ways])
            for left, ways in plan.items()
        }
    return Distribution.mixed([(chance, totals[left]) for left, chance in starts.items()])


def _kinds_of_faces(pool: Pool, count: int, slack: float) -> Iterator[tuple[float, int, int]]:
    """Each chance of so many dice that show an ending face, and so many an exploding one."""
    chance = pool.faces.explosion_chance
    if pool.extra.exploding:
        extras = explosions(count, chance, slack)
        _limit_ways(len(extras.cells))
        yield from ((p, count, extra) for extra, p in extras.items())
        return
    _limit_ways(count * count / 2)
    for extra, p in binomial(count, chance).items():
        yield from ((p * q, count - n, extra + n) for n, q in binomial(extra, chance).items())


def _limit_ways(ways: float) -> None:
    if ways > _MOST_WAYS:
        raise TooHeavy


def _plan(bands: list[list[Run]], lefts: set[_Left]) -> list[dict[_Left, list[_Way]]]:
    """For each band, the ways to go on from whatever is left. Refuses before any arithmetic."""
    chances = [sum(run.chance for run in band) for band in bands]
    plans, ways, work = [], 0, 0.0
    for place, band in enumerate(bands):
        plan = {}
        for left in lefts:
            plan[left] = _ways(left, chances[place], sum(chances[place + 2 :: 2]))
            spend(CALL * len(plan[left]))
            _limit_ways(ways := ways + len(plan[left]))
        faces, lower_faces = band[-1].high - band[0].low + 1, band[0].low - bands[-1][0].low
        work += sum(dealing_work(faces, *share) for share in _shares(plan))
        work += sum(
            convolution_work(share[2] * faces, rest.kept * lower_faces)
            for each in plan.values()
            for _, share, rest in each
        )
        require(work)
        plans.append(plan)
        lefts = {way.rest for each in plan.values() for way in each}
    return plans


def _ways(left: _Left, here: float, later: float) -> list[_Way]:
    """`here` and `later` weigh this band against the later ones of its kind."""
    if left.kept == 0:
        return [_Way(1, (0, 0, 0), _NOTHING)]
    shares = binomial(left.dice, here / (here + later)).items() if later else [(left.dice, 1.0)]
    ways = []
    for dice, chance in shares:
        skipped = min(left.skipped, dice)
        kept = min(left.kept, dice - skipped)
        rest = _Left(left.others, left.dice - dice, left.skipped - skipped, left.kept - kept)
        ways.append(_Way(chance, (dice, skipped, kept), rest if rest.kept else _NOTHING))
    return ways


def _shares(plan: dict[_Left, list[_Way]]) -> set[tuple[int, int, int]]:
    return {way.share for ways in plan.values() for way in ways}
