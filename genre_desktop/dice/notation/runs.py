"""A die's faces as runs that behave alike, so that a d1000000 costs no more than a d6."""

from itertools import pairwise

from msgspec import Struct

from genre_desktop.dice.notation.dice import (
    Clamp,
    Conditions,
    Reroll,
    Sides,
    Tally,
    meets,
)


class Run(Struct, frozen=True):
    """Consecutive faces, their chance once any rerolls are done, and their score in a count."""

    low: int
    high: int
    chance: float
    score: int


class Faces(Struct, frozen=True):
    """The faces that can stand, ascending. A die that is rerolled for ever has none."""

    ending: tuple[Run, ...]
    exploding: tuple[Run, ...]
    explosion_chance: float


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


def faces_of(
    sides: Sides,
    explode_on: Conditions,
    reroll: Reroll | None,
    clamp: Clamp | None,
    tally: Tally | None,
) -> Faces:
    reroll_on = reroll.on if reroll else ()
    counted = tally.successes + tally.failures if tally else ()
    spans = printed(sides, reroll_on + explode_on + counted)
    everything = sum(high - low + 1 for low, high in spans)
    rerolled = sum(high - low + 1 for low, high in spans if meets(low, reroll_on))
    ending: list[Run] = []
    exploding: list[Run] = []
    for low, high in spans:
        stands = not meets(low, reroll_on)
        if reroll and reroll.once:
            chance = (high - low + 1) * (stands * everything + rerolled) / everything**2
        elif stands:
            chance = (high - low + 1) / (everything - rerolled)
        else:
            continue
        score = tally.score(clamp.of(low) if clamp else low) if tally else 0
        (exploding if meets(low, explode_on) else ending).append(Run(low, high, chance, score))
    chance = sum(run.chance for run in exploding) if ending else 1
    return Faces(tuple(ending), tuple(exploding), chance)
