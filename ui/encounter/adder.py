"""The line that adds combatants, by name or in numbers."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import QCompleter, QMenu, QWidget

from genre_desktop.base.language import tr
from genre_desktop.base.messages import InputError, msg
from genre_desktop.play.encounter import muster
from genre_desktop.play.encounter.recruits import (
    PARTY,
    Recruit,
    Request,
    read_request,
    recruit,
    recruits,
    split_number,
)
from genre_desktop.systems.system import Power
from ui.encounter.model import SIDE_NAMES, FightModel
from ui.widgets.controls import add_action, button, menu_button
from ui.widgets.editors import ChoiceEdit, TextEdit
from ui.widgets.layout import row

_MOST_LISTED = 30


class Adder(QWidget):
    def __init__(self, model: FightModel) -> None:
        super().__init__()
        self._model = model
        self._side_chosen = False
        self.entry = TextEdit(tr("Who joins"), tr("A name, or “6 kobolds”"))
        self._suggestions = QStringListModel(self)
        completer = QCompleter(self._suggestions, self)
        completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.entry.setCompleter(completer)
        self.entry.edited.connect(self._suggest)
        self.entry.returnPressed.connect(self._add_typed)
        self.side = ChoiceEdit(tr("Side"), SIDE_NAMES.items())
        self.side.edited.connect(self._keep_side)
        self.power = ChoiceEdit(tr("Power of new characters"), Power)
        self.power.setToolTip(self.power.accessibleName())
        self.power.set_value(Power.ORDINARY)
        self.browse = menu_button("down", tr("Choose from the roster"), self._fill)
        self.add = button(tr("Add"), self._add_typed)
        self.setLayout(row((self.entry, 1), self.browse, self.side, self.power, self.add))

    def _keep_side(self) -> None:
        self._side_chosen = True

    def _candidates(self, numbered: bool) -> list[Recruit]:
        """Someone who is in the fight already can only be copied."""
        scene = self._model.scene
        inside = set() if numbered else {it.id for it in scene.fight.combatants}
        return [it for it in recruits(scene) if not (it.character and it.character.id in inside)]

    def _suggest(self, text: str) -> None:
        number, name = split_number(text)
        among = self._candidates(number is not None)
        prefix = "" if number is None else f"{number} "
        labels = [prefix + it.label for it in among if name.casefold() in it.label.casefold()]
        self._suggestions.setStringList(labels[:_MOST_LISTED])
        if not self._side_chosen:
            with suppress(InputError):
                self.side.set_value(read_request(text, among).likely_side)

    def _add_typed(self) -> None:
        text = self.entry.text()
        with self._model.desk.reporting():
            self._add(read_request(text, self._candidates(split_number(text)[0] is not None)))
            self.entry.clear()

    def _add(self, request: Request) -> None:
        side = self.side.value() if self._side_chosen else request.likely_side
        character = request.recruit.character if request.number is None else None
        typed = bool(self._model.scene.fight.count and character and character.player)
        action = recruit(self._model.id, request, side, self.power.value())
        self._model.desk.act(msg("Add to the fight"), action, typed=typed)

    def _add_players(self, ids: list[str]) -> None:
        typed = bool(self._model.scene.fight.count)
        action = muster.add(self._model.id, ids, PARTY)
        self._model.desk.act(msg("Add to the fight"), action, typed=typed)

    def _fill(self, menu: QMenu) -> None:
        among = self._candidates(numbered=False)
        players = [it for it in among if it.character and it.character.player]
        if len({it.system for it in players}) == 1:
            ids = [it.character.id for it in players if it.character]
            add_action(menu, tr("All the players’ characters"), partial(self._add_players, ids))
            menu.addSeparator()
        for each in [it for it in among if it.character][:_MOST_LISTED]:
            add_action(menu, each.label, partial(self._add, Request(each)))
        roles = menu.addMenu(tr("A new character"))
        for each in (it for it in among if not it.character):
            add_action(roles, each.label, partial(self._add, Request(each, 1)))
