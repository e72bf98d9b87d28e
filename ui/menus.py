"""The menu bar."""

from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from genre_desktop.base.language import tr
from genre_desktop.base.messages import msg
from ui import pages
from ui.desk import Desk
from ui.document.commands import CampaignCommands
from ui.widgets.controls import add_action, literal


def fill_menus(window: QMainWindow, desk: Desk, commands: CampaignCommands) -> None:
    bar = window.menuBar()
    campaign = bar.addMenu(tr("&Campaign"))
    commands.fill(campaign)
    campaign.addSeparator()
    add_action(campaign, tr("Quit"), window.close, "Ctrl+Q")
    _fill_edit(bar.addMenu(tr("&Edit")), desk)
    _fill_view(bar.addMenu(tr("&View")), desk)


def _fill_edit(menu: QMenu, desk: Desk) -> None:
    document = desk.document
    undo = add_action(menu, "", document.undo, "Ctrl+Z")
    redo = add_action(menu, "", document.redo)
    redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])

    def follow() -> None:
        done, undone = document.history.undo_label, document.history.redo_label
        undo.setEnabled(done is not None)
        undo.setText(literal(msg("Undo: {step}", step=done) if done else tr("Undo")))
        redo.setEnabled(undone is not None)
        redo.setText(literal(msg("Redo: {step}", step=undone) if undone else tr("Redo")))

    document.changed.connect(follow)
    follow()


def _fill_view(menu: QMenu, desk: Desk) -> None:
    for number, page in enumerate(pages.PAGES, 1):
        add_action(menu, tr(page.title), partial(desk.page_wanted.emit, page.id), f"Ctrl+{number}")
    menu.addSeparator()
    players = add_action(
        menu, tr("Players' view"), lambda: desk.set_players_view(not desk.players_view), "F9"
    )
    players.setCheckable(True)
    desk.players_view_changed.connect(lambda: players.setChecked(desk.players_view))
