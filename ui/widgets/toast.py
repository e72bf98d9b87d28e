"""A message at the foot of the window. News fades; an error stays until dismissed or replaced."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from genre_desktop.base.language import tr
from genre_desktop.base.messages import Message
from ui.theme import WIDE
from ui.widgets.controls import Label, icon_button, restyle
from ui.widgets.layout import row

_NEWS_MS = 6000


class Toast(QFrame):
    def __init__(self, over: QWidget) -> None:
        super().__init__(over.window())
        self._over = over
        self.setProperty("role", "toast")
        self.label = Label(wrap=True)
        self.label.setIndent(WIDE)
        self.setLayout(
            row((self.label, 1), icon_button("remove", tr("Dismiss"), self.hide), margin=1)
        )
        self._timer = QTimer(self, singleShot=True, interval=_NEWS_MS)
        self._timer.timeout.connect(self.hide)
        over.installEventFilter(self)
        self.hide()

    def tell(self, message: Message, error: bool) -> None:
        self.label.set_value(message)
        restyle(self, "error", error)
        if error:
            self._timer.stop()
        else:
            self._timer.start()
        self._place()
        self.show()
        self.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        """One line fits over the status bar, and hides none of the page."""
        window, page = self.window(), self._over
        text = self.fontMetrics().boundingRect(page.rect(), 0, self.label.text())
        width = min(text.width() + 6 * WIDE, page.width() - 2 * WIDE)
        self.resize(width, self.heightForWidth(width))
        left = page.mapTo(window, page.rect().topLeft()).x() + (page.width() - width) // 2
        self.move(left, window.height() - self.height() - 1)
