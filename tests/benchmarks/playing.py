"""Plays in the real window. A step is timed until it is painted, and its figure is the median."""

from itertools import cycle, islice, pairwise
from statistics import median
from time import perf_counter

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from genre_desktop.systems.registry import SYSTEMS, system_of

REPEATS = 10
EDITS = 1000


def timed(step):
    begun = perf_counter()
    step()
    QApplication.processEvents()
    return (perf_counter() - begun) * 1000


def longest_stall(step, is_done):
    """The longest that the event loop stood still, from the step until its work was done."""
    loop, beats = QEventLoop(), [perf_counter()]

    def beat():
        beats.append(perf_counter())
        if is_done():
            loop.quit()

    heart = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    heart.timeout.connect(beat)
    step()
    heart.start()
    loop.exec()
    return max(later - earlier for earlier, later in pairwise(beats)) * 1000


def measure(window):
    desk, store, page = window.desk, window.commands.store, window.page("characters")
    campaign = desk.document.campaign
    casts = [
        [it.id for it in campaign.characters if system_of(it.sheet) is system][:2]
        for system in SYSTEMS.values()
    ]
    casts = [cast for cast in casts if cast]

    def edit():
        QTest.keyClick(page.view.header.name, Qt.Key.Key_A)
        desk.document.history.end_merging()

    steps = {"edit": [], "undo": [], "roll": [], "switch": []}
    for cast in casts:  # each system counts alike, whatever the campaign holds of it
        timed(lambda cast=cast: desk.show_character(cast[0]))
        timed(lambda: page.view.model.load(next(iter(page.view.model.rollables))))
        times = [
            (timed(edit), timed(desk.document.undo), timed(window.panel.roll))
            for _ in range(REPEATS)
        ]
        for step, column in zip(steps, zip(*times, strict=True), strict=False):
            steps[step].append(median(column))
    for cast in islice(cycle(casts), REPEATS * len(casts)):
        steps["switch"].append(timed(lambda cast=cast: desk.show_character(cast[0])))
    figures = {step: median(times) for step, times in steps.items()}

    timed(edit)
    figures["autosave"] = longest_stall(lambda: None, lambda: store.is_saved)

    timed(lambda: window.show_page("log"))
    log = window.page("log")
    header = log.table.horizontalHeader()

    def in_log(step):
        return longest_stall(step, lambda: not log.table.is_searching)

    in_log(lambda: None)
    figures["log search"] = max(
        in_log(lambda letter=letter: QTest.keyClick(log.search, letter)) for letter in "succ"
    )
    in_log(lambda: (log.search.selectAll(), QTest.keyClick(log.search, Qt.Key.Key_Delete)))
    figures["log sort"] = max(
        in_log(lambda column=column: header.setSortIndicator(column, Qt.SortOrder.AscendingOrder))
        for column in range(header.count())
    )

    window.show_page("characters")
    for number in range(EDITS):
        page.view.header.name.selectAll()
        QTest.keyClick(page.view.header.name, "ab"[number % 2])
        desk.document.history.end_merging()
        if number % 20 == 0:
            QApplication.processEvents()
    store.flush()
    return figures
