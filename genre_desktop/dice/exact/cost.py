"""Refuses what is plainly too heavy before any of it is worked out.

The estimate errs low. What it lets through still meets the limits of each step.
"""

from decimal import Decimal
from math import sqrt
from typing import NamedTuple

from genre_desktop.dice.convolution import (
    ELEMENT,
    convolution_work,
    power_width,
    power_work,
    require,
)
from genre_desktop.dice.distribution import PAIR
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
    if pool.tally:
        return 2
    runs = pool.faces.ending + pool.faces.exploding
    low, high = min(run.low for run in runs), max(run.high for run in runs)
    return 1 + (pool.clamp.of(high) - pool.clamp.of(low) if pool.clamp else high - low)


def _cost(node: tree.Node) -> _Cost:
    parts = list(map(_cost, tree.children(node)))
    totals, work = 1.0, sum(part.work + ELEMENT * part.totals for part in parts)
    match node:
        case tree.Pool(count):
            dice = int(bounds(count).low)
            work += pool_work(node, dice)
            skipped, kept = window(node.selections, dice)
            totals = power_width(2 if node.tally else _faces(node), kept)
            if node.explosion and dice:
                low, high = bounds(node, likely=True)
                require(0, (high - low) / bounds(node.count, likely=True).high)
                if not (node.explosion.separate or skipped) and 1 < kept < dice:
                    work += dealing_work(int(high - low) // kept // 2, dice, 0, kept) / kept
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
        case tree.Group() | tree.Extreme():
            require(0, sum(part.totals for part in parts) / 10)
        case tree.Product(_, steps):
            totals, factors = parts[0].totals, iter(parts[1:])
            for step in steps:
                others = 1 if isinstance(step.by, Decimal) else next(factors).totals
                require(0, totals * others / 2)
                work += PAIR * totals * others if others > 1 else 0
                # Many pairs have the same product.
                totals = 1 if step.rounds else max(totals, totals * others / 6)
    require(work, totals)
    return _Cost(totals, work)
