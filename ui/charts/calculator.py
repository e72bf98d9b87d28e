"""Works out odds at once when they are light, and on a worker thread when they are not."""

import sys
from collections.abc import Callable
from concurrent.futures import Future
from threading import Event, Thread, main_thread
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressBar

from genre_desktop.base.language import tr
from genre_desktop.base.messages import InputError
from genre_desktop.dice import work

T = TypeVar("T")

INLINE_WORK = 4e7
_POLL_MS = 2
_SLOW_POLL_MS = 15
_NOTICED_AFTER = 0.08  # seconds; a sign of progress that came sooner would only flicker


class _Job(NamedTuple):
    function: Callable[[], Any]
    done: Callable[[Any], None]
    failed: Callable[[InputError], None] | None
    future: Future[Any]

    def run(self, orphaned: Event) -> None:
        def abandoned() -> bool:
            # Python waits for the worker at exit, rather than end it in the middle of NumPy.
            return self.future.cancelled() or orphaned.is_set() or not main_thread().is_alive()

        try:
            with work.allowance(abandoned=abandoned):
                result = self.function()
        except Exception as error:
            if self.future.set_running_or_notify_cancel():
                self.future.set_exception(error)
        else:
            if self.future.set_running_or_notify_cancel():
                self.future.set_result(result)

    def deliver(self, result: Callable[[], Any]) -> None:
        try:
            value = result()
        except InputError as error:
            if self.failed is None:
                raise
            self.failed(error)
        else:
            self.done(value)


class Calculator(QObject):
    """One calculation at a time: starting another abandons the last, whose answer never comes.

    The worker touches nothing of Qt's; a timer fetches its answer.
    """

    slowed = Signal()  # what is on screen has been out of date for long enough to dim it
    slow_changed = Signal(bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: _Job | None = None
        self.slow = False  # busy for long enough to show it
        self._busy_since = 0.0
        self._waiting: Thread | None = None
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._poll)
        self._gone = gone = Event()
        self.destroyed.connect(lambda: gone.set())

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(
        self,
        function: Callable[[], T],
        done: Callable[[T], None],
        failed: Callable[[InputError], None] | None = None,
    ) -> None:
        """Call `done` or `failed` on this thread: before returning, if the work is light.

        `function` must be pure, as it may be run twice, and count its work with `work.spend`.
        """
        if self._job:
            self._job.future.cancel()
        job = _Job(function, done, failed, Future())
        try:
            job.deliver(lambda: self._inline(function))
        except work.Interrupted:
            self._hold(job)

    def cancel(self) -> None:
        self._hold(None)

    def _inline(self, function: Callable[[], T]) -> T:
        try:
            with work.allowance(INLINE_WORK):
                result = function()
        except InputError:
            self.cancel()
            raise
        self.cancel()
        return result

    def _hold(self, job: _Job | None) -> None:
        if self._job:
            self._job.future.cancel()
        else:
            self._busy_since = monotonic()
        self._job = job
        if job:
            # It starts at the first poll, so that the keystroke is painted without a rival.
            self._waiting = Thread(target=job.run, args=(self._gone,), name="odds")
            self._timer.start(0)
        else:
            self._timer.stop()
            self._set_slow(False)

    def _set_slow(self, slow: bool) -> None:
        if slow != self.slow:
            self.slow = slow
            self.slow_changed.emit(slow)
            if slow:
                self.slowed.emit()

    def _poll(self) -> None:
        if self._waiting:
            sys.setswitchinterval(0.0002)  # or each paint waits 5 ms at every call into Python
            self._waiting.start()
            self._waiting = None
            self._timer.setInterval(_POLL_MS)
        elif (job := self._job) and job.future.done():
            self.cancel()
            job.deliver(job.future.result)
        elif monotonic() > self._busy_since + _NOTICED_AFTER:
            self._timer.setInterval(_SLOW_POLL_MS)
            self._set_slow(True)


class BusyBar(QProgressBar):
    """A thin running line while the calculator's worker is slow. It always takes its room."""

    def __init__(self, calculator: Calculator) -> None:
        super().__init__(minimum=0, maximum=0, textVisible=False)
        self.setAccessibleName(tr("Working out the odds"))
        self.setFixedHeight(3)
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)
        self.hide()
        calculator.slow_changed.connect(self.setVisible)
