"""The GENRE sheet: attributes, Luck and skills."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QLayout, QWidget

from genre_desktop.base.language import percent, tr
from genre_desktop.base.messages import msg, term
from genre_desktop.systems.genre import values
from genre_desktop.systems.genre.sheet import AVERAGE, HIGHEST_SCORE, GenreSheet
from genre_desktop.systems.genre.tables import ATTRIBUTES, SKILLS, Attribute, Rank
from genre_desktop.systems.system import Rollable
from ui.models.character import CharacterForm, CharacterModel
from ui.models.table import Column, Editing
from ui.sheets.tile import Tile, value_text
from ui.theme import SMALL
from ui.widgets.editors import ChoiceEdit, NumberEdit
from ui.widgets.layout import STRETCH, card, column, grid, row
from ui.widgets.meter import Meter
from ui.widgets.table import Table


class _SkillRow(NamedTuple):
    roll: Rollable
    rank: Rank | None


class GenreSheetView(QWidget):
    def __init__(self, model: CharacterModel[GenreSheet]) -> None:
        super().__init__()
        self._model = model
        form = CharacterForm(model, self)
        attributes = form.rebuilt(
            lambda: (model.situation.house[ATTRIBUTES], model.character.creating), self._attributes
        )
        luck = form.bind(Meter(), lambda: values.luck(model.sheet, model.situation))
        self.skills = form.bind(self._skill_table(), self._skill_rows)
        left = column(card(tr("Attributes"), attributes), card("", luck), STRETCH)
        self.setLayout(row((left, 1), (card(tr("Skills"), self.skills), 2)))

    def _attributes(self, form: CharacterForm) -> QLayout:
        tiles = [self._attribute(form, it) for it in self._model.situation.house[ATTRIBUTES]]
        return grid([*tiles], columns=2)

    def _attribute(self, form: CharacterForm, attribute: Attribute) -> QLayout:
        model, name = self._model, term(attribute.name)
        tile = Tile(name, partial(model.load, attribute.id))
        form.bind(tile, lambda: model.rollables[attribute.id].value)
        if not model.character.creating:
            return column(tile)
        score = NumberEdit(name, 0, HIGHEST_SCORE)
        form.field(score, "sheet", "attributes", attribute.id, default=AVERAGE)
        return column(tile, score, spacing=SMALL)

    def _skill_rows(self) -> list[_SkillRow]:
        model = self._model
        skills = model.situation.house[SKILLS]
        return [_SkillRow(model.rollables[it.id], model.sheet.ranks.get(it.id)) for it in skills]

    def _skill_table(self) -> Table[_SkillRow]:
        model = self._model
        ranking: Editing[_SkillRow] = Editing(
            value=lambda it: it.rank,
            write=lambda it, rank: model.set(
                msg("Change a rank"), ("sheet", "ranks", it.roll.key), rank
            ),
            editor=lambda _: ChoiceEdit(tr("Rank"), [(None, "–"), *Rank]),
            allowed=lambda _: model.character.creating,
        )
        table: Table[_SkillRow] = Table(
            model.desk,
            tr("Skills"),
            [
                Column(tr("Skill"), lambda it: it.roll.label),
                Column(
                    tr("Rank"),
                    lambda it: it.rank.label if it.rank else "–",
                    editing=ranking,
                    width=9,
                ),
                Column(
                    tr("Value"),
                    lambda it: value_text(it.roll.value),
                    lambda it: it.roll.value,
                    numeric=True,
                    width=4,
                ),
                Column(
                    tr("Chance"),
                    lambda it: percent(min(max(it.roll.value.total, 0), 20) / 20),
                    numeric=True,
                    width=6,
                ),
            ],
        )
        table.picked.connect(lambda it: model.load(it.roll.key))
        return table
