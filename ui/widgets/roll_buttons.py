"""The choice between the app's dice and real ones."""

from collections.abc import Callable

from PySide6.QtWidgets import QPushButton, QWidget

from genre_desktop.base.language import tr
from genre_desktop.base.messages import msg
from ui.widgets.controls import button, tip
from ui.widgets.layout import row

_JOINED = """
#app { border-top-right-radius: 0; border-bottom-right-radius: 0; }
#mine { border-top-left-radius: 0; border-bottom-left-radius: 0; }
"""


class RollButtons(QWidget):
    """One control in two halves: the app's dice, and real ones. `roll` is told which was hit."""

    def __init__(self, text: object, roll: Callable[[bool], object], role: str = "") -> None:
        super().__init__()
        self.app: QPushButton = button(text, lambda: roll(False), role)
        self.mine: QPushButton = button(tr("My dice"), lambda: roll(True))
        self.mine.setAccessibleName(str(msg("{what}, with my dice", what=str(text))))
        self.mine.setToolTip(tip(self.mine.accessibleName()))
        self.app.setObjectName("app")
        self.mine.setObjectName("mine")
        self.setStyleSheet(_JOINED)
        self.setLayout(row((self.app, 1), self.mine, spacing=0))
