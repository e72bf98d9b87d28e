"""Today's effects and checks, and all that has happened so far."""

from PySide6.QtWidgets import QLayout, QWidget

from genre_desktop.base.language import tr
from genre_desktop.base.messages import Message, msg
from genre_desktop.play.birth import injuries, rolls, sickness, tracker, words
from genre_desktop.play.birth.moods import roll_moods
from genre_desktop.play.birth.needs import is_at_risk
from ui.birth.model import PregnancyForm, PregnancyModel
from ui.birth.parts import RollButtons, enabled_when, shown_when
from ui.widgets.controls import Label, button
from ui.widgets.editors import Toggle
from ui.widgets.layout import STRETCH, card, column, grid, row


class Today(QWidget):
    def __init__(self, model: PregnancyModel) -> None:
        super().__init__()
        self._model = model
        form = PregnancyForm(model, self)
        ahead = form.bind(
            Label(role="muted", wrap=True),
            lambda: (
                words.next_change(model.campaign, model.pregnancy, model.desk.players_view) or ""
            ),
        )
        effects = card(
            tr("Effects today"),
            form.rebuilt(self._effects, lambda _: self._effects_layout()),
            shown_when(form, ahead, ahead.text),
            corner=Label(tr("house values"), "muted"),
        )
        checks = shown_when(form, self._checks(form), lambda: model.is_running)
        events = form.rebuilt(self._events, lambda _: self._events_layout())
        self.setLayout(
            row(
                (column(effects, checks, STRETCH), 3),
                (column(card(tr("Events"), events), STRETCH), 2),
            )
        )

    def _checks(self, form: PregnancyForm) -> QWidget:
        model = self._model
        self.sick = form.bind(
            Toggle(tr("Morning sickness today")),
            lambda: sickness.is_sick_today(model.pregnancy, model.campaign.now),
            lambda on: model.set(
                msg("Morning sickness"), ("sick_on",), model.campaign.now if on else None
            ),
        )
        self.mood = RollButtons(
            tr("Mood check"),
            lambda typed: model.act(
                msg("Mood check"), lambda _: roll_moods([model.mother.id]), typed
            ),
        )
        self.injury = RollButtons(
            tr("Injury check"),
            lambda typed: model.act(msg("Injury check"), injuries.roll_injury, typed),
        )
        enabled_when(form, self.injury, lambda: is_at_risk(model.campaign, model.pregnancy))
        cast = button(tr("Spell failure"), lambda: model.desk.offer(rolls.casting(model.mother.id)))
        state = form.bind(
            Label(role="accent", wrap=True),
            lambda: "  ·  ".join(map(str, words.today(model.campaign, model.mother.id))),
        )
        return card(
            tr("Checks"),
            row(self.mood, self.injury, STRETCH),
            row(cast, self.sick, STRETCH),
            shown_when(form, state, state.text),
        )

    def _effects(self) -> list[tuple[Message, Message]]:
        effects = tracker.effects_of(self._model.campaign, self._model.pregnancy)
        return words.effects(effects) if effects else []

    def _effects_layout(self) -> QLayout:
        tiles: list[QWidget | QLayout] = [
            column(Label(name, "muted"), Label(value, "heading"), spacing=0)
            for name, value in self._effects()
        ]
        return grid(tiles, 3) if tiles else column(Label(tr("None."), "muted"))

    def _events(self) -> list[tuple[Message, Message]]:
        calendar, pregnancy = self._model.campaign.calendar, self._model.pregnancy
        events = [(calendar.moment_name(it.at), it.message) for it in reversed(pregnancy.events)]
        return [*events, (calendar.day_name(pregnancy.conceived), msg("conception"))]

    def _events_layout(self) -> QLayout:
        lines = (
            column(Label(when, "muted"), Label(what, wrap=True), spacing=0)
            for when, what in self._events()
        )
        return column(*lines)
