"""The odds of one query, ready to show."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from genre_desktop.base.fields import Field, fields_of
from genre_desktop.base.house import House
from genre_desktop.base.messages import Choice, Message, msg
from genre_desktop.campaign.queries import Query
from genre_desktop.play.odds.chances import Chance, Curve
from genre_desktop.play.rulebook import Total, Truth, odds_of, rule_of

Outcomes = Mapping[Choice, float]
_VERDICT = Field("total", msg("Outcome"), Truth)


@dataclass(frozen=True)
class Forecast:
    """Each of `fields` is in `curves` or in `outcomes`, by name."""

    fields: tuple[Field, ...]
    curves: Mapping[str, Curve]
    outcomes: Mapping[str, Outcomes]
    success: tuple[Choice, ...] = ()

    @property
    def verdict(self) -> Field | None:
        """The named result that says how it went."""
        named = [it for it in self.fields if it.name in self.outcomes]
        decisive = [it for it in named if self.success and isinstance(self.success[0], it.kind)]
        return next(iter(decisive + named), None)

    @property
    def main(self) -> Field:
        """The first result that is a number, if there is one."""
        return next((it for it in self.fields if it.name in self.curves), self.fields[0])

    @property
    def headline(self) -> Chance | None:
        """The chance of success, where it is known what that is."""
        if not (self.success and (verdict := self.verdict)):
            return None
        return Chance.among(self.outcomes[verdict.name], self.success)

    @property
    def success_name(self) -> Message:
        *others, last = (outcome.label for outcome in self.success)
        return msg("{others} or {last}", others=tuple(others), last=last) if others else last

    def value_in(self, result: Any, field: Field) -> Any:
        value = getattr(result, field.name)
        return Truth.of(value) if field is _VERDICT else value

    def luck(self, result: Any) -> tuple[Message, ...]:
        """How likely the outcome was and, unless it failed, where it stands on the curve."""
        told = []
        if verdict := self.verdict:
            outcome = self.value_in(result, verdict)
            chance = Chance.among(self.outcomes[verdict.name], (outcome,)).in_full
            told.append(msg("{outcome}: {chance}", outcome=outcome.label, chance=chance))
            if self.success and outcome not in self.success:
                return tuple(told)
        curve = self.curves.get(self.main.name)
        if curve and (standing := curve.luck(self.value_in(result, self.main))):
            told.append(standing)
        return tuple(told)


def forecast(query: Query, house: House) -> Forecast:
    from genre_desktop.dice.notation import parse  # lark loads after the first paint

    odds = odds_of(query, house)
    outcomes = {name: it for name, it in odds.items() if isinstance(it, dict)}
    totals = {name: it for name, it in odds.items() if not isinstance(it, dict)}
    if rule := rule_of(query):
        curves = {name: Curve.of(it) for name, it in totals.items()}
        return Forecast(rule.results, curves, outcomes, rule.success)
    expression = parse(query.what)
    curve = Curve(totals["total"], expression.low, expression.high)
    if not expression.is_comparison:
        return Forecast(fields_of(Total), {"total": curve}, {})
    truths: Outcomes = {
        Truth.of(total): curve.distribution.exactly(total)
        for total in (0, 1)
        if total in (expression.low, expression.high)
    }
    return Forecast((_VERDICT,), {}, {"total": truths}, (Truth.YES,))
