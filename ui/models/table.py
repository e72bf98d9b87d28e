"""A table model over plain rows. Each column says how to show and edit one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QColor

from ui.models.form import ROOT, Index, Role
from ui.theme import colours
from ui.widgets.controls import tip
from ui.widgets.editors import Editor

R = TypeVar("R")


@dataclass(frozen=True)
class Editing(Generic[R]):
    """With no `editor`, the value is a truth and the cell a check box; None shows no box."""

    value: Callable[[R], Any]
    write: Callable[[R, Any], object]
    editor: Callable[[R], Editor] | None = None
    allowed: Callable[[R], bool] = lambda row: True


@dataclass(frozen=True)
class Column(Generic[R]):
    title: str
    text: Callable[[R], object]
    tooltip: Callable[[R], object] | None = None
    tone: Callable[[R], str] | None = None  # a field of theme.Colours, such as "muted"
    editing: Editing[R] | None = None
    numeric: bool = False
    width: int | None = None  # in digits; None shares the rest


class TableModel(QAbstractTableModel, Generic[R]):
    """Rows are values that hold all that their cells show, so that equal rows look the same."""

    def __init__(self, columns: Sequence[Column[R]], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.columns = columns
        self.rows: list[R] = []

    def set_rows(self, rows: Sequence[R]) -> None:
        """Changes rows in place, which keeps the scroll position, selection and open editor."""
        before, after = len(self.rows), len(rows)
        changed = [
            n for n, (old, new) in enumerate(zip(self.rows, rows, strict=False)) if old != new
        ]
        if after < before:
            self.beginRemoveRows(ROOT, after, before - 1)
            del self.rows[after:]
            self.endRemoveRows()
        elif after > before:
            self.beginInsertRows(ROOT, before, after - 1)
            self.rows += rows[before:]
            self.endInsertRows()
        self.rows = list(rows)
        if changed:
            last = self.index(changed[-1], len(self.columns) - 1)
            self.dataChanged.emit(self.index(changed[0], 0), last)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation != Qt.Orientation.Horizontal or not 0 <= section < len(self.columns):
            return None
        column = self.columns[section]
        if role == _ALIGNMENT:
            return _RIGHT if column.numeric else _LEFT
        return column.title if role == _DISPLAY else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in _ROLES or not index.isValid():
            return None
        column, row = self.columns[index.column()], self.rows[index.row()]
        if role == _DISPLAY:
            return str(column.text(row))
        if role == _ALIGNMENT:
            return _RIGHT if column.numeric else _LEFT
        if role == _TOOLTIP and column.tooltip:
            return tip(column.tooltip(row))
        if role == _COLOUR and column.tone and (tone := column.tone(row)):
            return QColor(getattr(colours(), tone))
        if role == _CHECK and column.editing and not column.editing.editor:
            ticked = column.editing.value(row)
            return None if ticked is None else Qt.CheckState(2 * bool(ticked))
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        editing = self.columns[index.column()].editing if index.isValid() else None
        if editing and editing.allowed(self.rows[index.row()]):
            flags |= (
                Qt.ItemFlag.ItemIsEditable if editing.editor else Qt.ItemFlag.ItemIsUserCheckable
            )
        return flags

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if not index.isValid() or not (editing := self.columns[index.column()].editing):
            return False
        if role == _CHECK:
            value = Qt.CheckState(value) == Qt.CheckState.Checked
        editing.write(self.rows[index.row()], value)
        return True


# Looked up once: Qt asks for seven roles of every cell at every paint.
_DISPLAY, _ALIGNMENT, _TOOLTIP, _COLOUR, _CHECK = _ROLES = (
    Role.DisplayRole.value,
    Role.TextAlignmentRole.value,
    Role.ToolTipRole.value,
    Role.ForegroundRole.value,
    Role.CheckStateRole.value,
)
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
