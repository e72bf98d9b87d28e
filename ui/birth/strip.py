"""Above a character's sheet: today's effects of her pregnancy, and what it needs from the GM."""

from typing import Any

from PySide6.QtWidgets import QWidget

from genre_desktop.base.messages import msg
from genre_desktop.play.birth import tracker, words
from ui.birth.calls import Calls
from ui.models.character import CharacterModel
from ui.theme import SMALL
from ui.widgets.controls import Label, tip
from ui.widgets.layout import column

_MOST_EFFECTS = 4  # the first are those that count in play; the tooltip has the rest


class PregnancyStrip(QWidget):
    """Takes no room while there is nothing to say."""

    def __init__(self, model: CharacterModel[Any]) -> None:
        super().__init__()
        self._model = model
        self.line = Label(role="accent", wrap=True)
        self.line.setIndent(SMALL)
        self.calls = Calls(model.desk, lambda: model.id)
        self.setLayout(column(self.line, self.calls, spacing=SMALL))
        model.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        model, campaign = self._model, self._model.campaign
        told, effects = words.today(campaign, model.id), []
        if found := tracker.effects_on(campaign, model.character):
            pregnancy, row = found
            where = words.standing(campaign, pregnancy, model.desk.players_view)
            if pregnancy.ended is None and not pregnancy.labour:
                stage = words.stage(pregnancy, campaign.now, model.desk.players_view)
                where = msg("Pregnant: {stage}", stage=stage)
            effects = [msg("{name} {value}", name=n, value=v) for n, v in words.effects(row)]
            told = [where, *effects[:_MOST_EFFECTS], *told]
        self.line.set_value("  ·  ".join(map(str, told)))
        self.line.setToolTip(tip("\n".join(map(str, effects))))
        self.line.setVisible(bool(told))
        self.calls.follow()
