import pytest
from PySide6.QtCore import QTime

from genre_desktop.base.calendar import Calendar, Date, Month
from ui.clock.moment_edit import MomentEdit

at = Calendar().moment


@pytest.fixture
def editor(qtbot):
    editor = MomentEdit(Calendar(), with_time=True, optional=True)
    qtbot.addWidget(editor)
    editor.set_value(at(Date(2000, 2, 29, 90)))
    editor.edits = []
    editor.edited.connect(editor.edits.append)
    editor.edited.connect(editor.set_value)  # the echo from a model
    return editor


def pick(box, text):
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


def retype(qtbot, box, text):
    box.selectAll()
    qtbot.keyClicks(box, text)


@pytest.mark.parametrize("year", [11012, -44])
def test_a_leap_day_survives_the_typing_of_another_leap_year(qtbot, editor, year):
    retype(qtbot, editor.year, str(year))
    assert editor.edits[-1] == editor.value() == at(Date(year, 2, 29, 90))


def test_the_day_can_be_typed_before_its_month(qtbot, editor):
    retype(qtbot, editor.day, "31")
    assert editor.value() == at(Date(2000, 2, 29, 90))
    pick(editor.month, "March")
    editor.time.setTime(QTime(14, 5))
    assert editor.edits[-1] == at(Date(2000, 3, 31, 845))


def test_only_the_users_edits_are_signalled(editor):
    editor.set_value(0)
    editor.set_calendar(Calendar((Month("<b>Frost</b>", 400),), epoch=-399))
    assert (editor.day.value(), editor.month.currentText()) == (400, "<b>Frost</b>")
    assert (editor.value(), editor.edits) == (0, [])


def test_a_date_can_be_unknown_and_known_again(editor):
    pick(editor.month, "Unknown")
    pick(editor.month, "May")
    assert editor.edits == [None, at(Date(2000, 5, 29, 90))]
