"""The main pane: attributes, skills and the ways to roll them."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QWidget

from genre_desktop.base.language import tr
from genre_desktop.base.messages import Message, msg, term
from genre_desktop.systems.morkalder import advancement, values
from genre_desktop.systems.morkalder.rating import Rating
from genre_desktop.systems.morkalder.sheet import Skill
from ui.models.character import CharacterForm
from ui.models.table import Column, Editing
from ui.sheets.morkalder import parts
from ui.sheets.morkalder.attributes import AttributesCard
from ui.sheets.morkalder.learning import LackForm, NewFocusForm, NewSkillForm
from ui.sheets.morkalder.rolling import RollBar
from ui.sheets.problems import problems_at
from ui.theme import SMALL
from ui.widgets.controls import button
from ui.widgets.editors import Editor, TextEdit
from ui.widgets.layout import STRETCH, card, column, row
from ui.widgets.panes import Panes
from ui.widgets.table import Table


class _Row(NamedTuple):
    skill: Skill
    attribute: str
    total: Rating
    shown: str
    explanation: str

    @property
    def note(self) -> Message:
        training = self.skill.rating.dice < 0 and not self.skill.equipment
        return msg("in training") if training else term(self.skill.equipment)


class SkillsPane(QWidget):
    def __init__(self, model: parts.Model) -> None:
        super().__init__()
        self._model = model
        self._picked = ""  # a second click on its name renames it
        form = CharacterForm(model, self)
        self.bar = RollBar(model)
        self.attributes = AttributesCard(model, self.bar.load)
        table = form.rebuilt(lambda: model.character.creating, self._table)
        self.tools = Panes(
            tr("Skill tools"),
            {
                tr("New skill"): lambda: NewSkillForm(model),
                tr("New focus"): lambda: NewFocusForm(model),
                tr("Lacking the skill"): lambda: LackForm(model, self.bar.load),
            },
        )
        self.remove = button(tr("Remove"), self._remove, "quiet")
        right = column(
            (card("", self.bar, (table, 1), problems_at(model, form, "skills")), 1),
            card("", row(self.tools.switch, STRETCH, self.remove), self.tools),
        )
        left = column((self.attributes, 1), problems_at(model, form, "attributes"), spacing=SMALL)
        self.setLayout(row((left, 3), (right, 8)))
        form.watch(
            lambda: model.character.creating and bool(model.sheet.skills), self.remove.setVisible
        )

    def _rows(self) -> list[_Row]:
        model, house = self._model, self._model.situation.house
        footings = dict(parts.footing_options(model))
        return [
            _Row(
                it,
                "" if it.focus_of else footings.get(it.attribute, it.attribute).strip(),
                values.skill_total(model.sheet, house, it),
                parts.shown(model, it.id),
                parts.explained(model, it.id),
            )
            for it in model.sheet.listed
        ]

    def _change(self, skill: Skill, **fields: Any) -> None:
        sheet = advancement.with_skill(self._model.sheet, replace(skill, **fields))
        self._model.set(msg("Change {field}", field=term(skill.name)), ("sheet",), sheet)

    def _editing(
        self,
        field: str,
        editor: Callable[[_Row], Editor],
        allowed: Callable[[_Row], bool] = lambda _: True,
    ) -> Editing[_Row]:
        return Editing(
            lambda it: getattr(it.skill, field),
            lambda it, value: self._change(it.skill, **{field: value}),
            editor,
            allowed,
        )

    def _creation_columns(self) -> list[Column[_Row]]:
        total: Editing[_Row] = Editing(
            lambda it: it.total,
            lambda it, total: self._change(it.skill, rating=it.skill.rating + total - it.total),
            lambda _: parts.rating_edit(tr("In all")),
        )
        return [
            Column(
                tr("Skill"),
                lambda it: parts.listed_name(it.skill),
                editing=self._editing(
                    "name", lambda _: TextEdit(tr("Skill")), lambda it: it.skill.id == self._picked
                ),
            ),
            Column(
                tr("Attribute"),
                lambda it: it.attribute,
                editing=self._editing(
                    "attribute",
                    lambda _: parts.footing_edit(self._model, tr("Attribute")),
                    lambda it: not it.skill.focus_of,
                ),
                width=16,
            ),
            Column(
                tr("Equipment"),
                lambda it: it.note,
                tone=lambda _: "muted",
                editing=self._editing(
                    "equipment",
                    lambda _: TextEdit(tr("Equipment")),
                    lambda it: bool(it.skill.focus_of),
                ),
                width=12,
            ),
            Column(
                tr("Added"),
                lambda it: it.skill.rating.signed,
                editing=self._editing("rating", lambda _: parts.rating_edit(tr("Added"))),
                numeric=True,
                width=7,
            ),
            Column(
                tr("In all"),
                lambda it: it.total,
                lambda it: it.explanation,
                lambda _: "accent",
                total,
                numeric=True,
                width=7,
            ),
        ]

    def _play_columns(self) -> list[Column[_Row]]:
        return [
            Column(tr("Skill"), lambda it: parts.listed_name(it.skill)),
            Column(tr("Attribute"), lambda it: it.attribute, tone=lambda _: "muted", width=16),
            Column(
                tr("Equipment at hand"),
                lambda it: it.note,
                tone=lambda _: "muted",
                editing=Editing(
                    lambda it: it.skill.equipped if it.skill.equipment else None,
                    lambda it, equipped: self._change(it.skill, equipped=equipped),
                    allowed=lambda it: bool(it.skill.equipment),
                ),
            ),
            Column(
                tr("Rating"),
                lambda it: it.shown,
                lambda it: it.explanation,
                lambda it: "accent" if it.shown == str(it.total) else "warning",
                numeric=True,
                width=7,
            ),
        ]

    def _table(self, form: CharacterForm) -> QLayout:
        creating = self._model.character.creating
        table = self.table = Table(
            self._model.desk,
            tr("Skills"),
            self._creation_columns() if creating else self._play_columns(),
            tr("No skills yet. Add one below: most people have about 4T in what they do."),
        )
        if creating:  # nearly every cell edits, and the odds should follow the edit
            table.pressed.connect(lambda at: self.bar.load(table.items.rows[at.row()].skill.id))
        table.picked.connect(self._pick)
        return column(form.bind(table, self._rows))

    def _pick(self, picked: _Row) -> None:
        self._picked = picked.skill.id
        self.bar.load(self._picked)

    def _remove(self) -> None:
        skill = (self.table.current or self.table.items.rows[-1]).skill
        label = msg("Remove {name}", name=term(skill.name))
        self._model.set(label, ("sheet",), advancement.forget(self._model.sheet, skill.id))
