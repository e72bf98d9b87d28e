"""The Encounter page: the fight in view, and "Who wins?"."""

from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QStackedWidget, QTabWidget, QWidget

from genre_desktop.base.language import tr
from genre_desktop.base.messages import msg
from genre_desktop.play.encounter import muster
from ui.birth.calls import Calls
from ui.desk import Desk
from ui.encounter.blow import BlowCard
from ui.encounter.combatants import CombatantsCard
from ui.encounter.duel import DuelView
from ui.encounter.model import SIDE_NAMES, FightModel, Stage
from ui.encounter.news import News
from ui.encounter.round import RoundCard
from ui.models.form import Form
from ui.theme import GAP, WIDE
from ui.widgets.controls import Label, add_action, button
from ui.widgets.editors import TextEdit
from ui.widgets.layout import EmptyState, Lazy, column, frame, row, scrolling


class EncounterPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.model = model = FightModel(desk, self)
        self.new_fight = button(tr("New fight"), self._prepare, "primary")
        empty = EmptyState(
            tr("No fight yet"),
            tr("Prepare one by name ahead of the game, or start one now. It is saved as it goes."),
            self.new_fight,
        )
        self.fight = Lazy(partial(FightView, model))
        self.duel = Lazy(partial(DuelView, model))
        stack = QStackedWidget()
        stack.addWidget(empty)
        stack.addWidget(self.fight)
        self.tabs = QTabWidget()
        self.tabs.addTab(stack, tr("Fight"))
        self.tabs.addTab(self.duel, tr("Who wins?"))
        self.setLayout(column(Calls(desk), (self.tabs, 1), margin=WIDE))
        Form(desk, self).watch(lambda: int(bool(model.fights)), stack.setCurrentIndex)

    def _prepare(self) -> None:
        self.model.prepare()
        view = self.fight.content
        assert isinstance(view, FightView)
        view.combatants.adder.entry.setFocus()


class FightView(QWidget):
    def __init__(self, model: FightModel) -> None:
        super().__init__()
        self._model = model
        self._form = form = Form(model.desk, self, model.changed)
        self.name = TextEdit(tr("Name of the fight"), tr("Name of the fight"))
        self.name.setProperty("role", "title")
        form.bind(
            self.name,
            lambda: model.scene.fight.name,
            lambda text: model.act(msg("Rename the fight"), muster.rename(model.id, text)),
        )
        self.fights = QPushButton()
        self.fights.setMenu(menu := QMenu(self.fights))
        menu.aboutToShow.connect(partial(self._fill_fights, menu))
        form.watch(
            lambda: str(msg("Fights ({count})", count=len(model.fights))),
            lambda text: self.fights.setText(f"{text}   "),
        )
        self.end = button("", model.end)
        form.watch(
            lambda: tr("End the fight") if model.scene.fight.count else tr("Discard"),
            self.end.setText,
        )
        self.cards = {
            Stage.BLOW: Lazy(partial(BlowCard, model)),
            Stage.ROUND: Lazy(partial(RoundCard, model)),
        }
        self.start = button(tr("Start the fight"), self._start, "primary")
        self.advice = Label(wrap=True)
        self._interlude = frame(row((self.advice, 1), self.start, margin=WIDE), "card")
        form.watch(self._advice, self.advice.setText)
        self.news = News(model)
        self.combatants = CombatantsCard(model)
        heading = row((self.name, 1), self.fights, self.end)
        heading.setContentsMargins(0, GAP, 0, 0)
        body = column(self._interlude, *self.cards.values(), self.news, (self.combatants, 1))
        self.setLayout(column(heading, (scrolling(body), 1)))
        form.watch(lambda: model.stage, self._show_stage)

    def _show_stage(self, stage: Stage) -> None:
        for own, card in self.cards.items():
            card.setVisible(stage is own)
        self._interlude.setVisible(stage not in self.cards)
        self.start.setVisible(stage is Stage.PREPARING)

    def _advice(self) -> str:
        scene = self._model.scene
        if self._model.stage is Stage.ALL_WAITING:
            return tr("Everyone is waiting. Pick someone below and choose “Act now”.")
        if self._model.stage is Stage.DECIDED:
            if not (sides := scene.sides_left()):
                return tr("Nobody is left standing. End the fight, or add more combatants.")
            told = msg(
                "Only one side is left: {side}. End the fight, or add more combatants.",
                side=SIDE_NAMES[min(sides)],
            )
            return str(told)
        if len({it.side for it in scene.fight.combatants}) < 2:
            return tr("Add combatants to two sides, from the roster or in numbers.")
        if scene.by_the_second:
            return tr("Starting rolls initiative, and pairs off those who engage nobody yet.")
        return tr("They act from the top down: pick a row and move it to set the order.")

    def _start(self) -> None:
        everyone = [it.id for it in self._model.scene.fight.combatants]
        self._model.act(msg("Start the fight"), muster.start(self._model.id), *everyone)

    def _fill_fights(self, menu: QMenu) -> None:
        menu.clear()
        for fight in self._model.fights:
            title = msg("{name} (under way)", name=fight.name) if fight.count else fight.name
            action = add_action(menu, title, partial(self._model.choose, fight.id))
            action.setCheckable(True)
            action.setChecked(fight.id == self._model.id)
        menu.addSeparator()
        add_action(menu, tr("New fight"), self._model.prepare)
