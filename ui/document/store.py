"""Keeps the document in its file."""

import re
from itertools import count
from pathlib import Path

import appdirs
from PySide6.QtCore import QIODevice, QObject, QSaveFile, QTimer, Signal

from genre_desktop.base.messages import msg
from genre_desktop.campaign import format as campaign_format
from genre_desktop.campaign.log import Entry
from genre_desktop.campaign.model import Campaign
from ui.document.document import Document

AUTOSAVE_MS = 500


def data_folder() -> Path:
    return Path(appdirs.user_data_dir("genre-desktop", appauthor=False))


def file_stem(name: str) -> str:
    """A name that is safe as a file's name on every system."""
    return re.sub(r"[^\w\- ]+", "_", name).strip()[:60] or "campaign"


class Store(QObject):
    status = Signal(object)  # a Message

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.path: Path | None = None
        self._timer = QTimer(self, singleShot=True, interval=AUTOSAVE_MS)
        self._timer.timeout.connect(self._write)
        document.changed.connect(self._schedule)

    def open(self, path: Path) -> None:
        contents = campaign_format.read(path)
        self._switch(path, contents.campaign, contents.log)
        self._timer.stop()
        self.status.emit(msg("Saved"))

    def create(self, campaign: Campaign, log: tuple[Entry, ...] = ()) -> None:
        folder = data_folder() / "campaigns"
        folder.mkdir(parents=True, exist_ok=True)
        stem = file_stem(campaign.name)
        paths = (folder / (f"{stem} {n}.json" if n > 1 else f"{stem}.json") for n in count(1))
        self._switch(next(path for path in paths if not path.exists()), campaign, log)
        self.flush()

    def save_as(self, path: Path) -> None:
        self.path = path
        self._write()

    def flush(self) -> None:
        if self._timer.isActive():
            self._write()

    def _switch(self, path: Path, campaign: Campaign, log: tuple[Entry, ...]) -> None:
        self.flush()
        self.path = path
        self._document.load(campaign, log)

    def _schedule(self) -> None:
        if self.path and not self._timer.isActive():
            self._timer.start()
            self.status.emit(msg("Saving…"))

    def _write(self) -> None:
        self._timer.stop()
        file = QSaveFile(str(self.path))
        if file.open(QIODevice.OpenModeFlag.WriteOnly):
            file.write(campaign_format.encode(self._document.campaign, self._document.log))
            if file.commit():
                self.status.emit(msg("Saved"))
                return
        self.status.emit(msg("Not saved: {cause}", cause=file.errorString()))
