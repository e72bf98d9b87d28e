"""Real dice as they come in: the roll is replayed after each, to learn which die it needs next."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from genre_desktop.base.language import notation
from genre_desktop.base.messages import InputError, msg, plural
from genre_desktop.dice.faces import FUDGE, Die, Throw
from genre_desktop.dice.rollers import Called, NeedsDie, Roller, TypedDice

T = TypeVar("T")
Entries = tuple[int | Called, ...]

_FUDGE_SIGNS = {"+": 1, "-": -1}
_NOUGHTS = {Die(10): "0", Die(100): "00"}  # how these dice print their highest face


@dataclass(frozen=True)
class Finished(Generic[T]):
    result: T


@dataclass(frozen=True)
class Waiting(Generic[T]):
    """A roll that needs another die. Each step gives a new value, so a refusal loses nothing."""

    attempt: Callable[[Roller], T]
    entries: Entries
    seed: int
    need: NeedsDie
    story: tuple[Throw, ...]

    def with_line(self, line: str, *, d6_for_fudge: bool = False) -> "Waiting[T] | Finished[T]":
        """With the faces on a line such as "14 3 7", where "=17" is a called total."""
        state: Waiting[T] | Finished[T] = self
        words = re.findall(r"=\s*[^\s,;=]*|[^\s,;=]+", line.replace("−", "-"))
        for used, word in enumerate(words):
            if isinstance(state, Finished):
                raise InputError(
                    plural(
                        "There is {n} die too many.",
                        "There are {n} dice too many.",
                        len(words) - used,
                    )
                )
            die = state.need.die
            as_d6 = d6_for_fudge and die == FUDGE and not word.startswith("=")
            state = state._with(
                (*state.entries, _fudge_from_d6(word) if as_d6 else _entry(word, die))
            )
        return state

    def with_random_die(self) -> "Waiting[T] | Finished[T]":
        face = random.randint(self.need.die.low, self.need.die.high)
        return self._with((*self.entries, face))

    def stepped_back(self) -> "Waiting[T] | Finished[T]":
        return self._with(self.entries[:-1])

    def replayed(self) -> "Waiting[T] | Finished[T]":
        return self._with(self.entries)

    def _with(self, entries: Entries) -> "Waiting[T] | Finished[T]":
        return _replay(self.attempt, entries, self.seed)


def begin(attempt: Callable[[Roller], T]) -> Waiting[T] | Finished[T]:
    return _replay(attempt, (), random.getrandbits(64))


def _replay(
    attempt: Callable[[Roller], T], entries: Entries, seed: int
) -> Waiting[T] | Finished[T]:
    dice = TypedDice(entries, seed)
    try:
        return Finished(attempt(dice))
    except NeedsDie as need:
        return Waiting(attempt, entries, seed, need, tuple(dice.story))


def _fudge_from_d6(word: str) -> int:
    if word not in tuple("123456"):
        raise InputError(msg("A {die} cannot show {face}.", die=notation("d6"), face=word[:20]))
    return (int(word) - 1) // 2 - 1


def _entry(word: str, die: Die) -> int | Called:
    if die == FUDGE and word in _FUDGE_SIGNS:
        return _FUDGE_SIGNS[word]
    if _NOUGHTS.get(die) == word:
        return die.high
    digits = word.removeprefix("=").strip()
    if not re.fullmatch(r"[-+]?[0-9]{1,18}", digits):
        raise InputError(msg("“{text}” is not a whole number.", text=digits[:20]))
    return Called(int(digits)) if word.startswith("=") else int(digits)
