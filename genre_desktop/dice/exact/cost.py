"""Refuses what is plainly too heavy before any of it is worked out.

The estimate errs low. What it lets through still meets the limits of each step.
"""

from math import sqrt
from typing import NamedTuple

from genre_desktop.dice.convolution import convolution_work, power_width, power_work, require
from genre_desktop.dice.exact.dealing import dealing_work
from genre_desktop.dice.notation import tree
from genre_desktop.dice.notation.bounds import bounds
from genre_desktop.dice.notation.dice import window


class _Cost(NamedTuple):
    totals: float
    work: float


def refuse_if_heavy(root: tree.Node) -> None:
    _cost(root)


def pool_work(pool: tree.Pool, count: int) -> float:
    return dealing_work(_faces(pool), count, *window(pool.selections, count))


def _faces(pool: tree.Pool) -> int:
    """About how many results one die has, before any explosion."""
    if pool.tally and not pool.selections:
        return 2
    runs = pool.faces.ending + pool.faces.exploding
    low, high = min(run.low for run in runs), max(run.high for run in runs)
    return 1 + (pool.clamp.of(high) - pool.clamp.of(low) if pool.clamp else high - low)


def _cost(node: tree.Node) -> _Cost:
    parts = list(map(_cost, tree.children(node)))
    totals, work = 1.0, sum(part.work for part in parts)
    match node:
        case tree.Pool(count):
            dice = int(bounds(count).low)
            work += pool_work(node, dice)
            kept = window(node.selections, dice)[1]
            totals = power_width(2 if node.tally else _faces(node), kept)
            if node.explosion and dice:
                low, high = bounds(node, likely=True)
                require(0, (high - low) / bounds(node.count, likely=True).high)
        case tree.Repeat(count):
            times = bounds(count).low
            # A sum is far narrower than a fair die with as many totals.
            shape = parts[1].totals, times, sqrt(parts[1].totals / 12)
            work, totals = work + power_work(*shape), power_width(*shape)
        case tree.Sum() | tree.Group(_, (), None):
            for part in parts:
                work += convolution_work(totals, part.totals) / 2
                totals += part.totals - 1
        case tree.Negative() | tree.Absolute():
            totals = parts[0].totals / (2 if isinstance(node, tree.Absolute) else 1)
        case tree.Product(_, (tree.Step(_, tree.Pool()), *_)):
            require(0, parts[0].totals * parts[1].totals / 4)
    require(work, totals)
    return _Cost(totals, work)
