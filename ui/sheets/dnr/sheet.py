"""The DNR sheet: pools and XP always in view, over three panes."""

from PySide6.QtWidgets import QWidget

from genre_desktop.base.language import tr
from ui.models.character import CharacterForm
from ui.sheets.dnr.advancement import AdvancementPane
from ui.sheets.dnr.memes import MemeList
from ui.sheets.dnr.new_meme import NewMemePane
from ui.sheets.dnr.parts import Model
from ui.sheets.dnr.pools import PoolStrip
from ui.sheets.dnr.skills import SkillsColumn
from ui.sheets.problems import problems_at
from ui.theme import SMALL
from ui.widgets.layout import column, row
from ui.widgets.panes import Panes


class MainPane(QWidget):
    def __init__(self, skills: SkillsColumn, memes: MemeList) -> None:
        super().__init__()
        self.skills, self.memes = skills, memes
        self.setLayout(row((skills, 5), (memes, 3)))


class DnrSheetView(QWidget):
    def __init__(self, model: Model) -> None:
        super().__init__()
        main, new_meme = tr("Skills and memes"), tr("New meme")
        self.pools = PoolStrip(model)
        self.panes: Panes = Panes(
            tr("Parts of the sheet"),
            {
                main: lambda: MainPane(
                    SkillsColumn(model), MemeList(model, lambda: self.panes.open(new_meme))
                ),
                new_meme: lambda: NewMemePane(model, lambda: self.panes.open(main)),
                tr("Advancement"): lambda: AdvancementPane(model),
            },
        )
        problems = problems_at(model, CharacterForm(model, self), "pools")
        self.setLayout(
            column(self.pools, problems, self.panes.switch, (self.panes, 1), spacing=SMALL)
        )
