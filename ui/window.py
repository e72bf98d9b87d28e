"""The main window: the top bar, the sidebar, one page at a time, and the dice panel."""

from functools import cached_property, partial

from msgspec.structs import replace
from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QWidget

from genre_desktop.base.language import tr
from genre_desktop.base.messages import msg
from ui import menus, pages
from ui.characters.adding import fill_add_menu
from ui.clock.bar import ClockBar
from ui.desk import Desk
from ui.dice.panel import DicePanel
from ui.document.commands import CampaignCommands
from ui.document.welcome import welcome
from ui.finder import Finder
from ui.models.form import Form
from ui.sidebar import Sidebar
from ui.theme import SMALL
from ui.widgets.controls import Label, add_action, icon_button
from ui.widgets.editors import TextEdit
from ui.widgets.layout import Lazy, column, frame, row
from ui.widgets.toast import Toast

SIDEBAR_WIDTH, PANEL_WIDTH = 200, 340


class MainWindow(QMainWindow):
    def __init__(self, settings: QSettings) -> None:
        super().__init__()
        self.desk = desk = Desk(settings, self)
        self.commands = CampaignCommands(desk, self)
        self._form = Form(desk, self)
        self.page_id = pages.PAGES[0].id
        self._pages = {it.id: Lazy(partial(pages.build, it.widget, desk)) for it in pages.PAGES}
        self._welcome = Lazy(partial(welcome, self.commands))
        self._stack = QStackedWidget()
        for widget in (self._welcome, *self._pages.values()):
            self._stack.addWidget(widget)
        self.sidebar = Sidebar(desk)
        self.panel = DicePanel(desk)
        self.clock = ClockBar(desk)
        self._top_bar = self._build_top_bar()
        self.setCentralWidget(
            frame(
                column(self._top_bar, self.commands.notices, (self._build_columns(), 1), spacing=0)
            )
        )

        self.toast = Toast(self._stack)
        desk.notified.connect(self.toast.tell)
        self.status = Label()
        self.statusBar().addWidget(self.status, 1)
        self.statusBar().setContentsMargins(SMALL, 0, 0, 0)
        self.commands.store.status.connect(self.status.set_value)
        self._fill_menus()

        desk.page_wanted.connect(self.show_page)
        desk.document.replaced.connect(lambda: self.show_page(pages.PAGES[0].id))
        self._form.watch(lambda: desk.document.campaign.name, self._set_title)
        self.show_page(self.page_id)
        self.resize(1366, 768)
        self.panel.focus_field()

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.desk, self)

    def page(self, page_id: str) -> QWidget:
        return self._pages[page_id].content

    def show_page(self, page_id: str) -> None:
        is_open = self.desk.document.is_open
        page = next(page for page in pages.PAGES if page.id == page_id)
        if not page.offered(self.desk.document.campaign):
            return
        self.page_id = page_id
        ready = is_open or not page.needs_campaign
        self._stack.setCurrentWidget(self._pages[page_id] if ready else self._welcome)
        self._top_bar.setVisible(is_open)
        self.sidebar.mark_page(page_id)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.commands.may_close())

    def _rename(self) -> None:
        self.name.setFocus()
        self.name.selectAll()

    def _set_title(self, name: str) -> None:
        self.setWindowTitle(name.replace("[*]", "[*][*]"))  # Qt's mark for "modified"

    def _build_top_bar(self) -> QWidget:
        document = self.desk.document
        self.name = name = TextEdit(tr("Campaign name"), tr("Campaign name"))
        name.setProperty("role", "title")
        name.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._form.bind(
            name,
            lambda: document.campaign.name,
            lambda text: document.edit(msg("Rename the campaign"), partial(replace, name=text)),
        )
        players = icon_button("players", tr("Players' view: hide the GM's secrets (F9)"))
        players.setCheckable(True)
        players.setText(tr("Players' view"))
        players.clicked.connect(self.desk.set_players_view)

        def mark(on: bool) -> None:
            styles = Qt.ToolButtonStyle
            players.setChecked(on)
            players.setToolButtonStyle(
                styles.ToolButtonTextBesideIcon if on else styles.ToolButtonIconOnly
            )

        self._form.watch(lambda: self.desk.players_view, mark)
        find = icon_button("search", tr("Find anything (Ctrl+K)"), lambda: self.finder.open())
        return frame(row((name, 1), self.clock, players, find, margin=SMALL + 2), "bar")

    def _fill_menus(self) -> None:
        bar, desk, panel = self.menuBar(), self.desk, self.panel
        menus.fill_campaign(bar.addMenu(tr("&Campaign")), self, self.commands)
        edit = bar.addMenu(tr("&Edit"))
        menus.fill_edit(edit, desk)
        edit.addSeparator()
        rename = add_action(edit, tr("Rename the campaign"), self._rename)
        add_action(edit, tr("Find anything…"), lambda: self.finder.open(), "Ctrl+K")
        characters = bar.addMenu(tr("C&haracter"))
        fill_add_menu(characters, desk, self)
        dice = bar.addMenu(tr("&Dice"))
        add_action(dice, tr("Type dice"), panel.focus_field, "Ctrl+D")
        add_action(dice, tr("Roll"), panel.roll, "Ctrl+R")
        add_action(dice, tr("Roll with my dice"), partial(panel.roll, typed=True), "Ctrl+Shift+R")
        time = bar.addMenu(tr("&Time"))
        time.addActions(self.clock.actions())
        menus.fill_view(bar.addMenu(tr("&View")), desk)
        menus.fill_help(bar.addMenu(tr("He&lp")), desk, self)

        def offer(is_open: bool) -> None:
            for action in (rename, *characters.actions(), *time.actions()):
                action.setEnabled(is_open)

        self._form.watch(lambda: desk.document.is_open, offer)

    def _build_columns(self) -> QSplitter:
        self.columns = QSplitter(
            Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1
        )
        for widget in (self.sidebar, self._stack, self.panel):
            self.columns.addWidget(widget)
        self.columns.setStretchFactor(1, 1)
        self.columns.setSizes([SIDEBAR_WIDTH, 1, PANEL_WIDTH])
        return self.columns
