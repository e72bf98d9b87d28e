"""The forms under the skill table: a new skill, a new focus, and doing without."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from genre_desktop.base.language import tr
from genre_desktop.base.messages import msg, term
from genre_desktop.campaign.log import Kind
from genre_desktop.systems.morkalder import advancement, fallback
from genre_desktop.systems.morkalder.fallback import Lack, Way
from genre_desktop.systems.morkalder.rating import Rating
from genre_desktop.systems.morkalder.sheet import Skill
from genre_desktop.systems.morkalder.tables import SKILLS, KnownSkill
from ui.models.character import CharacterForm
from ui.sheets.morkalder.parts import Model, footing_options, rating_edit
from ui.sheets.rivals import narrow
from ui.theme import SMALL
from ui.widgets.controls import Label, button
from ui.widgets.editors import ChoiceEdit, TextEdit, Toggle
from ui.widgets.layout import column, row
from ui.widgets.suggesting import SuggestingEdit


class _SkillForm(QWidget):
    """A skill's name and attribute. A known name chooses its own attribute."""

    def __init__(self, model: Model, hint: str) -> None:
        super().__init__()
        self._model = model
        self._guessed = False  # the attribute came with the name, and goes with it
        self._form = CharacterForm(model, self)
        self.name = SuggestingEdit(tr("Skill"), hint)
        self.footing = narrow(ChoiceEdit(tr("Attribute")))
        self.footing.setPlaceholderText(tr("Attribute"))
        self._form.watch(lambda: footing_options(model), self.footing.set_options)
        self._form.watch(self._known, self.name.suggest)
        self.name.edited.connect(self._follow_name)

    def _known(self) -> dict[str, str]:
        known: tuple[KnownSkill | Skill, ...] = (
            *self._model.situation.house[SKILLS],
            *self._model.sheet.skills,
        )
        return {it.name: it.attribute for it in known}

    def _follow_name(self, name: str) -> None:
        if name in self._known() or self._guessed:
            self.footing.set_value(self._known().get(name))
        self._guessed = name in self._known()


class NewSkillForm(_SkillForm):
    def __init__(self, model: Model) -> None:
        super().__init__(model, tr("Pick a skill, or name your own"))
        self.add = button(tr("Add"), self._add)
        self.name.returnPressed.connect(self._add)
        self._form.watch(
            lambda: tr("Add") if model.character.creating else tr("Begin training"),
            self.add.setText,
        )
        self.setLayout(row((self.name, 3), (self.footing, 2), self.add))

    def _add(self) -> None:
        name, footing, before = self.name.value(), self.footing.value(), self._model.sheet
        if name and footing is None:
            self.footing.setFocus()
            self._model.desk.notify(msg("Choose the attribute that {skill} rests on.", skill=name))
            return
        self._model.act(
            msg("New skill"),
            Kind.ADVANCEMENT,
            lambda sheet, situation, _: advancement.learn(sheet, situation, name, footing),
        )
        if self._model.sheet is not before:
            self.name.clear_soon()
            self.footing.set_value(None)


def _skill_options(model: Model, *, focuses: bool) -> list[tuple[str, object]]:
    return [(it.id, term(it.name)) for it in model.sheet.listed if focuses or not it.focus_of]


class NewFocusForm(QWidget):
    def __init__(self, model: Model) -> None:
        super().__init__()
        self._model = model
        form = CharacterForm(model, self)
        self.base = narrow(ChoiceEdit(tr("Skill to focus")))
        self.name = TextEdit(tr("Focus"), tr("Focus"))
        self.equipment = TextEdit(tr("Equipment"), tr("Equipment, if any"))
        self.add = button(tr("Add"), self._add)
        for editor in (self.name, self.equipment):
            editor.returnPressed.connect(self.add.click)
        form.watch(partial(_skill_options, model, focuses=False), self.base.set_options)
        form.watch(lambda: bool(model.sheet.skills), self.add.setEnabled)
        self.setLayout(row((self.base, 1), (self.name, 1), (self.equipment, 1), self.add))

    def _add(self) -> None:
        before = self._model.sheet
        if (base := before.skill(self.base.value())) is None:
            return
        name, equipment = self.name.text(), self.equipment.text()
        self._model.act(
            msg("New focus"),
            Kind.ADVANCEMENT,
            lambda sheet, situation, _: advancement.focus(sheet, situation, base, name, equipment),
        )
        if self._model.sheet is not before:
            self.name.clear()
            self.equipment.clear()


class LackForm(_SkillForm):
    """What the GM allows in place of a skill, and which of it gives most dice."""

    def __init__(self, model: Model, load: Callable[[Lack], None]) -> None:
        super().__init__(model, tr("The skill that is called for"))
        self.related = narrow(ChoiceEdit(tr("A related skill")))
        self.related_minus = rating_edit(tr("Minus on the related skill"), Rating(1))
        self.bare = Toggle(tr("The bare attribute"))
        self.bare.set_value(True)
        self.bare_minus = rating_edit(tr("Minus on the attribute"), Rating(1))
        self.verdict = Label(wrap=True)
        self.use = button(tr("Use the best"), lambda: load(self._lack()), "primary")
        self.name.returnPressed.connect(self.use.click)
        nothing = ("", msg("No related skill"))
        self._form.watch(
            partial(_skill_options, model, focuses=True),
            lambda options: self.related.set_options([nothing, *options]),
        )
        self._form.watch(self._ways, self._show)
        minuses = (self.related_minus, self.bare_minus)
        for editor in (self.name, self.footing, self.related, self.bare, *minuses):
            editor.edited.connect(self._form.refresh)
        for minus in minuses:
            minus.setMaximumWidth(self.fontMetrics().horizontalAdvance("0" * 7))
        self.setLayout(
            column(
                row((self.name, 3), (self.footing, 2)),
                row(
                    (self.related, 1),
                    Label("−"),
                    self.related_minus,
                    Label(" "),
                    self.bare,
                    Label("−"),
                    self.bare_minus,
                    spacing=SMALL,
                ),
                row((self.verdict, 1), self.use),
                spacing=SMALL + 2,
            )
        )

    def _lack(self) -> Lack:
        def minus(typed: Rating) -> Rating:
            return max(typed, -typed)  # with or without its sign

        return Lack(
            self.name.value(),
            self.footing.value(),
            self.related.value(),
            minus(self.related_minus.value()),
            minus(self.bare_minus.value()) if self.bare.value() else None,
        )

    def _ways(self) -> list[tuple[Way, Rating]]:
        """The best first."""
        if not self.name.value() or self.footing.value() is None:
            return []
        found = fallback.ways(self._model.sheet, self._model.situation, self._lack())
        ratings = ((way, value.rating) for way, value in found.items())
        return sorted(ratings, key=lambda it: it[1], reverse=True)

    def _show(self, ways: list[tuple[Way, Rating]]) -> None:
        self.use.setEnabled(bool(ways))
        words = [
            msg("{rating} with {way}", way=way.label, rating=str(rating)) for way, rating in ways
        ]
        if len(words) > 1:
            told = msg("Best: {best} (against {others})", best=words[0], others=tuple(words[1:]))
        else:
            told = (
                words[0]
                if words
                else msg("Give the skill, its attribute, and what may stand in for it.")
            )
        self.verdict.set_value(told)
