"""Small parts that the tracker's views share."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtWidgets import QPushButton, QWidget

from genre_desktop.base.language import notation, tr
from genre_desktop.base.messages import Message, msg
from genre_desktop.base.records import new_id
from genre_desktop.campaign.character import Character
from genre_desktop.campaign.log import Action, Entry, Step
from genre_desktop.play.birth.children import give_sheet
from ui.desk import Desk
from ui.models.form import Form
from ui.models.roster import shown_name
from ui.widgets.controls import button, tip
from ui.widgets.editors import ChoiceEdit
from ui.widgets.layout import row

W = TypeVar("W", bound=QWidget)


_JOINED = """
#app { border-top-right-radius: 0; border-bottom-right-radius: 0; }
#mine { border-top-left-radius: 0; border-bottom-left-radius: 0; }
"""


class RollButtons(QWidget):
    """One control in two halves: the app's dice, and real ones. `roll` is told which was hit."""

    def __init__(self, text: object, roll: Callable[[bool], object], role: str = "") -> None:
        super().__init__()
        self.app: QPushButton = button(text, lambda: roll(False), role)
        self.mine: QPushButton = button(tr("My dice"), lambda: roll(True))
        self.mine.setAccessibleName(str(msg("{what}, with my dice", what=str(text))))
        self.mine.setToolTip(tip(self.mine.accessibleName()))
        self.app.setObjectName("app")
        self.mine.setObjectName("mine")
        self.setStyleSheet(_JOINED)
        self.setLayout(row(self.app, self.mine, spacing=0))


def act(desk: Desk, label: Message, action: Action, typed: bool = False) -> None:
    """Do it, and say what came of it and what the dice showed."""

    def with_dice(entry: Entry) -> Entry:
        shown = tuple(
            msg("{dice} = {total}", dice=notation(it.notation), total=it.total) for it in entry.dice
        )
        told = msg("{what} ({dice})", what=entry.message, dice=shown)
        return replace(entry, message=told) if shown else entry

    def tell(step: Step) -> None:
        desk.tell((step[0], tuple(with_dice(it) for it in step[1] if not it.secret)))

    desk.act(label, action, typed=typed, then=tell)


def make_sheet(desk: Desk, pregnancy_id: str, place: int) -> None:
    """It opens on the story, as a newborn has no points to spend."""
    child_id = new_id()
    desk.act(
        msg("Make a sheet"),
        give_sheet(pregnancy_id, place, child_id),
        then=lambda _: desk.show_character(child_id, "story"),
    )


def set_shown(widget: QWidget, shown: bool) -> None:
    """A widget that has no parent yet is left to appear with it, and not as a window."""
    if not shown or widget.parentWidget():
        widget.setVisible(shown)


def shown_when(form: Form, widget: W, wanted: Callable[[], object]) -> W:
    form.watch(lambda: bool(wanted()), partial(set_shown, widget))
    return widget


def enabled_when(form: Form, widget: W, wanted: Callable[[], object]) -> W:
    form.watch(lambda: bool(wanted()), widget.setEnabled)
    return widget


def character_choice(
    form: Form, name: str, characters: Callable[[], Iterable[Character]], nobody: str = ""
) -> ChoiceEdit:
    """Its values are ids. With `nobody`, the first choice is None."""
    choice = ChoiceEdit(name)
    choice.setSizeAdjustPolicy(ChoiceEdit.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    choice.setMinimumContentsLength(14)
    first = [(None, nobody)] if nobody else []
    form.watch(
        lambda: [*first, *((it.id, shown_name(it)) for it in characters())], choice.set_options
    )
    return choice
