"""A die's faces as runs that behave alike, so that a d1000000 costs no more than a d6."""

from itertools import pairwise
from typing import NamedTuple

from genre_desktop.dice.notation.tree import Conditions, Reroll, Sides, meets


class Run(NamedTuple):
    """Consecutive faces, and the chance of each once any rerolls are done."""

    low: int
    high: int
    each: float
    explodes: bool

    @property
    def chance(self) -> float:
        return self.each * (self.high - self.low + 1)


def split(low: int, high: int, conditions: Conditions) -> list[tuple[int, int]]:
    """Cut low..high into spans within which no condition changes its answer."""
    cuts = {low, high + 1}
    for condition in conditions:
        if condition.relation not in (">", "<=") and low < condition.number <= high:
            cuts.add(condition.number)
        if condition.relation not in ("<", ">=") and low <= condition.number < high:
            cuts.add(condition.number + 1)
    return [(start, stop - 1) for start, stop in pairwise(sorted(cuts))]


def printed(sides: Sides, conditions: Conditions) -> list[tuple[int, int]]:
    if not sides.tens:
        return split(sides.low, sides.high, conditions)
    return [span for tens in range(10, 70, 10) for span in split(tens + 1, tens + 6, conditions)]


def share(sides: Sides, conditions: Conditions) -> float:
    """The part of the printed faces that meets any of the conditions."""
    spans = printed(sides, conditions)
    met = sum(high - low + 1 for low, high in spans if meets(low, conditions))
    return met / sum(high - low + 1 for low, high in spans)


def runs(sides: Sides, reroll: Reroll | None, explode_on: Conditions = ()) -> list[Run]:
    """The faces that can stand, ascending: none if the die is rerolled for ever."""
    reroll_on = reroll.on if reroll else ()
    spans = []
    faces = rerolled = 0
    for low, high in printed(sides, reroll_on + explode_on):
        again = meets(low, reroll_on)
        spans.append((low, high, again))
        faces += high - low + 1
        rerolled += again * (high - low + 1)
    if reroll and reroll.once:
        return [
            Run(low, high, (rerolled + faces * (not again)) / faces**2, meets(low, explode_on))
            for low, high, again in spans
        ]
    return [
        Run(low, high, 1 / (faces - rerolled), meets(low, explode_on))
        for low, high, again in spans
        if not again
    ]


def explosion_chance(faces: list[Run]) -> float:
    return sum(run.chance for run in faces if run.explodes)
