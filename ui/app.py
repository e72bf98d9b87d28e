"""Starts the window."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from ui import preferences, theme
from ui.document.mishaps import Guard
from ui.document.places import data_folder
from ui.window import MainWindow


def run(arguments: Sequence[str]) -> int:
    app = QApplication(["genre-desktop"])
    app.setApplicationDisplayName("Genre Desktop")
    app.setWindowIcon(theme.icon("app"))
    settings = QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)
    preferences.apply(app, settings)
    window = MainWindow(settings)
    guard = Guard(window.commands)
    guard.watch_errors()
    guard.watch_exits(app)
    window.commands.start(Path(arguments[0]) if arguments else None)
    window.show()
    return app.exec()
