"""Exact odds of a rule, by replaying it once for every answer that the dice can give."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache, reduce
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from operator import add
from typing import Any, NamedTuple, TypeVar

import numpy as np

from genre_desktop.base.messages import Message
from genre_desktop.dice import walks, work
from genre_desktop.dice.distribution import Distribution
from genre_desktop.dice.exact import odds
from genre_desktop.dice.faces import Die
from genre_desktop.dice.notation import parse
from genre_desktop.dice.questions import Dice, R, SubRule, Tally

A = TypeVar("A")
Branches = tuple[tuple[A, float], ...]

REPLAY_WORK = 40_000  # one replay takes as long as this many multiply-adds
_MERGE_WORK = REPLAY_WORK // 10
_REPLAYS_PER_CHECK = 64


def outcomes(rule: SubRule[R]) -> Mapping[R, float]:
    """The chance of every result that the rule can give."""
    return dict(_results(rule))


@lru_cache(maxsize=1024)
def distribution_of(rule: SubRule[int]) -> Distribution:
    return Distribution.of(outcomes(rule))


class _Concluded(NamedTuple):
    """Stands for every result of the sub-rule that a rule ends with."""

    results: Branches[Any]


class _Enumerator(Dice):
    """Walks the tree of answers depth first. The path holds the branch taken at each question."""

    def __init__(self) -> None:
        self._path: list[list[Any]] = []
        self._depth = 0
        self.chance = 1.0

    def advance(self) -> bool:
        """Rewind for a replay down the next branch, if there is one."""
        self._depth, self.chance = 0, 1.0
        while self._path:
            fork = self._path[-1]
            fork[1] += 1
            if fork[1] < len(fork[0]):
                return True
            self._path.pop()
        return False

    def _answer(self, branches: Callable[..., Branches[A]], *question: Any) -> A:
        if self._depth == len(self._path):
            self._path.append([branches(*question), 0])
        options, taken = self._path[self._depth]
        self._depth += 1
        branch: tuple[A, float] = options[taken]
        self.chance *= branch[1]
        return branch[0]

    def total(self, notation: str, why: Message | None = None, by: str = "") -> int:
        return self._answer(_totals, notation)

    def band(
        self, notation: str, limits: tuple[int, ...], why: Message | None = None, by: str = ""
    ) -> int:
        return self._answer(_bands, notation, limits)

    def faces(
        self, count: int, die: Die, why: Message | None = None, by: str = ""
    ) -> tuple[int, ...]:
        return self._answer(_sorted_faces, count, die)

    def run(self, rule: SubRule[R]) -> R:
        result: R = self._answer(_results, rule)
        return result

    def conclude(self, rule: SubRule[R]) -> R:
        return _Concluded(_results(rule))  # type: ignore[return-value]

    def sum_of(self, *rules: SubRule[int]) -> int:
        return self._answer(_sums, rules)

    def band_of_sum(self, rules: tuple[SubRule[int], ...], limits: tuple[int, ...]) -> int:
        return self._answer(_bands_of_sum, rules, limits)

    def lowest_of(self, *rules: SubRule[int]) -> int:
        return self._answer(_lowest, rules)

    def until(self, rule: SubRule[R | None]) -> R:
        result: R = self._answer(_first_results, rule)
        return result

    def add_up(
        self,
        rule: SubRule[int],
        target: int,
        rolls: int | None,
        start: int = 0,
        fall_ends: bool = False,
    ) -> Tally:
        return self._answer(_tallies, rule, target, rolls, start, fall_ends)

    def leads_by(self, a: SubRule[int], b: SubRule[int], lead: int, ahead: int = 0) -> bool:
        return self._answer(_winners, walks.tug, a, b, lead, ahead)

    def wins_race(
        self, a: SubRule[int], b: SubRule[int], target: int, start: tuple[int, int] = (0, 0)
    ) -> bool:
        return self._answer(_winners, walks.race, a, b, target, start)


@lru_cache(maxsize=4096)
def _results(rule: SubRule[Any]) -> Branches[Any]:
    function, args, kwargs = rule.function, rule.args, dict(rule.kwargs)
    chances: defaultdict[Any, float] = defaultdict(float)
    dice = _Enumerator()
    replays = 0
    while True:
        result = function(dice, *args, **kwargs)
        if type(result) is _Concluded:
            work.spend(len(result.results) * _MERGE_WORK)
            for each, chance in result.results:
                chances[each] += dice.chance * chance
        else:
            chances[result] += dice.chance
        replays += 1
        if not dice.advance():
            work.spend(replays % _REPLAYS_PER_CHECK * REPLAY_WORK)
            return tuple(chances.items())
        if replays % _REPLAYS_PER_CHECK == 0:
            work.spend(_REPLAYS_PER_CHECK * REPLAY_WORK)
            if replays * REPLAY_WORK > work.MOST_WORK:
                raise work.TooHeavy


@lru_cache(maxsize=256)
def _totals(notation: str) -> Branches[int]:
    return tuple(odds(parse(notation)).items())


@lru_cache(maxsize=4096)
def _bands(notation: str, limits: tuple[int, ...]) -> Branches[int]:
    return _banded(odds(parse(notation)), limits)


@lru_cache(maxsize=256)
def _bands_of_sum(rules: tuple[SubRule[int], ...], limits: tuple[int, ...]) -> Branches[int]:
    return _banded(_sum(rules), limits)


def _banded(totals: Distribution, limits: tuple[int, ...]) -> Branches[int]:
    chances = np.bincount(np.searchsorted(limits, totals.totals), totals.chances)
    return tuple((band, chance) for band, chance in enumerate(chances.tolist()) if chance)


@lru_cache(maxsize=64)
def _sorted_faces(count: int, die: Die) -> Branches[tuple[int, ...]]:
    sides = range(die.low, die.high + 1)
    work.spend(comb(count + len(sides) - 1, count) * REPLAY_WORK)
    orders, throws = factorial(count), len(sides) ** count
    return tuple(
        (faces, orders // prod(map(factorial, Counter(faces).values())) / throws)
        for faces in combinations_with_replacement(sides, count)
    )


@lru_cache(maxsize=1024)
def _sums(rules: tuple[SubRule[int], ...]) -> Branches[int]:
    return tuple(_sum(rules).items())


def _sum(rules: tuple[SubRule[int], ...]) -> Distribution:
    return reduce(add, map(distribution_of, rules)) if rules else Distribution.constant(0)


@lru_cache(maxsize=256)
def _lowest(rules: tuple[SubRule[int], ...]) -> Branches[int]:
    lowest = reduce(lambda a, b: a.combined(b, np.minimum), map(distribution_of, rules))
    return tuple(lowest.items())


def _first_results(rule: SubRule[Any]) -> Branches[Any]:
    decided = [(result, chance) for result, chance in _results(rule) if result is not None]
    per_try = sum(chance for _, chance in decided)
    return tuple((result, chance / per_try) for result, chance in decided)


@lru_cache(maxsize=256)
def _tallies(
    rule: SubRule[int], target: int, rolls: int | None, start: int, fall_ends: bool
) -> Branches[Tally]:
    return tuple(walks.tallies(distribution_of(rule), target, rolls, start, fall_ends))


@lru_cache(maxsize=256)
def _winners(
    contest: Callable[..., tuple[float, float]], a: SubRule[int], b: SubRule[int], *terms: Any
) -> Branches[bool]:
    first, second = contest(distribution_of(a), distribution_of(b), *terms)
    chances = ((True, first), (False, second))
    return tuple((won, chance / (first + second)) for won, chance in chances if chance > 0)
