"""GENRE as the rest of the app sees it."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from genre_desktop.base.house import House
from genre_desktop.base.messages import Message, msg, term
from genre_desktop.base.modifiers import Explained
from genre_desktop.dice.rules import Arguments
from genre_desktop.systems.genre import checks, contests, extended, swimming, values, wounds  # noqa: F401
from genre_desktop.systems.genre.sheet import GenreSheet
from genre_desktop.systems.genre.tables import ATTRIBUTES, SKILLS
from genre_desktop.systems.system import Changed, Pool, Rollable, Situation, System


class Genre(System[GenreSheet]):
    id = "genre"
    name = "GENRE"

    def new_sheet(self, house: House) -> GenreSheet:
        return GenreSheet()

    def rollables(self, sheet: GenreSheet, situation: Situation) -> tuple[Rollable, ...]:
        luck_left = values.luck(sheet, situation).current

        def check(key: str, name: str, value: Explained, attributes: tuple[str, ...]) -> Rollable:
            modified = value.plus(*values.passing_changes(situation, attributes))
            return Rollable(
                key,
                term(name),
                modified,
                "genre.check",
                fixed={"value": value.total},
                added={"modifier": modified.total - value.total},
                most={"luck": luck_left},
            )

        attributes = (
            check(it.id, it.name, values.attribute_value(sheet, it), (it.id,))
            for it in situation.house[ATTRIBUTES]
        )
        skills = (
            check(it.id, it.name, values.skill_value(sheet, situation, it), it.attributes)
            for it in situation.house[SKILLS]
        )
        return (*attributes, *skills)

    def changeable(self, sheet: GenreSheet, house: House) -> Mapping[str, Message]:
        return {attribute.id: term(attribute.name) for attribute in house[ATTRIBUTES]}

    def after_roll(
        self, sheet: GenreSheet, situation: Situation, key: str, arguments: Arguments, result: Any
    ) -> Changed[GenreSheet]:
        useful = checks.useful_luck(arguments["value"] + arguments["modifier"], situation.house)
        spent = min(arguments["luck"], useful)
        if not spent:
            return sheet, ()
        told = msg("{points} Luck spent", points=spent)
        return replace(sheet, luck_spent=sheet.luck_spent + spent), (told,)

    def health(self, sheet: GenreSheet, situation: Situation) -> Pool:
        return values.toughness(sheet, situation)

    def damaged(self, sheet: GenreSheet, situation: Situation, amount: int) -> Changed[GenreSheet]:
        return replace(sheet, damage=max(0, sheet.damage + amount)), ()

    def physique(self, sheet: GenreSheet, situation: Situation) -> tuple[int, int]:
        return sheet.score("VIT"), sheet.score("STY")
