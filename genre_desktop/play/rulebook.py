"""Every registered rule, and the odds and rolls of a query: an expression or a rule alike."""

from __future__ import annotations

import re
from collections import defaultdict
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any

import genre_desktop.birth.rules  # noqa: F401 - registers the rules of birth
from genre_desktop.base.house import House
from genre_desktop.base.language import tr
from genre_desktop.base.messages import Choice, InputError, msg
from genre_desktop.base.search import folded
from genre_desktop.campaign.queries import Query
from genre_desktop.dice.questions import Dice
from genre_desktop.dice.rules import RULES, Rule, Total
from genre_desktop.systems.registry import SYSTEMS

if TYPE_CHECKING:
    from genre_desktop.dice.distribution import Distribution

    # By result field: a curve for a number, a table for named outcomes.
    Odds = dict[str, Distribution | dict[Choice, float]]

_RULE_ID = re.compile(r"[a-z]{3,}\.[a-z_]+")


class Truth(Choice):
    """What a comparison comes to."""

    NO = "no", msg("No")
    YES = "yes", msg("Yes")

    @staticmethod
    def of(total: int) -> Truth:
        return Truth.YES if total else Truth.NO


def all_rules() -> list[Rule]:
    return [RULES[rule_id] for rule_id in sorted(RULES)]


def rule_named(text: str) -> Rule | None:
    """The rule with this id or title."""
    wanted = text.strip().casefold()
    return next((it for it in RULES.values() if wanted in (it.id, str(it.title).casefold())), None)


def rules_matching(text: str) -> list[Rule]:
    """The rules in whose title or id each word of the text begins a word, shortest title first."""
    words = re.findall(r"\w+", folded(text))
    if not any(len(word) > 2 for word in words):
        return []
    found = []
    for rule in all_rules():
        known = re.findall(r"\w+", folded(f"{rule.title} {rule.id}"))
        if all(any(name.startswith(word) for name in known) for word in words):
            found.append(rule)
    return sorted(found, key=lambda rule: len(str(rule.title)))


def rules_by_game() -> dict[str, list[Rule]]:
    games = defaultdict(list)
    for rule in sorted(all_rules(), key=lambda rule: str(rule.title)):
        system = SYSTEMS.get(rule.id.partition(".")[0])
        games[system.name if system else tr("Pregnancy and birth")].append(rule)
    return dict(sorted(games.items()))


def rule_of(query: Query) -> Rule | None:
    """The rule that the query names, or None for a dice expression."""
    what = query.what.strip().lower()
    if what in RULES:
        return RULES[what]
    if _RULE_ID.fullmatch(what):
        nearest = get_close_matches(what, RULES, n=1, cutoff=0)[0]
        raise InputError(
            msg("There is no rule “{rule}”. The nearest is {nearest}.", rule=what, nearest=nearest)
        )
    if query.arguments:
        raise InputError(msg("A dice expression takes no {name}.", name=tuple(query.arguments)))
    return None


def odds_of(query: Query, house: House) -> Odds:
    # NumPy and lark load here, after the window's first paint.
    from genre_desktop.dice import odds, parse
    from genre_desktop.dice.distribution import Distribution
    from genre_desktop.dice.enumerator import outcomes

    rule = rule_of(query)
    if rule is None:
        return {"total": odds(parse(query.what))}
    results = outcomes(rule.bound(query.arguments, house))
    by_field: Odds = {}
    for field in rule.results:
        chances: defaultdict[Any, float] = defaultdict(float)
        for result, chance in results.items():
            chances[getattr(result, field.name)] += chance
        named = {choice: chances[choice] for choice in field.choices if choice in chances}
        by_field[field.name] = named or Distribution.of(chances)
    return by_field


def result_of(query: Query, house: House, dice: Dice) -> Any:
    rule = rule_of(query)
    if rule is None:
        return Total(dice.total(query.what))
    return dice.run(rule.bound(query.arguments, house))
