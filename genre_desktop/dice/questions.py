"""The questions that a rule may put to its dice.

A rule is a pure function of a `Dice` and its arguments. Random dice, typed dice and the enumerator
all answer the same questions, so odds and rolls cannot disagree. The enumerator replays the rule
once for each answer: ask the coarsest question that will do, and leave sums and loops to the dice.

`why` tells the person with real dice what the throw is for. `by` names the side that throws.
"""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Hashable
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from genre_desktop.base.messages import Message
from genre_desktop.dice.faces import Die

P = ParamSpec("P")
R = TypeVar("R", bound=Hashable)


class SubRule(NamedTuple, Generic[R]):
    """A rule function with its arguments, hashable so that its odds are worked out once."""

    function: Callable[..., R]
    args: tuple[Any, ...]
    kwargs: tuple[tuple[str, Any], ...]

    def __call__(self, dice: "Dice") -> R:
        return self.function(dice, *self.args, **dict(self.kwargs))


def bind(
    function: Callable[Concatenate["Dice", P], R], /, *args: P.args, **kwargs: P.kwargs
) -> SubRule[R]:
    return SubRule(function, args, tuple(kwargs.items()))


class Tally(NamedTuple):
    total: int
    rolls: int
    fell: bool = False  # it ended by falling back to 0


class Dice(ABC):
    @abstractmethod
    def total(self, notation: str, why: Message | None = None, by: str = "") -> int:
        """What do these dice come to?"""

    @abstractmethod
    def band(
        self, notation: str, limits: tuple[int, ...], why: Message | None = None, by: str = ""
    ) -> int:
        """Which of the ascending limits is the first that the total is at or under?

        Past them all, the answer is `len(limits)`.
        """

    def at_most(self, notation: str, limit: int, why: Message | None = None, by: str = "") -> bool:
        return self.band(notation, (limit,), why, by) == 0

    @abstractmethod
    def faces(
        self, count: int, die: Die, why: Message | None = None, by: str = ""
    ) -> tuple[int, ...]:
        """What does each of these dice show, lowest first?"""

    @abstractmethod
    def run(self, rule: SubRule[R]) -> R:
        """What comes of this sub-rule?"""

    def call(
        self, function: Callable[Concatenate["Dice", P], R], /, *args: P.args, **kwargs: P.kwargs
    ) -> R:
        return self.run(SubRule(function, args, tuple(kwargs.items())))

    def conclude(self, rule: SubRule[R]) -> R:
        """As `run`, for a result that the rule returns unread. That spares a replay for each."""
        return self.run(rule)

    @abstractmethod
    def sum_of(self, *rules: SubRule[int]) -> int:
        """What do these sub-rules add up to?"""

    def band_of_sum(self, rules: tuple[SubRule[int], ...], limits: tuple[int, ...]) -> int:
        """As `band`, for what these sub-rules add up to."""
        return bisect_left(limits, self.sum_of(*rules))

    @abstractmethod
    def lowest_of(self, *rules: SubRule[int]) -> int:
        """What is the lowest that these sub-rules give?"""

    @abstractmethod
    def until(self, rule: SubRule[R | None]) -> R:
        """What is this sub-rule's first result other than None? It must be able to give one."""

    @abstractmethod
    def add_up(
        self,
        rule: SubRule[int],
        target: int,
        rolls: int | None,
        start: int = 0,
        fall_ends: bool = False,
    ) -> Tally:
        """How far does a sub-rule get in so many rolls, and in how many?

        It stops on reaching the target, and the total is then the target. The total never goes
        below 0, and with `fall_ends` it stops on coming down to 0. With no limit on the rolls, the
        sub-rule must gain on average.
        """

    @abstractmethod
    def leads_by(self, a: SubRule[int], b: SubRule[int], lead: int, ahead: int = 0) -> bool:
        """Both add up, round by round: is `a` the first to lead by so much? One must be able to."""

    @abstractmethod
    def wins_race(
        self, a: SubRule[int], b: SubRule[int], target: int, start: tuple[int, int] = (0, 0)
    ) -> bool:
        """Both add up until one is at the target and they are not level: is `a` then ahead?

        Neither sub-rule is ever negative, and one must be able to get ahead.
        """

    def note(self, message: Message) -> None:  # noqa: B027 - odds have no story
        """Say what came of the last throw."""
