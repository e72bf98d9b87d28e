"""The HackMaster sheet: a bar over its pages."""

from functools import partial

from PySide6.QtWidgets import QStackedWidget

from genre_desktop.base.language import tr
from genre_desktop.base.messages import Message, msg, term
from genre_desktop.systems.hackmaster import ledger
from genre_desktop.systems.hackmaster.sheet import HackmasterSheet
from ui.models.character import CharacterModel
from ui.sheets.hackmaster.background import BackgroundPage
from ui.sheets.hackmaster.build import BuildPage
from ui.sheets.hackmaster.combat import CombatPage
from ui.sheets.hackmaster.monster import MonsterPage
from ui.sheets.hackmaster.overview import Overview
from ui.sheets.hackmaster.skills import SkillsPage
from ui.sheets.hackmaster.state import Page, State
from ui.sheets.hackmaster.talents import TalentsPage
from ui.widgets.controls import Label
from ui.widgets.editors import Segments, Toggle
from ui.widgets.layout import STRETCH, Lazy, column, row

_PAGES: dict[str, tuple[Message, type[Page]]] = {
    "overview": (msg("Overview"), Overview),
    "build": (msg("Basics"), BuildPage),
    "background": (msg("Background"), BackgroundPage),
    "skills": (msg("Skills"), SkillsPage),
    "talents": (msg("Talents"), TalentsPage),
    "combat": (msg("Combat"), CombatPage),
}


class HackmasterSheetView(Page):
    def __init__(self, model: CharacterModel[HackmasterSheet]) -> None:
        super().__init__(state := State(model))
        self.pages = {key: Lazy(partial(page, state)) for key, (_, page) in _PAGES.items()}
        self.pages["monster"] = Lazy(partial(MonsterPage, state))
        self._stack = QStackedWidget()
        for page in self.pages.values():
            self._stack.addWidget(page)
        self.switch = Segments(tr("Part of the sheet"), [(it, _PAGES[it][0]) for it in _PAGES])
        self.switch.edited.connect(self._turn)
        self.method = self.field("method")
        self.advance = Toggle(tr("Unlock"))
        self.advance.setToolTip(tr("Advance the character: level, skills, talents and bonuses."))
        self.form.bind(self.advance, lambda: state.unlocked, state.set_advancing)
        self.summary = self.form.bind(Label(role="muted"), self._summary)
        self.summary.setMinimumWidth(1)
        bar = row(
            self.shown_if(lambda: not state.values.is_monster, self.switch),
            STRETCH,
            self.summary,
            self.shown_if(lambda: state.creating, self.method),
            self.shown_if(lambda: not state.creating, self.advance),
        )
        self.setLayout(column(bar, (self._stack, 1)))
        self.form.watch(lambda: state.creating, self._begin)
        self.form.watch(lambda: state.values.is_monster, self._turn)

    def _begin(self, creating: bool) -> None:
        self.switch.set_value("build" if creating else "overview")
        self._turn()

    def _turn(self, _: object = None) -> None:
        shown = "monster" if self.state.values.is_monster else self.switch.value()
        self._stack.setCurrentWidget(self.pages[shown])

    def _summary(self) -> Message | str:
        state, values = self.state, self.state.values
        if values.is_monster:
            return ""
        if state.unlocked and values.is_built:
            return msg("{points} BP left", points=ledger.ledger_of(values).left)
        if state.creating:
            return ""
        profession = [term(values.profession.name)] if values.profession else []
        level = msg("level {level}", level=state.sheet.level)
        return " · ".join(map(str, (term(values.race.name), *profession, level)))
