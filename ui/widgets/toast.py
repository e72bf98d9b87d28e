"""A message over the foot of the page. News fades; an error stays until dismissed or replaced."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from genre_desktop.base.language import tr
from genre_desktop.base.messages import Message
from ui.theme import WIDE
from ui.widgets.controls import Label, icon_button, restyle
from ui.widgets.layout import row

_NEWS_MS = 6000
_WIDEST = 560


class Toast(QFrame):
    def __init__(self, over: QWidget) -> None:
        super().__init__(over.window())
        self._over = over
        self.setProperty("role", "toast")
        self.label = Label(wrap=True)
        self.setLayout(
            row((self.label, 1), icon_button("remove", tr("Dismiss"), self.hide), margin=WIDE)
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
        width = min(_WIDEST, self._over.width() - 2 * WIDE)
        self.resize(width, self.heightForWidth(width))
        corner = self._over.mapTo(self.window(), self._over.rect().bottomLeft())
        self.move(corner.x() + (self._over.width() - width) // 2, corner.y() - self.height() - WIDE)
