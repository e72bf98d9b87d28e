"""Turns the grammar's parse tree into the tree of meanings, checking each part in its place."""

import re
from decimal import Decimal
from typing import Any, NamedTuple, cast

from lark import Token, Transformer_NonRecursive, v_args
from lark.tree import Meta
from msgspec.structs import replace

from genre_desktop.base.messages import msg
from genre_desktop.dice.notation import tree
from genre_desktop.dice.notation.bounds import LARGEST_TOTAL, bounds, can_be_zero
from genre_desktop.dice.notation.commas import check_commas
from genre_desktop.dice.notation.dice import (
    D6,
    D66,
    FUDGE,
    Sides,
)
from genre_desktop.dice.notation.errors import NotationError
from genre_desktop.dice.notation.limits import checked_size
from genre_desktop.dice.notation.modifiers import Modifiers, place, relation, too_large, whole
from genre_desktop.dice.notation.source import BLANK, Source
from genre_desktop.dice.notation.tree import Node

_NAMED_SIDES = {"": D6, "%": Sides(100), "f": FUDGE, "66": D66}
_RATING = re.compile(r"([0-9]*)t6?([+-][0-9]+)?")
_BONUS = re.compile(r"\(e([0-9]+)(?:=>|->|⇒|→)1(?:t6?|-([0-9]+)t6?<([0-9]+))\)")
_DECIMAL_PLACES = 6


class Part(NamedTuple):
    """A meaning and its place in the text. A decimal has a meaning only as a factor."""

    value: Node | Decimal
    start: int
    end: int

    @property
    def node(self) -> Node:
        if isinstance(self.value, Decimal):
            fault = msg("A decimal can only multiply a whole number or a roll, as in 2d6*1.5.")
            raise NotationError(fault, self.start, self.end)
        return self.value


def _part(meta: Meta, node: Node) -> Part:
    try:
        bounds(node, likely=True)
        bounds(node)
    except OverflowError:
        raise too_large(meta.start_pos, meta.end_pos) from None
    return Part(node, meta.start_pos, meta.end_pos)


def _count(part: Part) -> Node:
    if bounds(part.node).low < 0:
        fault = msg("This count can be negative. Keep it at 0 or more, as in (max(0,d4-2))d6.")
        raise NotationError(fault, part.start, part.end)
    return part.node


def _squeezed(plain: str) -> str:
    return "".join(plain.replace(BLANK, "").split())


@v_args(meta=True)
class Builder(Transformer_NonRecursive[Token, Node]):
    """Each method takes the children of the grammar's rule of that name."""

    def __init__(self, source: Source) -> None:
        super().__init__(visit_tokens=False)
        self._source = source

    def start(self, _: Meta, children: list[Part]) -> Node:
        return children[0].node

    def number(self, meta: Meta, children: list[Token]) -> Part:
        return _part(meta, tree.Number(whole(children[0], children[0])))

    def decimal(self, meta: Meta, children: list[Token]) -> Part:
        units, _, places = children[0].partition(".")
        if len(places := places.rstrip("0")) > _DECIMAL_PLACES:
            fault = msg("Use at most {most} decimal places, or divide.", most=_DECIMAL_PLACES)
            raise NotationError(fault, meta.start_pos, meta.end_pos)
        value = Decimal(f"{whole(units or '0', children[0])}.{places or '0'}")
        if value.as_integer_ratio()[0] > LARGEST_TOTAL:
            raise too_large(meta.start_pos, meta.end_pos)
        return Part(value, meta.start_pos, meta.end_pos)

    def bracket(self, meta: Meta, children: list[Part]) -> Part:
        return Part(children[0].value, meta.start_pos, meta.end_pos)

    def signed(self, meta: Meta, children: list[Any]) -> Part:
        *signs, part = children
        if signs.count("-") % 2 == 0:
            return Part(part.value, meta.start_pos, meta.end_pos)
        if isinstance(part.value, Decimal):
            return Part(-part.value, meta.start_pos, meta.end_pos)
        return _part(meta, tree.Negative(part.node))

    def sum(self, meta: Meta, children: list[Any]) -> Part:
        terms = [children[0].node]
        for sign, part in zip(children[1::2], children[2::2], strict=True):
            terms.append(tree.Negative(part.node) if sign == "-" else part.node)
        return _part(meta, tree.Sum(tuple(terms)))

    def product(self, meta: Meta, children: list[Any]) -> Part:
        first, *factors = children[::2]
        divides = [operator.type == "DIVIDE" for operator in children[1::2]]
        if isinstance(first.value, Decimal) and not divides[0]:
            first, factors[0] = factors[0], first
        steps = []
        for divide, factor in zip(divides, factors, strict=True):
            if divide and can_be_zero(factor.node):
                fault = msg("This can be 0, and nothing can be divided by 0. Use max(1, …).")
                raise NotationError(fault, factor.start, factor.end)
            steps.append(tree.Step(divide, factor.value))
        return _part(meta, tree.Product(first.node, tuple(steps)))

    def comparison(self, meta: Meta, children: list[Any]) -> Part:
        left, spelled, right = children
        return _part(meta, tree.Comparison(left.node, relation(str(spelled)), right.node))

    def repeat(self, meta: Meta, children: list[Part]) -> Part:
        return _part(meta, tree.Repeat(_count(children[0]), children[1].node))

    def pool(self, meta: Meta, children: list[Any]) -> Part:
        count = _count(children.pop(0)) if isinstance(children[0], Part) else tree.Number(1)
        die, *modifiers = children
        sides = _NAMED_SIDES.get(die[1:]) or Sides(whole(die[1:], die))
        if sides.high == 0:
            fault = msg("A die needs at least one side. For a percentile die, write d100.")
            raise NotationError(fault, *place(die))
        pool = Modifiers(self._source, modifiers).pool(count, sides)
        checked_size(pool, meta.start_pos, meta.end_pos)
        return _part(meta, pool)

    def group(self, meta: Meta, children: list[Any]) -> Part:
        parts = [child for child in children if isinstance(child, Part)]
        self._check_commas(parts, fewest_members=1 if len(parts) == len(children) else 2)
        members = tuple(part.node for part in parts)
        return _part(meta, Modifiers(self._source, children[len(members) :]).group(members))

    def call(self, meta: Meta, children: list[Any]) -> Part:
        name, *parts = children
        is_list = name in ("min", "max")
        self._check_commas(parts, fewest_members=2 if is_list else 1)
        if is_list:
            return _part(meta, tree.Extreme(tuple(part.node for part in parts), name == "max"))
        if len(parts) > 1:
            fault = msg("{function} takes one value.", function=str(name))
            raise NotationError(fault, parts[1].start, parts[-1].end)
        if name == "abs":
            return _part(meta, tree.Absolute(parts[0].node))
        return _part(meta, _rounded(cast("tree.Rounding", str(name)), parts[0]))

    def _check_commas(self, members: list[Part], fewest_members: int) -> None:
        commas = [self._source.plain.index(",", member.end) for member in members[:-1]]
        check_commas(self._source, commas, fewest_members)

    def rated(self, meta: Meta, children: list[Any]) -> Part:
        part, *brackets = children
        rating = _RATING.fullmatch(_squeezed(self._source.plain[part.start : part.end]))
        if rating is None:
            fault = msg("These brackets can only follow a Mørkalder rating, as in 4T6+2 (T2).")
            with_t = re.sub("[dD]", "T", self._source.typed[part.start : part.end])
            offer = self._source.offer(part.start, part.end, with_t)
            raise NotationError(fault, *place(brackets[0]), (offer,))
        blunder = bonus = None
        for bracket in brackets:
            if bracket.type == "BLUNDER" and blunder is None:
                blunder = whole(_squeezed(bracket)[2:-1], bracket)
            elif bracket.type == "BONUS" and bonus is None:
                bonus = _bonus(bracket)
            else:
                raise NotationError(msg("A rating takes this bracket only once."), *place(bracket))
        dice = max(1, int(rating[1] or 1))
        return _part(meta, tree.Rating(dice, int(rating[2] or 0), blunder, bonus))


def _rounded(rounding: tree.Rounding, part: Part) -> Node:
    node = part.node
    if isinstance(node, tree.Product) and _rounds_down(node.steps[-1]):
        last = replace(node.steps[-1], rounding=rounding)
        return tree.Product(node.first, (*node.steps[:-1], last))
    products = (each for each in tree.walk(node) if isinstance(each, tree.Product))
    if rounding != "floor" and any(_rounds_down(s) for each in products for s in each.steps):
        fault = msg(
            "This is already rounded down. Put {function} directly around the division, "
            "as in {function}(d10/2)+1.",
            function=rounding,
        )
        raise NotationError(fault, part.start, part.end)
    return node


def _rounds_down(step: tree.Step) -> bool:
    return step.rounds and step.rounding is None


def _bonus(bracket: Token) -> tree.Bonus:
    found = _BONUS.fullmatch(_squeezed(bracket))
    numbers = [whole(digits, bracket) for digits in found.groups() if digits] if found else []
    if not numbers or numbers[1:2] == [0]:
        fault = msg("Write bonus dice as (E5 => 1T6) or (E5 => 1-3T6 <4).")
        raise NotationError(fault, *place(bracket))
    return tree.Bonus(*numbers) if numbers[1:2] > [1] else tree.Bonus(numbers[0])
