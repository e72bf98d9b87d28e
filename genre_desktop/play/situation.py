"""Gathers all that bears on a character from outside the sheet."""

from genre_desktop.base.messages import msg, verbatim
from genre_desktop.base.modifiers import Modifier
from genre_desktop.campaign.character import Character
from genre_desktop.campaign.model import Campaign
from genre_desktop.systems.system import Situation


def age_of(campaign: Campaign, character: Character) -> int | None:
    if character.born is None:
        return None
    until = campaign.now if character.died is None else character.died
    return campaign.calendar.age(character.born, until)


def situation_of(campaign: Campaign, character: Character) -> Situation:
    changes = (
        Modifier(it.target, it.amount, verbatim(it.note) if it.note else msg("temporary change"))
        for it in character.changes
    )
    return Situation(
        house=campaign.house,
        modifiers=(*changes,),
        overrides=character.overrides,
        age=age_of(campaign, character),
        sex=character.sex,
        creating=character.creating,
        now=campaign.now,
        night=campaign.night,
    )
