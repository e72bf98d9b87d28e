"""A card that hangs under the top bar, over the page, and blocks nothing."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QGraphicsDropShadowEffect, QPushButton, QWidget
from shiboken6 import isValid

from genre_desktop.base.language import tr
from ui.theme import GAP, WIDE
from ui.widgets.controls import Label, icon_button
from ui.widgets.layout import Item, column, row


class Flyout(QFrame):
    """Closes on Escape, and when the focus leaves it and the bar. Enter clicks `accept`."""

    def __init__(
        self, bar: QWidget, title: str, *items: Item, accept: QPushButton | None = None
    ) -> None:
        super().__init__(bar.window())
        self._focus_before: QWidget | None = None
        self.hide()
        self._bar = bar
        self._accept = accept
        self.title = Label(title, "title", wrap=True)
        self.setAccessibleName(title)
        self.setProperty("role", "toast")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        heading = row((self.title, 1), icon_button("remove", tr("Close"), self.hide))
        self.setLayout(column(heading, *items, margin=WIDE + GAP, spacing=WIDE))
        shadow = QGraphicsDropShadowEffect(self, blurRadius=28, color=QColor(0, 0, 0, 90))
        shadow.setOffset(0, 6)
        self.setGraphicsEffect(shadow)
        bar.window().installEventFilter(self)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._leave)

    def open(self, focus: QWidget) -> None:
        self._focus_before = self.window().focusWidget()
        self.show()
        self.raise_()
        self._place()
        focus.setFocus()

    def setVisible(self, visible: bool) -> None:
        before = self._focus_before
        if not visible and before and isValid(before) and self._holds(self.window().focusWidget()):
            before.setFocus()
        super().setVisible(visible)

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest:
            self._place()
        return handled

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self.isVisible():
            self._place()
        elif event.type() == QEvent.Type.MouseButtonPress:  # on something that takes no focus
            self.hide()
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.hide()
        elif self._accept and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._accept.click()
        else:
            super().keyPressEvent(event)

    def _place(self) -> None:
        window = self._bar.window()
        top = self._bar.mapTo(window, QPoint(0, self._bar.height() + WIDE)).y()
        width = max(self.minimumSizeHint().width(), 62 * self.fontMetrics().horizontalAdvance("0"))
        height = max(self.heightForWidth(width), self.minimumSizeHint().height())
        left = max(0, (window.width() - width) // 2)  # clear of the roster and the dice panel
        self.setGeometry(left, top, width, min(height, window.height() - top - GAP))

    def _holds(self, widget: QWidget | None) -> bool:
        return widget is not None and self.isAncestorOf(widget)

    def _leave(self, old: QWidget | None, new: QWidget | None) -> None:
        in_window = new is not None and new.window() is self.window()
        if new and in_window and not (self._holds(new) or self._bar.isAncestorOf(new)):
            self.hide()
