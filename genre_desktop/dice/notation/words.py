"""Says in plain words how an expression was read."""

from decimal import Decimal
from functools import reduce
from itertools import pairwise

from genre_desktop.base.messages import Message, msg, plural, verbatim
from genre_desktop.dice.notation import tree
from genre_desktop.dice.notation.dice import (
    D6,
    FUDGE,
    Burst,
    Conditions,
    Explosion,
    Selection,
    Sides,
)
from genre_desktop.dice.notation.parser import Expression
from genre_desktop.dice.notation.spelling import die_name
from genre_desktop.dice.notation.tree import Node

# Past so many parts, words are harder to follow than the notation.
_MOST_PARTS = 30


def reading(expression: Expression) -> Message:
    root = expression.root
    if len(tree.walk(root)) > _MOST_PARTS or len(expression.text) > 4 * _MOST_PARTS:
        return msg("the result of {notation}", notation=expression.text)
    return _words(root)


def _words(node: Node) -> Message:
    match node:
        case tree.Number(value):
            return verbatim(value)
        case tree.Pool():
            return _pool(node)
        case tree.Group(members):
            totals = msg("the totals of {rolls}", rolls=_listed(members))
            clauses = _keep_and_count(node) or [msg("added up")]
            return verbatim((totals, *clauses))
        case tree.Extreme(members, True):
            return msg("the highest of {rolls}", rolls=_listed(members))
        case tree.Extreme(members):
            return msg("the lowest of {rolls}", rolls=_listed(members))
        case tree.Negative(tree.Number(value)):
            return verbatim(-value)
        case tree.Negative(of):
            return msg("minus {roll}", roll=_operand(of))
        case tree.Absolute(of):
            return msg("{roll} without its sign", roll=_operand(of))
        case tree.Sum(terms):
            return reduce(_add, terms[1:], _operand(terms[0]))
        case tree.Product(first, steps):
            words = _step(_operand(first), steps[0])
            for before, step in pairwise(steps):
                words = _step(_bracketed(words) if before.rounds else words, step)
            return words
        case tree.Repeat(tree.Number(count), of):
            return plural(
                "{n} roll of {roll}",
                "the sum of {n} separate rolls of {roll}",
                count,
                roll=_operand(of),
            )
        case tree.Repeat(count, of):
            return _for_each(_operand(of), count)
        case tree.Comparison(left, relation, right):
            return msg(
                "whether the total of {roll} is {test}",
                roll=_words(left) if isinstance(left, tree.Sum) else _operand(left),
                test=_test(relation, _operand(right)),
            )
        case tree.Rating():
            return _rating(node)


def _operand(node: Node) -> Message:
    """In brackets, unless it is a number or plain dice."""
    match node:
        case tree.Number() | tree.Negative(tree.Number()):
            return _words(node)
        case tree.Pool(tree.Number(), sides, None, None, None, (), None) if not sides.tens:
            return _words(node)
    return _bracketed(_words(node))


def _bracketed(words: Message) -> Message:
    return msg("({roll})", roll=words)


def _for_each(roll: Message, count: Node) -> Message:
    return msg("{roll} for each point of {count}", roll=roll, count=_operand(count))


def _listed(members: tuple[Node, ...]) -> Message:
    *others, last = map(_operand, members)
    return msg("{others} and {last}", others=tuple(others), last=last) if others else last


def _add(so_far: Message, term: Node) -> Message:
    if isinstance(term, tree.Negative):
        return msg("{roll} minus {term}", roll=so_far, term=_operand(term.of))
    return msg("{roll} plus {term}", roll=so_far, term=_operand(term))


def _step(so_far: Message, step: tree.Step) -> Message:
    by = _decimal(step.by) if isinstance(step.by, Decimal) else _operand(step.by)
    if step.divide:
        words = msg("{roll} divided by {divisor}", roll=so_far, divisor=by)
    else:
        words = msg("{roll} times {factor}", roll=so_far, factor=by)
    if step.rounding == "ceil":
        return msg("{roll}, rounded up", roll=words)
    if step.rounding == "round":
        return msg("{roll}, rounded to the nearest with halves up", roll=words)
    return msg("{roll}, rounded down", roll=words) if step.rounds else words


def _decimal(value: Decimal) -> Message:
    # A message shows a number to two places, which would misstate 0.125.
    return verbatim(float(value) if value == round(value, 2) else f"{value:f}")


def _test(relation: str, value: Message | int) -> Message:
    return {
        "=": msg("exactly {value}", value=value),
        "<": msg("less than {value}", value=value),
        "<=": msg("{value} or less", value=value),
        ">": msg("more than {value}", value=value),
        ">=": msg("{value} or more", value=value),
    }[relation]


def _faces(conditions: Conditions) -> Message:
    *others, last = (
        verbatim(each.number) if each.relation == "=" else _test(each.relation, each.number)
        for each in conditions
    )
    return msg("{others} or {last}", others=tuple(others), last=last) if others else last


def _dice(count: int, sides: Sides) -> Message:
    if sides.tens:
        return plural(
            "{n} roll of two six-sided dice as tens and units",
            "{n} rolls of two six-sided dice as tens and units",
            count,
        )
    if sides == FUDGE:
        return plural("{n} Fudge die", "{n} Fudge dice", count)
    return plural(
        "{n} die with {sides} sides", "{n} dice with {sides} sides", count, sides=sides.high
    )


def _pool(pool: tree.Pool) -> Message:
    if isinstance(pool.count, tree.Number):
        clauses = [_dice(pool.count.value, pool.sides)]
    else:
        clauses = [_for_each(_dice(1, pool.sides), pool.count)]
    if (reroll := pool.reroll) and reroll.once:
        clauses.append(msg("rerolling once on {faces}", faces=_faces(reroll.on)))
    elif reroll:
        clauses.append(msg("rerolling every time on {faces}", faces=_faces(reroll.on)))
    if pool.explosion:
        clauses.append(_explosion(pool.explosion, pool.sides))
    if pool.clamp and pool.clamp.least is not None:
        clauses.append(msg("each counting as at least {least}", least=pool.clamp.least))
    if pool.clamp and pool.clamp.most is not None:
        clauses.append(msg("each counting as at most {most}", most=pool.clamp.most))
    return verbatim((*clauses, *_keep_and_count(pool)))


def _explosion(explosion: Explosion, sides: Sides) -> Message:
    faces = _faces(explosion.on)
    if explosion.kind is Burst.EXPLODE:
        return msg("exploding into another die on {faces}", faces=faces)
    if explosion.kind is Burst.ONCE:
        return msg("exploding once into another die on {faces}", faces=faces)
    if explosion.kind is Burst.COMPOUND:
        return msg("adding another roll to the same die on {faces}", faces=faces)
    extra, _ = explosion.extra(sides)
    return msg("penetrating on {faces} to add a {die} less 1", faces=faces, die=die_name(extra))


def _keep_and_count(node: tree.Pool | tree.Group) -> list[Message]:
    clauses = list(map(_selection, node.selections))
    if tally := node.tally:
        clauses.append(msg("counting successes on {faces}", faces=_faces(tally.successes)))
        if tally.failures:
            clauses.append(msg("less failures on {faces}", faces=_faces(tally.failures)))
    return clauses


def _selection(selection: Selection) -> Message:
    count = selection.count
    if selection.keep and selection.highest:
        return plural("keeping the highest", "keeping the {n} highest", count)
    if selection.keep:
        return plural("keeping the lowest", "keeping the {n} lowest", count)
    if selection.highest:
        return plural("dropping the highest", "dropping the {n} highest", count)
    return plural("dropping the lowest", "dropping the {n} lowest", count)


def _rating(rating: tree.Rating) -> Message:
    dice = _dice(rating.dice, D6)
    plus = tree.Number(abs(rating.plus))
    clauses = [
        _add(dice, plus if rating.plus > 0 else tree.Negative(plus)) if rating.plus else dice
    ]
    if rating.blunder is not None:
        clauses.append(msg("a blunder at a mean of {mean} or less", mean=rating.blunder))
    if (bonus := rating.bonus) and bonus.most == 1:
        clauses.append(msg("one bonus die at a mean of {mean} or more", mean=bonus.mean))
    elif bonus:
        clauses.append(
            msg(
                "up to {most} bonus dice at a mean of {mean} or more, stopping after one under "
                "{face}",
                most=bonus.most,
                mean=bonus.mean,
                face=bonus.stop_under,
            )
        )
    return verbatim(tuple(clauses))
