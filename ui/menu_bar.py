"""Which menus the window has."""

from functools import partial
from typing import TYPE_CHECKING

from genre_desktop.base.language import tr
from ui import menus
from ui.characters.adding import fill_add_menu
from ui.models.form import Form
from ui.widgets.controls import add_action
from ui.widgets.undo_keys import UndoKeys

if TYPE_CHECKING:
    from ui.window import MainWindow


def fill_menu_bar(window: "MainWindow") -> None:
    bar, desk, panel = window.menuBar(), window.desk, window.panel
    menus.fill_campaign(bar.addMenu(tr("&Campaign")), window, window.commands)
    edit = bar.addMenu(tr("&Edit"))
    menus.fill_edit(edit, desk)
    UndoKeys(window)
    edit.addSeparator()
    rename = add_action(edit, tr("Rename the campaign"), window.top_bar.rename)
    add_action(edit, tr("Find anything…"), lambda: window.finder.open(), "Ctrl+K")
    characters = bar.addMenu(tr("C&haracter"))
    fill_add_menu(characters, desk, window)
    dice = bar.addMenu(tr("&Dice"))
    add_action(dice, tr("Type dice"), panel.focus_field, "Ctrl+D")
    add_action(dice, tr("Roll"), panel.roll, "Ctrl+R")
    add_action(dice, tr("Roll with my dice"), partial(panel.roll, typed=True), "Ctrl+Shift+R")
    time = bar.addMenu(tr("&Time"))
    time.addActions(window.clock.actions())
    menus.fill_view(bar.addMenu(tr("&View")), desk)
    menus.fill_help(bar.addMenu(tr("He&lp")), desk, window)

    def offer(is_open: bool) -> None:
        for action in (rename, *characters.actions(), *time.actions()):
            action.setEnabled(is_open)

    Form(desk, window).watch(lambda: desk.document.is_open, offer)
