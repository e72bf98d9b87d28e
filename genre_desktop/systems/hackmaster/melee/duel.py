"""The exact odds of a stand-up duel, which ends when someone drops.

The count fixes when every blow falls, and a fighter strikes as well wounded as whole. So each side
wears the other down independently, and two small chains stand in for the joint one.
"""

from collections.abc import Iterator
from functools import lru_cache
from heapq import merge
from itertools import groupby
from typing import NamedTuple

import numpy as np

from genre_desktop.base.house import House
from genre_desktop.dice import work
from genre_desktop.dice.convolution import CALL, Chances
from genre_desktop.dice.distribution import Distribution
from genre_desktop.dice.enumerator import outcomes
from genre_desktop.dice.questions import bind
from genre_desktop.systems.hackmaster.melee.aim import (
    Circumstances,
    blow_between,
    off_hand_delay,
    outreaches,
    precedence,
)
from genre_desktop.systems.hackmaster.melee.blow import Blow, strike
from genre_desktop.systems.hackmaster.melee.figures import Band, Figures, Strike
from genre_desktop.systems.hackmaster.melee.odds import chance_to_endure

LONGEST = 3600  # seconds
_NEGLIGIBLE = 1e-12


class Duel(NamedTuple):
    first: float
    second: float
    both_drop: float
    undecided: float  # after LONGEST seconds
    length: Distribution  # in seconds; an undecided duel counts as LONGEST


class _Swing(NamedTuple):
    second: int
    rank: float  # the lowest goes first
    side: int
    off_hand: bool


def _swings(side: int, own: Figures, other: Figures) -> Iterator[_Swing]:
    def of(weapon: Strike, start: int, off_hand: bool) -> Iterator[_Swing]:
        rank = -precedence(weapon)
        return (_Swing(at, rank, side, off_hand) for at in range(start, LONGEST + 1, weapon.speed))

    start = 2 if outreaches(other.weapon, own.weapon) else 1
    main = of(own.weapon, start, False)
    if own.second is None:
        return main
    return merge(main, of(own.second, start + off_hand_delay(own.second), True))


@lru_cache(maxsize=256)
def _wounds(blow: Blow) -> Chances:
    """The chance of each wound: one row where no shield breaks, and one where it does."""
    harms = outcomes(bind(strike, blow))
    widest = max(harm.wound for harm in harms) + 1
    work.spend(widest * CALL / 10)
    wounds = np.zeros((2, widest))
    for harm, chance in harms.items():
        wounds[int(harm.breaks), harm.wound] += chance
    return wounds


class _Defender:
    """The chance of standing with each number of hit points lost, with a shield and without."""

    def __init__(self, own: Figures, other: Figures, trauma: bool, house: House) -> None:
        self._own, self._other, self._house = own, other, house
        self._endures = chance_to_endure(own.constitution) if trauma else 1.0
        self._most = max(own.hit_points, 1)
        self._shielded: Chances | None = np.ones(1) if own.bare() != own else None
        self._bare = np.ones(1) if self._shielded is None else np.zeros(1)
        self._known: dict[tuple[bool, bool, bool], Chances] = {}
        self.standing = 1.0
        self.parried = False

    def take(self, off_hand: bool) -> None:
        parry = self._own.style.parries_once and not self.parried
        self.parried = True
        self._bare = self._after(self._bare, self._withstood(off_hand, parry, True)[0])
        self.standing = 0.0
        if self._shielded is not None:
            holding, breaking = self._withstood(off_hand, parry, False)
            broken = self._after(self._shielded, breaking)
            self._shielded = self._after(self._shielded, holding)
            shorter, self._bare = sorted((broken, self._bare), key=len)
            self._bare[: len(shorter)] += shorter
            self.standing = float(self._shielded.sum())
        self.standing += float(self._bare.sum())

    def _after(self, lost: Chances, wounds: Chances) -> Chances:
        work.spend(5 * CALL + len(lost) * len(wounds))
        return np.convolve(lost, wounds)[: self._most]

    def _withstood(self, off_hand: bool, parry: bool, bare: bool) -> Chances:
        """The chance of taking each wound and passing its trauma check."""
        key = off_hand, parry, bare
        if key not in self._known:
            weapon = self._other.in_hand(off_hand)
            when = Circumstances(parry=parry, band=Band.SHORT if weapon.missile else None)
            defender = self._own.bare() if bare else self._own
            blow = blow_between(self._other, weapon, defender, when, self._house)
            wounds = _wounds(blow)[:, : self._most].copy()
            wounds[:, max(self._own.pain_threshold, 0) + 1 :] *= self._endures
            self._known[key] = wounds
        return self._known[key]


@lru_cache(maxsize=64)
def duel(first: Figures, second: Figures, house: House, trauma: bool = True) -> Duel:
    """With `trauma`, a failed trauma check loses the duel; without, only hit points count."""
    sides = (_Defender(first, second, trauma, house), _Defender(second, first, trauma, house))
    wins, both_drop = [0.0, 0.0], 0.0
    ends = np.zeros(LONGEST + 1)
    swings = merge(_swings(0, first, second), _swings(1, second, first))
    for at, this_second in groupby(swings, key=lambda swing: swing.second):
        swung = set()
        for _, together in groupby(this_second, key=lambda swing: swing.rank):
            before = [side.standing for side in sides]
            for swing in together:
                sides[1 - swing.side].take(swing.off_hand)
                swung.add(swing.side)
            fell = [max(0.0, was - side.standing) for was, side in zip(before, sides, strict=True)]
            won = fell[1] * sides[0].standing, fell[0] * sides[1].standing
            wins = [wins[0] + won[0], wins[1] + won[1]]
            both_drop += fell[0] * fell[1]
            ends[at] += sum(won) + fell[0] * fell[1]
        for side in swung:
            sides[side].parried = False
        if sides[0].standing * sides[1].standing < _NEGLIGIBLE:
            return Duel(wins[0], wins[1], both_drop, 0.0, Distribution(0, ends[: at + 1]))
    undecided = sides[0].standing * sides[1].standing
    ends[LONGEST] += undecided
    return Duel(wins[0], wins[1], both_drop, undecided, Distribution(0, ends))
