"""Starts the window."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QApplication

from ui import theme
from ui.document.store import data_folder
from ui.window import MainWindow


def run(arguments: Sequence[str]) -> int:
    app = QApplication(["genre-desktop"])
    app.setApplicationDisplayName("Genre Desktop")
    app.setWindowIcon(theme.icon("app"))
    settings = QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    theme.apply(app, dark=settings.value("theme", "dark" if system_is_dark else "") == "dark")
    window = MainWindow(settings)
    window.commands.start(Path(arguments[0]) if arguments else None)
    window.show()
    return app.exec()
