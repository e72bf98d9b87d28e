"""Game time, and the calendar that names it.

A moment is a count of minutes from the start of year 1; it is negative before that.
"""

from typing import Annotated

from msgspec import Meta

from genre_desktop.base.messages import N_, Message, msg, term
from genre_desktop.base.records import Record

HOUR = 60
DAY = 24 * HOUR
WEEK = 7 * DAY


class Month(Record, frozen=True):
    name: Annotated[str, Meta(title=N_("Month"), min_length=1)]
    days: Annotated[int, Meta(title=N_("Days"), ge=1, le=1000)]
    leap_days: Annotated[int, Meta(title=N_("Leap days"), ge=0, le=1000)] = 0


class Date(Record, frozen=True, order=True):
    """Months and days count from 1. The year before 1 is 0."""

    year: int
    month: int = 1
    day: int = 1
    minute: int = 0


GREGORIAN_MONTHS = (
    Month(N_("January"), 31),
    Month(N_("February"), 28, 1),
    Month(N_("March"), 31),
    Month(N_("April"), 30),
    Month(N_("May"), 31),
    Month(N_("June"), 30),
    Month(N_("July"), 31),
    Month(N_("August"), 31),
    Month(N_("September"), 30),
    Month(N_("October"), 31),
    Month(N_("November"), 30),
    Month(N_("December"), 31),
)
GREGORIAN_WEEKDAYS = (
    N_("Monday"),
    N_("Tuesday"),
    N_("Wednesday"),
    N_("Thursday"),
    N_("Friday"),
    N_("Saturday"),
    N_("Sunday"),
)


class Calendar(Record, frozen=True):
    """`leap_rule` (4, 100, 400) reads: every 4th year, but not every 100th, but every 400th."""

    months: Annotated[tuple[Month, ...], Meta(min_length=1, max_length=100)] = GREGORIAN_MONTHS
    weekdays: tuple[str, ...] = GREGORIAN_WEEKDAYS
    leap_rule: tuple[Annotated[int, Meta(ge=1)], ...] = (4, 100, 400)

    def month_lengths(self, year: int) -> list[int]:
        leap = self._leap_years_through(year) - self._leap_years_through(year - 1)
        return [month.days + leap * month.leap_days for month in self.months]

    def moment(self, date: Date) -> int:
        earlier_months = sum(self.month_lengths(date.year)[: date.month - 1])
        return (self._days_before(date.year) + earlier_months + date.day - 1) * DAY + date.minute

    def date(self, moment: int) -> Date:
        day, minute = divmod(moment, DAY)
        longest_year = sum(month.days + month.leap_days for month in self.months)
        year = 1
        while not 0 <= (left := day - self._days_before(year)) < sum(self.month_lengths(year)):
            year += left // longest_year or 1
        month = 1
        for length in self.month_lengths(year):
            if left < length:
                break
            month, left = month + 1, left - length
        return Date(year, month, left + 1, minute)

    def age(self, born: int, now: int) -> int:
        """Birthdays passed."""
        birth, today = self.date(born), self.date(now)
        return today.year - birth.year - ((today.month, today.day) < (birth.month, birth.day))

    def day_name(self, moment: int) -> Message:
        date = self.date(moment)
        month = term(self.months[date.month - 1].name)
        return msg("{day} {month} {year}", day=date.day, month=month, year=date.year)

    def moment_name(self, moment: int) -> Message:
        hour, minute = divmod(moment % DAY, HOUR)
        return msg("{day}, {time}", day=self.day_name(moment), time=f"{hour:02}:{minute:02}")

    def _leap_years_through(self, year: int) -> int:
        return sum(year // period * (-1 if i % 2 else 1) for i, period in enumerate(self.leap_rule))

    def _days_before(self, year: int) -> int:
        common = sum(month.days for month in self.months)
        leap = sum(month.leap_days for month in self.months)
        return (year - 1) * common + self._leap_years_through(year - 1) * leap
