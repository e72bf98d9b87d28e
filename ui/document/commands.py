"""The Campaign menu's commands: new, open and save."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

import resources
from genre_desktop.base.language import tr
from genre_desktop.base.records import new_id
from genre_desktop.campaign import format as campaign_format
from genre_desktop.campaign.model import new_campaign
from ui.desk import Desk
from ui.document.store import Store, data_folder

EXAMPLE = resources.ROOT / "examples" / "ravnvik.json"
_LAST = "last_campaign"


class CampaignCommands(QObject):
    def __init__(self, desk: Desk, window: QWidget) -> None:
        super().__init__(window)
        self._desk = desk
        self._window = window
        self.store = Store(desk.document)
        self.store.status.connect(self._remember)

    def fill(self, menu: QMenu) -> None:
        key = QKeySequence.StandardKey
        menu.addAction(tr("New campaign"), QKeySequence(key.New), self.new)
        menu.addAction(tr("Open…"), QKeySequence(key.Open), self.choose)
        menu.addAction(tr("Open the example"), self.open_example)
        menu.addSeparator()
        menu.addAction(tr("Save"), QKeySequence(key.Save), self.store.flush)
        menu.addAction(tr("Save as…"), QKeySequence("Ctrl+Shift+S"), self.save_as)

    def start(self, path: Path | None) -> None:
        """Open the file that was asked for, or else the last one."""
        if last := path or self._desk.settings.value(_LAST):
            self.open(Path(str(last)))

    def may_close(self) -> bool:
        self.store.flush()
        return True

    def new(self) -> None:
        self.store.create(new_campaign(tr("New campaign")))

    def open_example(self) -> None:
        example = campaign_format.read(EXAMPLE)
        self.store.create(replace(example.campaign, id=new_id()), example.log)

    def open(self, path: Path) -> None:
        with self._desk.reporting():
            self.store.open(path.absolute())

    def choose(self) -> None:
        folder = str(data_folder() / "campaigns")
        if name := QFileDialog.getOpenFileName(self._window, tr("Open"), folder, "*.json")[0]:
            self.open(Path(name))

    def save_as(self) -> None:
        start = str(self.store.path)
        if name := QFileDialog.getSaveFileName(self._window, tr("Save as"), start, "*.json")[0]:
            self.store.save_as(Path(name))

    def _remember(self) -> None:
        self._desk.settings.setValue(_LAST, str(self.store.path))
