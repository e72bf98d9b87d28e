"""What happened while time passed, and what is due."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from genre_desktop.base.calendar import DAY, time_name
from genre_desktop.base.language import tr
from genre_desktop.base.messages import Message, msg, plural
from genre_desktop.campaign.log import Entry
from genre_desktop.play.time.agenda import agenda
from ui.clock.flyout import Flyout
from ui.desk import Desk
from ui.theme import GAP, colours
from ui.widgets.controls import Label, button
from ui.widgets.layout import frame, row

MOST_HAPPENED, MOST_DUE = 40, 12


class Passage(NamedTuple):
    """The clock's last step."""

    title: Message
    entries: Sequence[Entry]
    wanted: int  # where the GM meant to get to


class Line(NamedTuple):
    when: object
    what: Message
    character: str = ""
    tone: str = "text"


class _Lines(QTreeWidget):
    """Lines under headings, as tall as they need up to a limit."""

    def __init__(self) -> None:
        super().__init__(columnCount=2, headerHidden=True, rootIsDecorated=False, wordWrap=True)
        self.setAccessibleName(tr("What happened and what is due"))
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setStyleSheet("QTreeView::item { padding: 3px 4px; }")
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.header().sectionResized.connect(self._rewrap)

    def add(self, heading: str, lines: Sequence[Line], most: int) -> None:
        if not lines:
            return
        title = QTreeWidgetItem(self, [heading])
        title.setFirstColumnSpanned(True)
        title.setFlags(Qt.ItemFlag.ItemIsEnabled)
        font = self.font()
        font.setBold(True)
        title.setFont(0, font)
        shown = list(lines[:most])
        if left_out := len(lines) - len(shown):
            shown.append(Line("", plural("and {n} more", "and {n} more", left_out), tone="muted"))
        for line in shown:
            item = QTreeWidgetItem(self, [str(line.when), str(line.what)])
            item.setData(0, Qt.ItemDataRole.UserRole, line.character)
            for position, tone in enumerate(("muted", line.tone)):
                item.setForeground(position, QColor(getattr(colours(), tone)))
                item.setTextAlignment(position, Qt.AlignmentFlag.AlignTop)

    def sizeHint(self) -> QSize:
        height = sum(map(self.sizeHintForRow, range(self.topLevelItemCount()))) + GAP
        return QSize(0, min(height, 28 * self.fontMetrics().height()))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def _rewrap(self) -> None:
        self.scheduleDelayedItemsLayout()
        self.updateGeometry()


class Digest(Flyout):
    """A click on a line opens its character."""

    def __init__(self, desk: Desk, bar: QWidget, advance: Callable[[int], None]) -> None:
        self._desk = desk
        self._wanted = 0
        self.lines = _Lines()
        self.stopped = Label(role="warning", wrap=True)
        self.go_on = button(tr("Go on"), lambda: advance(self._wanted))
        self.notice = frame(row((self.stopped, 1), self.go_on, margin=GAP), "notice")
        self.nothing = Label(tr("Nothing is due. Pass time with the buttons above."), "muted")
        super().__init__(bar, tr("What is due"), self.notice, self.nothing, (self.lines, 1))
        self.lines.itemClicked.connect(self._visit)
        self.lines.itemActivated.connect(self._visit)

    def fill(self, passage: Passage | None) -> bool:
        """Whether there is news: something happened, or waits."""
        campaign, players_view = self._desk.document.campaign, self._desk.players_view
        happened = [
            Line(self._when(it.time), it.message, next(iter(it.characters), ""))
            for it in (passage.entries if passage else ())
            if not (it.secret and players_view)
        ]
        due = agenda(campaign, players_view=players_view)
        waiting = [Line(tr("Now"), it.message, it.character, "warning") for it in due if it.waiting]
        coming = [Line(self._when(it.at), it.message, it.character) for it in due if not it.waiting]
        self.title.set_value(passage.title if passage else tr("What is due"))
        self.lines.clear()
        self.lines.add(tr("Needs you now"), waiting, MOST_HAPPENED)
        self.lines.add(tr("What happened"), happened, MOST_HAPPENED)
        self.lines.add(tr("Coming up"), coming, MOST_DUE)
        self.lines.setVisible(bool(happened or due))
        self.lines.updateGeometry()
        self.nothing.setVisible(not (happened or due))

        self._wanted = passage.wanted if passage else campaign.now
        short = self._wanted > campaign.now
        self.notice.setVisible(short)
        if short:
            goal = campaign.calendar.moment_name(self._wanted)
            self.stopped.set_value(msg("The clock stopped on the way to {date}.", date=goal))
            self.go_on.setEnabled(not waiting)
        return bool(happened or waiting or short)

    def _when(self, moment: int) -> object:
        campaign = self._desk.document.campaign
        if moment // DAY == campaign.now // DAY:
            return msg("Today, {time}", time=time_name(moment)) if moment % DAY else tr("Today")
        return campaign.calendar.day_name(moment)

    def _visit(self, item: QTreeWidgetItem) -> None:
        character = item.data(0, Qt.ItemDataRole.UserRole)
        if character in self._desk.document.campaign.by_id:
            self.hide()
            self._desk.show_character(character)
