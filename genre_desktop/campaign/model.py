"""The campaign: one immutable value."""

from functools import cached_property
from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import replace

import genre_desktop.birth.tables
import genre_desktop.campaign.names  # noqa: F401 - a campaign's house rules may name any table
from genre_desktop.base.calendar import Calendar, Date, Moment
from genre_desktop.base.house import House
from genre_desktop.base.records import Record, new_id
from genre_desktop.birth.pregnancy import ActiveSpell, Pregnancy
from genre_desktop.campaign.character import Character
from genre_desktop.campaign.fight import Fight
from genre_desktop.campaign.queries import Comparison
from genre_desktop.systems.registry import AnySheet


class Portrait(Record, frozen=True):
    id: str  # the image's hash, so that it is stored once
    image: bytes


class Campaign(Record, frozen=True, dict=True):
    id: str
    name: str
    now: Moment
    night: Annotated[int, Meta(ge=1, le=999_999_999)] = 1  # an evening at the table
    calendar: Calendar = field(default_factory=Calendar)
    house: House = field(default_factory=House)
    characters: tuple[Character, ...] = ()
    pregnancies: tuple[Pregnancy, ...] = ()
    spells: tuple[ActiveSpell, ...] = ()
    fights: tuple[Fight, ...] = ()
    comparisons: tuple[Comparison, ...] = ()
    portraits: tuple[Portrait, ...] = ()

    def character(self, character_id: str) -> Character:
        return self.by_id[character_id]

    def with_character(self, character: Character) -> "Campaign":
        by_id = self.by_id | {character.id: character}
        changed = replace(self, characters=tuple(by_id.values()))
        vars(changed)["by_id"] = by_id  # spares each keystroke a loop over the roster
        return changed

    def with_sheet(self, character_id: str, sheet: AnySheet) -> "Campaign":
        return self.with_character(replace(self.character(character_id), sheet=sheet))

    def without_unused_portraits(self) -> "Campaign":
        used = {character.portrait for character in self.characters}
        return replace(self, portraits=tuple(it for it in self.portraits if it.id in used))

    @cached_property
    def by_id(self) -> dict[str, Character]:
        return {character.id: character for character in self.characters}

    @cached_property
    def pregnancies_by_mother(self) -> dict[str, list[Pregnancy]]:
        found: dict[str, list[Pregnancy]] = {}
        for pregnancy in self.pregnancies:
            found.setdefault(pregnancy.mother, []).append(pregnancy)
        return found


def new_campaign(name: str) -> Campaign:
    return Campaign(new_id(), name, now=Calendar().moment(Date(1000, 1, 1, 8 * 60)))
