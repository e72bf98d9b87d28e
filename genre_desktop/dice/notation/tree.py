"""What an expression means. Rolls, odds, bounds, spelling and words all walk this tree."""

from __future__ import annotations

from decimal import Decimal
from typing import Literal

from msgspec import Struct

from genre_desktop.dice.notation.dice import (
    Clamp,
    Explosion,
    Reroll,
    Selection,
    Sides,
    Tally,
    Whole,
)
from genre_desktop.dice.notation.runs import Faces

Rounding = Literal["floor", "ceil", "round"]


class Number(Struct, frozen=True):
    value: int


class Pool(Struct, frozen=True, cache_hash=True):
    """Like dice, with their modifiers in the order in which they apply.

    `faces` says which faces stand and which explode, and `extra` the same for extra rolls.
    """

    count: Node
    sides: Sides
    reroll: Reroll | None
    explosion: Explosion | None
    clamp: Clamp | None
    selections: tuple[Selection, ...]
    tally: Tally | None
    faces: Faces
    extra: Faces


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
