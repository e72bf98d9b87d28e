"""An editor for a date in the campaign's calendar."""

from PySide6.QtCore import QSignalBlocker, QTime, Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSpinBox, QTimeEdit, QWidget

from genre_desktop.base.calendar import HOUR, LAST_YEAR, Calendar, Date
from genre_desktop.base.language import tr


class MomentEdit(QWidget):
    """Day, month, year and perhaps the time. With the time hidden, a value keeps the one it had.

    An `optional` date can be None, which the month box offers as "Unknown".
    """

    edited = Signal(object)  # the new value, and only when the user changed it

    def __init__(
        self,
        calendar: Calendar,
        *,
        with_time: bool = False,
        optional: bool = False,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self._with_time = with_time
        self._optional = optional
        self._known = True
        self._moment = calendar.moment(Date(1))
        # Outlasts a short month, so that 29 February survives the typing of a year.
        self._wanted_day = 1

        self.day = QSpinBox()
        self.month = QComboBox()
        self.month.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.month.setMinimumContentsLength(8)
        self.month.setMaxVisibleItems(20)
        self.year = QSpinBox(minimum=-LAST_YEAR, maximum=LAST_YEAR)
        self.time = QTimeEdit()
        self.time.setDisplayFormat("HH:mm")

        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(4)
        for part, name in (
            (self.day, tr("Day")),
            (self.month, tr("Month")),
            (self.year, tr("Year")),
            (self.time, tr("Time of day")),
        ):
            part.setAccessibleName(name)
            row.addWidget(part, stretch=int(part is self.month))
        self._fill(calendar)

        self.day.valueChanged.connect(self._day_edited)
        self.month.currentIndexChanged.connect(self._read)
        self.year.valueChanged.connect(self._read)
        self.time.timeChanged.connect(self._read)

    def value(self) -> int | None:
        return self._moment if self._known else None

    def moment(self) -> int:
        """The value, for an editor that is not optional."""
        return self._moment

    def set_value(self, moment: int | None) -> None:
        """After None, the date last set is where the user starts from."""
        if moment == self.value():
            return
        self._known = moment is not None
        if moment is not None:
            self._moment = moment
            self._wanted_day = self._calendar.date(moment).day
        self._show()

    def set_calendar(self, calendar: Calendar) -> None:
        if calendar != self._calendar:
            self._fill(calendar)

    def _fill(self, calendar: Calendar) -> None:
        self._calendar = calendar
        self._wanted_day = calendar.date(self._moment).day
        with QSignalBlocker(self.day), QSignalBlocker(self.month):
            # Up to the longest month, so that the day can be typed before its month.
            self.day.setRange(1, max(month.days + month.leap_days for month in calendar.months))
            self.month.clear()
            if self._optional:
                self.month.addItem(tr("Unknown"))
            for number, month in enumerate(calendar.months, 1):
                self.month.addItem(tr(month.name), number)
        self._show()

    def _show(self) -> None:
        date = self._calendar.date(self._moment)
        with (
            QSignalBlocker(self.day),
            QSignalBlocker(self.month),
            QSignalBlocker(self.year),
            QSignalBlocker(self.time),
        ):
            for box, value in ((self.day, date.day), (self.year, date.year)):
                if box.value() != value:  # setting the same value would move the cursor
                    box.setValue(value)
            self.month.setCurrentIndex(self.month.findData(date.month) if self._known else 0)
            if (time := QTime(*divmod(date.minute, HOUR))) != self.time.time():
                self.time.setTime(time)
        self.day.setVisible(self._known)
        self.year.setVisible(self._known)
        self.time.setVisible(self._known and self._with_time)
        self.setFocusProxy(self.day if self._known else self.month)

    def _day_edited(self, day: int) -> None:
        self._wanted_day = day
        self._read()

    def _read(self) -> None:
        before, month = self.value(), self.month.currentData()
        self._known = month is not None
        if self._known:
            minute = self.time.time().msecsSinceStartOfDay() // 60_000
            date = Date(self.year.value(), month, self._wanted_day, minute)
            self._moment = self._calendar.nearest(date)
        self._show()
        if self.value() != before:
            self.edited.emit(self.value())
