"""The main window: the top bar, the sidebar, one page at a time, and the dice panel."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QWidget

from genre_desktop.base.language import tr
from genre_desktop.base.messages import msg
from ui import pages
from ui.desk import Desk
from ui.document.commands import CampaignCommands
from ui.document.welcome import welcome
from ui.menus import fill_menus
from ui.models.form import Form
from ui.sidebar import Sidebar
from ui.theme import SMALL
from ui.widgets.controls import Label
from ui.widgets.editors import TextEdit
from ui.widgets.layout import STRETCH, Lazy, column, frame, row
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
        self.panel = Lazy(lambda: frame(column(), "side"))
        self._top_bar = self._build_top_bar()
        self.setCentralWidget(frame(column(self._top_bar, (self._build_columns(), 1), spacing=0)))

        self.toast = Toast(self._stack)
        desk.notified.connect(self.toast.tell)
        self.status = Label()
        self.statusBar().addWidget(self.status, 1)
        self.statusBar().setContentsMargins(SMALL, 0, 0, 0)
        self.commands.store.status.connect(self.status.set_value)
        fill_menus(self, desk, self.commands)

        desk.page_wanted.connect(self.show_page)
        desk.document.replaced.connect(lambda: self.show_page(pages.PAGES[0].id))
        self._form.watch(lambda: desk.document.campaign.name, self._set_title)
        self.show_page(self.page_id)
        self.resize(1366, 768)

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

    def _set_title(self, name: str) -> None:
        self.setWindowTitle(name.replace("[*]", "[*][*]"))  # Qt's mark for "modified"

    def _build_top_bar(self) -> QWidget:
        document = self.desk.document
        name = TextEdit(tr("Campaign name"), tr("Campaign name"))
        name.setProperty("role", "title")
        self._form.bind(
            name,
            lambda: document.campaign.name,
            lambda text: document.edit(msg("Rename the campaign"), partial(replace, name=text)),
        )
        return frame(row((name, 1), STRETCH, margin=SMALL + 2), "bar")

    def _build_columns(self) -> QSplitter:
        self.columns = QSplitter(
            Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1
        )
        for widget in (self.sidebar, self._stack, self.panel):
            self.columns.addWidget(widget)
        self.columns.setStretchFactor(1, 1)
        self.columns.setSizes([SIDEBAR_WIDTH, 1, PANEL_WIDTH])
        return self.columns
