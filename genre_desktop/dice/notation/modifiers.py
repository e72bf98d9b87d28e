"""Reads the modifiers after dice or a group, and refuses those that make no sense."""

import re
from typing import cast

from lark import Token

from genre_desktop.base.messages import Message, msg
from genre_desktop.dice.notation import tree
from genre_desktop.dice.notation.bounds import LARGEST_TOTAL, bounds
from genre_desktop.dice.notation.dice import (
    Burst,
    Clamp,
    Condition,
    Conditions,
    Explosion,
    Reroll,
    Selection,
    Sides,
    Tally,
    window,
)
from genre_desktop.dice.notation.errors import NotationError
from genre_desktop.dice.notation.runs import Faces, faces_of, share
from genre_desktop.dice.notation.source import Source
from genre_desktop.dice.notation.tree import Node

_ORDER = {"REROLL": 0, "EXPLODE": 1, "CLAMP": 2, "KEEP": 3, "SUCCESS": 4, "FAILURE": 4}
_PARTS = re.compile(r"(?P<name>[a-z!]*)\s*(?P<relation>[<>=≤≥]*)\s*(?P<number>-?[0-9]+)?")
_RELATIONS = {"": "=", "==": "=", "≤": "<=", "≥": ">="}
_BURSTS = {"x": "!", "e": "!", "g": "p"}


def place(token: Token) -> tuple[int, int]:
    return cast("tuple[int, int]", (token.start_pos, token.end_pos))


def relation(spelled: str) -> str:
    return _RELATIONS.get(spelled, spelled)


def too_large(start: int, end: int) -> NotationError:
    fault = msg("This is too large: keep numbers and totals within {most}.", most=LARGEST_TOTAL)
    return NotationError(fault, start, end)


def whole(digits: str, token: Token) -> int:
    if abs(number := int(digits)) > LARGEST_TOTAL:
        raise too_large(*place(token))
    return number


class Modifier:
    """One modifier, as a name and perhaps a relation and a number: `ro`, `<`, 3."""

    def __init__(self, token: Token) -> None:
        parts = cast("re.Match[str]", _PARTS.fullmatch(token))
        self.kind = token.type
        self.start, self.end = place(token)
        self.name = parts["name"]
        self.relation = parts["relation"]
        self.number = whole(parts["number"], token) if parts["number"] else None

    def condition(self, default: int = 0) -> Condition:
        return Condition(relation(self.relation), default if self.number is None else self.number)

    def error(self, fault: Message) -> NotationError:
        return NotationError(fault, self.start, self.end)


class Modifiers:
    def __init__(self, source: Source, tokens: list[Token]) -> None:
        self._source = source
        self._all = [Modifier(token) for token in tokens]

    def pool(self, count: Node, sides: Sides) -> tree.Pool:
        self._check_order()
        reroll, explosion, clamp = self._reroll(), self._explosion(sides), self._clamp()
        selections, tally = self._selections(int(bounds(count).low)), self._tally()
        faces = extra = faces_of(sides, explosion.on if explosion else (), reroll)
        if explosion:
            extra = faces_of(*explosion.extra(sides), reroll)
        self._check_ending(extra)
        return tree.Pool(count, sides, reroll, explosion, clamp, selections, tally, faces, extra)

    def group(self, members: tuple[Node, ...]) -> tree.Group:
        for modifier in self._of("REROLL", "EXPLODE", "CLAMP"):
            raise modifier.error(
                msg("A group can only keep, drop and count. Put this on its dice.")
            )
        self._check_order()
        return tree.Group(members, self._selections(len(members)), self._tally())

    def _of(self, *kinds: str) -> list[Modifier]:
        return [modifier for modifier in self._all if modifier.kind in kinds]

    def _check_order(self) -> None:
        ordered = sorted(self._all, key=lambda modifier: _ORDER[modifier.kind])
        if ordered != self._all:
            right = "".join(self._source.typed[each.start : each.end] for each in ordered)
            fault = msg(
                "These modifiers are out of order. Write them as they take effect: {right}.",
                right=right,
            )
            raise self._source.fixable(fault, self._all[0].start, self._all[-1].end, right)

    def _reroll(self) -> Reroll | None:
        if not (rerolls := self._of("REROLL")):
            return None
        once = rerolls[0].name == "ro"
        for reroll in rerolls:
            if (reroll.name == "ro") != once:
                raise reroll.error(
                    msg("Use either r, which rerolls again and again, or ro, which rerolls once.")
                )
        return Reroll(_conditions(rerolls), once)

    def _explosion(self, sides: Sides) -> Explosion | None:
        if not (explosions := self._of("EXPLODE")):
            return None
        kinds = [Burst(_BURSTS.get(each.name, each.name)) for each in explosions]
        for explosion, kind in zip(explosions, kinds, strict=True):
            if kind is not kinds[0]:
                raise explosion.error(msg("Dice can explode in only one way. Remove this."))
            if not share(sides, (explosion.condition(sides.high),)):
                fault = msg("No face meets this condition, so the dice cannot explode on it.")
                raise self._or_comparison(fault, explosion)
        return Explosion(kinds[0], _conditions(explosions, sides.high))

    def _or_comparison(self, fault: Message, culprit: Modifier) -> NotationError:
        """What reads as the condition of an explosion may have been meant for the total."""
        offers = []
        for explosion in self._of("EXPLODE"):
            if explosion.relation:
                start = explosion.start + len(explosion.name)
                instead = f" {explosion.relation} {explosion.number}"
                label = msg("Compare the total")
                offers.append(self._source.offer(start, explosion.end, instead, label))
        return NotationError(fault, culprit.start, culprit.end, tuple(offers))

    def _clamp(self) -> Clamp | None:
        if not (clamps := self._of("CLAMP")):
            return None
        least = max((c.condition().number for c in clamps if c.name[1] == "i"), default=None)
        most = min((c.condition().number for c in clamps if c.name[1] == "a"), default=None)
        if least is not None and most is not None and least > most:
            raise clamps[-1].error(msg("The min of a die cannot be above its max."))
        return Clamp(least, most)

    def _selections(self, fewest: int) -> tuple[Selection, ...]:
        selections: tuple[Selection, ...] = ()
        for each in self._of("KEEP"):
            highest = each.name == "k" or each.name.endswith("h")
            selections += (Selection(each.name[0] == "k", highest, each.condition(1).number),)
            if each.name == "d" and not window(selections, fewest)[1]:
                fault = msg("This would drop every die. To add another die, put + before it.")
                error = self._or_comparison(fault, each)
                error.offers += (self._source.offer(each.start, each.start, "+"),)
                raise error
        return selections

    def _tally(self) -> Tally | None:
        successes, failures = self._of("SUCCESS"), self._of("FAILURE")
        if failures and not successes:
            raise failures[0].error(msg("Say what a success is first, as in 6d10cs>=8f1."))
        return Tally(_conditions(successes), _conditions(failures)) if successes else None

    def _check_ending(self, last_roll: Faces) -> None:
        if not last_roll.ending and not last_roll.exploding:
            raise self._of("REROLL")[-1].error(
                msg("Every face is rerolled, so this would never end. Leave a face, or use ro.")
            )
        if not last_roll.ending:
            fault = msg("Every face explodes, so this would never end. Leave a face, or use xo.")
            raise self._or_comparison(fault, self._of("EXPLODE")[-1])


def _conditions(modifiers: list[Modifier], default: int = 0) -> Conditions:
    return tuple(dict.fromkeys(modifier.condition(default) for modifier in modifiers))
