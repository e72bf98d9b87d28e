"""From text to an expression."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from math import isinf

from lark.exceptions import VisitError

from genre_desktop.base.messages import msg
from genre_desktop.dice.notation import limits, tree
from genre_desktop.dice.notation.bounds import bounds, is_open_ended, most_kept
from genre_desktop.dice.notation.builder import Builder
from genre_desktop.dice.notation.dice import (
    Condition,
)
from genre_desktop.dice.notation.errors import NotationError, Offer
from genre_desktop.dice.notation.runs import share
from genre_desktop.dice.notation.source import BLANK, Source
from genre_desktop.dice.notation.spelling import spell
from genre_desktop.dice.notation.syntax import parse_tree

_TIGHT_TEST = re.compile(rf"(?<![\s)<>=])([<>=≤≥]+)(-?[0-9]+)[\s{BLANK}]*$")


@dataclass(frozen=True, slots=True)
class Expression:
    """Equal to another when `text`, the unambiguous spelling without any note, is the same.

    No total lies outside `low` and `high`, which are None at an open end. It is `bounded` when
    it has no open-ended die, so `2d6!kh1` is not, although its `high` is 6.
    """

    text: str
    note: str = field(compare=False)
    low: int | None = field(compare=False)
    high: int | None = field(compare=False)
    bounded: bool = field(compare=False)
    root: tree.Node = field(compare=False, repr=False)
    size: limits.Size = field(compare=False, repr=False)

    @property
    def is_comparison(self) -> bool:
        return isinstance(self.root, tree.Comparison)


@lru_cache(maxsize=256)
def parse(text: str) -> Expression:
    """Raises NotationError, all of whose offers parse."""
    try:
        return _parse(text)
    except NotationError as error:
        error.offers = tuple(offer for offer in error.offers if parsed(offer))
        raise


def parsed(offer: Offer) -> Expression | None:
    try:
        return _parse(offer.text)
    except NotationError:
        return None


def _parse(text: str) -> Expression:
    limits.check_length(text)
    source = Source(text)
    limits.check_nesting(source.plain)
    try:
        root = Builder(source).transform(parse_tree(source))
    except VisitError as error:
        raise error.orig_exc from None
    size = limits.checked_size(root, 0, len(text))
    _check_ambiguity(source, root)
    spelling = spell(root)
    try:  # what is stored must parse again, and spelling out can lengthen it
        limits.check_length(spelling)
        limits.check_nesting(spelling)
    except NotationError as error:
        raise NotationError(error.message, 0, len(text)) from None
    low, high = (None if isinf(end) else int(end) for end in bounds(root))
    return Expression(spelling, source.note, low, high, not is_open_ended(root), root, size)


def _check_ambiguity(source: Source, root: tree.Node) -> None:
    """People write `6d10>=8` both to count successes and to test the total."""
    if not (isinstance(root, tree.Comparison) and isinstance(pool := root.left, tree.Pool)):
        return
    number = root.right.of if isinstance(root.right, tree.Negative) else root.right
    test = _TIGHT_TEST.search(source.plain) if isinstance(number, tree.Number) else None
    if not test or pool.tally or most_kept(pool) < 2:
        return
    if 0 < share(pool.sides, (Condition(root.relation, int(test[2])),)) < 1:
        start, end = test.start(), test.end(2)
        count = source.offer(start, start, "cs", msg("Count the successes"))
        total = source.offer(start, end, f" {test[1]} {test[2]}", msg("Compare the total"))
        fault = msg(
            "This can mean two things. Write {count} to count successes, or {total} to compare "
            "the total.",
            count=count.text.strip(),
            total=total.text.strip(),
        )
        raise NotationError(fault, start, end, (count, total))
