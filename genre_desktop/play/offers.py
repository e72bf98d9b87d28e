"""A roll that is ready in the dice panel: whose it is, what the user may adjust, where it lands."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from genre_desktop.base.messages import Message, msg
from genre_desktop.base.modifiers import Explained
from genre_desktop.campaign.log import Kind, Step, entry
from genre_desktop.campaign.model import Campaign
from genre_desktop.campaign.queries import Query
from genre_desktop.dice.rollers import Roller
from genre_desktop.dice.rules import RULES, Arguments
from genre_desktop.play.rulebook import result_of
from genre_desktop.play.situation import situation_of
from genre_desktop.systems.registry import system_of
from genre_desktop.systems.system import Rollable

# Given the rule's arguments and its result: the campaign after it, and what to add to the entry.
Landing = Callable[[Campaign, Arguments, Any], tuple[Campaign, tuple[Message, ...]]]


@dataclass(frozen=True)
class Offer:
    """`fixed`, `added` and `most` are as in Rollable; `presets` start the user's fields."""

    title: Message
    rule: str
    fixed: Arguments = field(default_factory=dict)
    added: Mapping[str, int] = field(default_factory=dict)
    most: Mapping[str, int] = field(default_factory=dict)
    presets: Arguments = field(default_factory=dict)
    explanation: tuple[Explained | Message, ...] = ()
    characters: tuple[str, ...] = ()
    land: Landing | None = None

    def query(self, chosen: Arguments) -> Query:
        arguments = RULES[self.rule].read({**self.presets, **chosen, **self.fixed})
        for name, most in self.most.items():
            arguments[name] = min(arguments[name], most)
        for name, amount in self.added.items():
            arguments[name] += amount
        return Query(self.rule, arguments)

    def roll(self, chosen: Arguments, campaign: Campaign, dice: Roller) -> tuple[Step, Any]:
        """The step to record, and the rule's result."""
        query, rule = self.query(chosen), RULES[self.rule]
        result = result_of(query, campaign.house, dice)
        told: tuple[Message, ...] = ()
        if self.land:
            campaign, told = self.land(campaign, query.arguments, result)
        caption = rule.caption(query.arguments, campaign.house)
        what = (
            msg("{what} ({caption})", what=self.title, caption=caption) if caption else self.title
        )
        message = msg("{what}: {result}", what=what, result=(rule.words(result), *told))
        return (campaign, (entry(campaign, Kind.ROLL, message, self.characters, dice),)), result


# Asked again after every change, so that the odds follow the sheet. None: it is gone.
OfferSource = Callable[[Campaign], Offer | None]


def rollables_of(campaign: Campaign, character_id: str) -> dict[str, Rollable]:
    character = campaign.character(character_id)
    system = system_of(character.sheet)
    return {
        it.key: it for it in system.rollables(character.sheet, situation_of(campaign, character))
    }


def sheet_roll(character_id: str, key: str) -> OfferSource:
    """The roll of one value on a character's sheet."""

    def land(
        campaign: Campaign, arguments: Arguments, result: Any
    ) -> tuple[Campaign, tuple[Message, ...]]:
        character = campaign.character(character_id)
        sheet, told = system_of(character.sheet).after_roll(
            character.sheet, situation_of(campaign, character), key, arguments, result
        )
        return campaign.with_character(replace(character, sheet=sheet)), told

    def offer(campaign: Campaign) -> Offer | None:
        if character_id not in campaign.by_id:
            return None
        if not (rollable := rollables_of(campaign, character_id).get(key)):
            return None
        return Offer(
            msg("{who} · {what}", who=campaign.character(character_id).name, what=rollable.label),
            rollable.rule,
            rollable.fixed,
            rollable.added,
            rollable.most,
            explanation=(rollable.value,),
            characters=(character_id,),
            land=land,
        )

    return offer
