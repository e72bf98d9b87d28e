"""Editors with one interface: `value()`, `set_value()`, and `edited` for the user's edits alone.

Each takes its accessible name first. None reacts to the wheel, which belongs to the page.
"""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QValidator, QWheelEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from genre_desktop.base.fields import Field
from genre_desktop.base.language import number
from genre_desktop.base.messages import Choice, InputError
from ui.widgets.controls import literal, restyle, tip
from ui.widgets.layout import row

Options = Iterable[Choice | tuple[Any, object]]  # Choices, or pairs of value and label


def _pairs(options: Options) -> list[tuple[Any, str]]:
    return [
        (it, str(it.label)) if isinstance(it, Choice) else (it[0], str(it[1])) for it in options
    ]


class NumberEdit(QSpinBox):
    edited = Signal(object)

    def __init__(self, name: object, low: int = -999, high: int = 999, value: int = 0) -> None:
        super().__init__(minimum=low, maximum=high)
        self.setAccessibleName(str(name))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setValue(value)
        self.valueChanged.connect(lambda value: self.edited.emit(value))

    def set_value(self, value: int | None) -> None:
        with QSignalBlocker(self):
            self.setValue(value or 0)

    def set_limits(self, low: int, high: int) -> None:
        with QSignalBlocker(self):
            self.setRange(low, high)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        # Qt would drop the separator, and read 2,5 as 25.
        if "," in text or "." in text:
            return QValidator.State.Intermediate, text, position
        return super().validate(text, position)

    def fixup(self, text: str) -> str:
        return text

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class TextEdit(QLineEdit):
    edited = Signal(object)

    def __init__(self, name: object, hint: str = "") -> None:
        super().__init__(placeholderText=hint)
        self.setAccessibleName(str(name))
        self.textEdited.connect(self._typed)

    def value(self) -> Any:
        return self.text()

    def set_value(self, value: Any) -> None:
        if self.text() != (value or ""):
            self.setText(value or "")
            self.setCursorPosition(0)

    def _typed(self) -> None:
        self.edited.emit(self.text())


def as_text(value: Any) -> str:
    """A value as somebody would type it."""
    if isinstance(value, tuple | list):
        return ("; " if any(isinstance(it, float) for it in value) else ", ").join(
            map(as_text, value)
        )
    if isinstance(value, float):
        return number(value, decimals=6)
    return "" if value is None else str(value)


class ParsedEdit(TextEdit):
    """Text with a syntax. While `read` refuses it, it is marked and the last good value stands."""

    refused = Signal(object)  # the InputError, or None once the text is good again

    def __init__(self, name: object, read: Callable[[str], Any], hint: str = "") -> None:
        super().__init__(name, hint)
        self._read = read
        self._value: Any = None
        self.error: InputError | None = None

    def value(self) -> Any:
        return self._value

    def checked_value(self) -> Any:
        """For a button, which must not act on the last good value while the text is refused."""
        if self.error:
            raise self.error
        return self._value

    def set_value(self, value: Any) -> None:
        self._value = value
        super().set_value(as_text(value))
        self._mark(None)

    def _typed(self) -> None:
        try:
            self._value = self._read(self.text())
        except InputError as error:
            self._mark(error)
        else:
            self._mark(None)
            self.edited.emit(self._value)

    def _mark(self, error: InputError | None) -> None:
        if error is not self.error:
            self.error = error
            restyle(self, "invalid", error is not None)
            self.setToolTip(tip(error or ""))
            self.refused.emit(error)


class ProseEdit(QPlainTextEdit):
    edited = Signal(object)

    def __init__(self, name: object, hint: str = "") -> None:
        super().__init__(placeholderText=hint, tabChangesFocus=True)
        self.setAccessibleName(str(name))
        self.textChanged.connect(lambda: self.edited.emit(self.value()))

    def value(self) -> str:
        return self.toPlainText()

    def set_value(self, value: str | None) -> None:
        if self.value() != (value or ""):
            with QSignalBlocker(self):
                self.setPlainText(value or "")


class ChoiceEdit(QComboBox):
    edited = Signal(object)

    def __init__(self, name: object, options: Options = ()) -> None:
        super().__init__(maxVisibleItems=20)
        self.setAccessibleName(str(name))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._values: list[Any] = []  # kept here, as Qt would turn a Choice into a string
        self.set_options(options)
        self.activated.connect(lambda: self.edited.emit(self.value()))

    def set_options(self, options: Options) -> None:
        """Keeps the chosen value if it is still among them."""
        chosen, pairs = self.value(), _pairs(options)
        self._values = [value for value, _ in pairs]
        self.clear()
        self.addItems([label for _, label in pairs])
        if chosen in self._values:
            self.set_value(chosen)

    def value(self) -> Any:
        return self._values[self.currentIndex()] if self.currentIndex() >= 0 else None

    def set_value(self, value: Any) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def narrow(editor: ChoiceEdit) -> ChoiceEdit:
    """Keeps a long name among its options from widening the page."""
    editor.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    editor.setMinimumContentsLength(8)
    return editor


class Segments(QWidget):
    """A few choices side by side."""

    edited = Signal(object)

    def __init__(self, name: object, options: Options) -> None:
        super().__init__()
        self.setAccessibleName(str(name))
        pairs = _pairs(options)
        self._values = [value for value, _ in pairs]
        self.buttons = [QPushButton(literal(label)) for _, label in pairs]
        self._group = QButtonGroup(self)
        for position, each in enumerate(self.buttons):
            each.setCheckable(True)
            each.setProperty("role", "quiet")
            self._group.addButton(each, position)
        self.buttons[0].setChecked(True)
        self.setLayout(row(*self.buttons, spacing=0))
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self._group.idToggled.connect(self._move_tab_stop)
        self._move_tab_stop()
        self._group.idToggled.connect(lambda _, on: self.edited.emit(self.value()) if on else None)

    def value(self) -> Any:
        return self._values[self._group.checkedId()]

    def _move_tab_stop(self) -> None:
        """Tab lands on the chosen one, and the arrow keys move on from there."""
        for each in self.buttons:
            policies = Qt.FocusPolicy
            each.setFocusPolicy(policies.StrongFocus if each.isChecked() else policies.ClickFocus)

    def set_value(self, value: Any) -> None:
        with QSignalBlocker(self):
            self.buttons[self._values.index(value)].setChecked(True)


class Toggle(QCheckBox):
    edited = Signal(object)

    def __init__(self, name: object) -> None:
        super().__init__(literal(name))
        self.setAccessibleName(str(name))
        self.clicked.connect(lambda: self.edited.emit(self.value()))

    def value(self) -> bool:
        return self.isChecked()

    def set_value(self, value: bool | None) -> None:
        self.setChecked(bool(value))


Editor = NumberEdit | TextEdit | ProseEdit | ChoiceEdit | Segments | Toggle
_WIDEST = 999_999


def editor_for(field: Field) -> Editor:
    """The editor for a rule's parameter or a table's cell, at its initial value."""
    editor: Editor
    if field.choices:
        editor = ChoiceEdit(
            field.label, ([(None, "–")] if field.optional else []) + [*field.choices]
        )
    elif field.kind is bool:
        editor = Toggle(field.label)
    elif field.kind is int and not field.optional:
        low = -_WIDEST if field.low is None else int(field.low)
        editor = NumberEdit(field.label, low, _WIDEST if field.high is None else int(field.high))
    else:
        editor = ParsedEdit(field.label, field.read)
    editor.set_value(field.initial)
    return editor
