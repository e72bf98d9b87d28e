"""What an expression means. Rolls, odds, bounds, spelling and words all walk this tree."""

from __future__ import annotations

import operator
from collections.abc import Callable
from decimal import Decimal
from enum import Enum
from typing import Any, Literal

from msgspec import Struct

# A whole number, or a NumPy array of them: arithmetic is written once for rolls and odds.
Whole = Any

Rounding = Literal["floor", "ceil", "round"]

RELATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Condition(Struct, frozen=True):
    relation: str
    number: int


Conditions = tuple[Condition, ...]


def meets(value: Whole, conditions: Conditions) -> Any:
    """Whether a value, or each value of an array, meets any of the conditions."""
    met = False
    for condition in conditions:
        met = met | RELATIONS[condition.relation](value, condition.number)
    return met


class Sides(Struct, frozen=True):
    """The printed faces of a die. With `tens`, two d6 read as tens and units."""

    high: int
    low: int = 1
    tens: bool = False


D6 = Sides(6)
D66 = Sides(66, 11, tens=True)
FUDGE = Sides(1, -1)
_STEPS_DOWN = {Sides(20): D6, Sides(100): Sides(20)}


class Reroll(Struct, frozen=True):
    on: Conditions
    once: bool


class Burst(Enum):
    """The kinds of explosion, by their spelling."""

    EXPLODE = "!"
    ONCE = "xo"
    COMPOUND = "!!"
    PENETRATE = "!p"
    HACKMASTER = "p"


class Explosion(Struct, frozen=True):
    kind: Burst
    on: Conditions

    @property
    def separate(self) -> bool:
        """Whether extra rolls are dice of their own, or add to the die that exploded."""
        return self.kind in (Burst.EXPLODE, Burst.ONCE)

    @property
    def penalty(self) -> int:
        return int(self.kind in (Burst.PENETRATE, Burst.HACKMASTER))

    def extra(self, sides: Sides) -> tuple[Sides, Conditions]:
        """The die of the extra rolls, and the faces on which it explodes in its turn."""
        if self.kind is Burst.HACKMASTER and (smaller := _STEPS_DOWN.get(sides)):
            return smaller, on_highest(smaller)
        return sides, () if self.kind is Burst.ONCE else self.on


def on_highest(sides: Sides) -> Conditions:
    return (Condition("=", sides.high),)


class Clamp(Struct, frozen=True):
    least: int | None
    most: int | None

    def of(self, value: int) -> int:
        value = value if self.least is None else max(value, self.least)
        return value if self.most is None else min(value, self.most)


class Selection(Struct, frozen=True):
    keep: bool
    highest: bool
    count: int


def window(selections: tuple[Selection, ...], count: int) -> tuple[int, int]:
    """Of so many dice, highest first: how many are skipped, and how many then kept."""
    skipped, kept = 0, count
    for selection in selections:
        chosen = min(selection.count, kept)
        dropped = kept - chosen if selection.keep else chosen
        kept -= dropped
        if selection.keep != selection.highest:
            skipped += dropped
    return skipped, kept


class Tally(Struct, frozen=True):
    successes: Conditions
    failures: Conditions

    def score(self, value: Whole) -> Whole:
        return 1 * meets(value, self.successes) - meets(value, self.failures)


class Number(Struct, frozen=True):
    value: int


class Pool(Struct, frozen=True):
    """Like dice, with their modifiers in the order in which they apply."""

    count: Node
    sides: Sides
    reroll: Reroll | None = None
    explosion: Explosion | None = None
    clamp: Clamp | None = None
    selections: tuple[Selection, ...] = ()
    tally: Tally | None = None


class Group(Struct, frozen=True):
    members: tuple[Node, ...]
    selections: tuple[Selection, ...] = ()
    tally: Tally | None = None


class Extreme(Struct, frozen=True):
    """`max` or `min`."""

    members: tuple[Node, ...]
    highest: bool


class Negative(Struct, frozen=True):
    of: Node


class Absolute(Struct, frozen=True):
    of: Node


class Sum(Struct, frozen=True):
    """A subtracted term is a `Negative`."""

    terms: tuple[Node, ...]


class Step(Struct, frozen=True):
    """Multiply or divide by something. Only the last step of a product names a rounding."""

    divide: bool
    by: Node | Decimal
    rounding: Rounding | None = None

    @property
    def rounds(self) -> bool:
        return self.divide or isinstance(self.by, Decimal)

    def apply(self, left: Whole, right: Whole | Decimal) -> Whole:
        """`right` is the total of `by`, or the decimal itself."""
        if isinstance(right, Decimal):
            numerator, right = right.as_integer_ratio()
            left = left * numerator
        elif not self.divide:
            return left * right
        if self.rounding == "ceil":
            return -(-left // right)
        if self.rounding == "round":
            return (2 * left + right) // (2 * right)
        return left // right


class Product(Struct, frozen=True):
    first: Node
    steps: tuple[Step, ...]


class Repeat(Struct, frozen=True):
    count: Node
    of: Node


class Comparison(Struct, frozen=True):
    left: Node
    relation: str
    right: Node


class Bonus(Struct, frozen=True):
    """From this mean up, at most so many more d6, stopping after one under `stop_under`."""

    mean: int
    most: int = 1
    stop_under: int = 0


class Rating(Struct, frozen=True):
    """A Mørkalder roll with brackets. A blunder is a mean of `blunder` or less."""

    dice: int
    plus: int
    blunder: int | None
    bonus: Bonus | None


Node = (
    Number
    | Pool
    | Group
    | Extreme
    | Negative
    | Absolute
    | Sum
    | Product
    | Repeat
    | Comparison
    | Rating
)


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Number() | Rating():
            return ()
        case Pool(count):
            return (count,)
        case Group(parts) | Extreme(parts) | Sum(parts):
            return parts
        case Negative(of) | Absolute(of):
            return (of,)
        case Product(first, steps):
            return (first, *(step.by for step in steps if not isinstance(step.by, Decimal)))
        case Repeat(left, right) | Comparison(left, _, right):
            return (left, right)


def walk(node: Node) -> list[Node]:
    """The node and all below it."""
    found = [node]
    for parent in found:
        found.extend(children(parent))
    return found
