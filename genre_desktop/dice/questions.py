"""The questions that a rule may put to its dice.

A rule is a pure function of a `Dice` and its arguments. Random dice, typed dice and the enumerator
all answer the same questions, so odds and rolls cannot disagree. The enumerator replays the rule
once for each answer: ask the coarsest question that will do, and leave sums and loops to the dice.

`why` tells the person with real dice what the throw is for. `by` names the side that throws.
"""

from abc import ABC, abstractmethod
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

    @abstractmethod
    def sum_of(self, *rules: SubRule[int]) -> int:
        """What do these sub-rules add up to?"""

    @abstractmethod
    def until(self, rule: SubRule[R | None]) -> R:
        """What is this sub-rule's first result other than None? It must be able to give one."""

    @abstractmethod
    def add_up(self, rule: SubRule[int], target: int, rolls: int) -> Tally:
        """How far does a sub-rule that is never negative get in so many rolls, and in how many?

        It stops on reaching the target, and the total is then the target.
        """

    def note(self, message: Message) -> None:  # noqa: B027 - odds have no story
        """Say what came of the last throw."""
