import threading
import time

import pytest
from PySide6.QtWidgets import QWidget

from genre_desktop.dice import work
from ui.charts.calculator import INLINE_WORK, BusyBar, Calculator


@pytest.fixture
def calculator(qtbot):
    owner = QWidget()
    qtbot.addWidget(owner)
    yield Calculator(owner)


def heavy():
    work.spend(2 * INLINE_WORK)
    return threading.current_thread()


def test_light_work_is_done_before_start_returns(calculator):
    answers = []
    calculator.start(threading.current_thread, answers.append)
    assert answers == [threading.main_thread()]
    assert not calculator.busy


def test_heavy_work_goes_to_a_worker_and_shows_progress(qtbot, calculator):
    bar, answers = BusyBar(calculator), []
    bar.setParent(calculator.parent())
    noticed = threading.Event()
    calculator.start(lambda: (heavy(), noticed.wait(5))[0], answers.append)
    qtbot.waitUntil(lambda: not bar.isHidden())
    assert not answers
    noticed.set()
    qtbot.waitUntil(lambda: bool(answers))
    assert answers[0] is not threading.main_thread()
    assert bar.isHidden()


@pytest.mark.parametrize("end", ["next", "deleted"])
def test_a_worker_stops_when_nobody_wants_its_answer(qtbot, calculator, end):
    workers, answers = [], []

    def endless():
        workers.append(heavy())
        while True:
            work.spend(1)
            time.sleep(0.001)

    calculator.start(endless, answers.append)
    qtbot.waitUntil(lambda: bool(workers))
    if end == "next":
        calculator.start(lambda: "light", answers.append)
    else:
        calculator.deleteLater()
    qtbot.waitUntil(lambda: not workers[0].is_alive())
    assert answers == (["light"] if end == "next" else [])


@pytest.mark.parametrize("first", [int, heavy])
def test_a_refusal_reaches_the_caller(qtbot, calculator, first):
    errors = []
    calculator.start(lambda: (first(), work.spend(1e99)), pytest.fail, errors.append)
    qtbot.waitUntil(lambda: bool(errors))
    assert isinstance(errors[0], work.TooHeavy)
    assert not calculator.busy
