"""The line where dice are typed, with a mark under the place of a fault."""

from PySide6.QtCore import QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QPen

from genre_desktop.base.language import tr
from ui.theme import colours
from ui.widgets.controls import restyle
from ui.widgets.editors import TextEdit

_FITS = 22  # letters in large type


class NotationField(TextEdit):
    recalled = Signal(int)  # 1 for an older roll, -1 for a newer

    def __init__(self, name: str) -> None:
        super().__init__(name, tr("Dice or a rule"))
        self.fault: tuple[int, int] | None = None
        self.holds_title = False  # the text names a loaded roll, and typing replaces it whole
        self._large = False

    def mark(self, fault: tuple[int, int] | None) -> None:
        self.fault = fault
        self.update()

    def enlarge(self) -> None:
        """Large type, except for text that would not fit."""
        self._large = True
        restyle(self, "role", "dice")
        self.setMinimumHeight(self.sizeHint().height())

    def hold(self, text: str, *, title: bool) -> None:
        self.set_value(text)
        self.setCursorPosition(0 if title else len(text))
        self.holds_title = title
        self.fit_type()

    def fit_type(self) -> None:
        if self._large:
            long = len(self.text()) > _FITS
            restyle(self, "role", "" if long else "dice")

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.holds_title and event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self.selectAll)  # after the click has placed the cursor

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.recalled.emit(1 if event.key() == Qt.Key.Key_Up else -1)
        else:
            types = event.text().isprintable() and event.text()
            erases = event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)
            if self.holds_title and (
                types or erases or event.matches(QKeySequence.StandardKey.Paste)
            ):
                self.selectAll()
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.fault is None:
            return
        advance, text, cursor = self.fontMetrics().horizontalAdvance, self.text(), self.cursorRect()
        origin = cursor.center().x() - advance(text, self.cursorPosition())
        left, right = (origin + advance(text[:end]) for end in self.fault)
        xs = range(max(0, left), min(self.width(), max(right, left + advance("0"))) + 1, 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colours().danger), 1.4))
            painter.drawPolyline(
                [QPointF(x, cursor.bottom() - n % 2 * 2) for n, x in enumerate(xs)]
            )
