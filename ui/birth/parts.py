"""Small parts that the tracker's views share."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QPushButton, QWidget

from genre_desktop.base.language import tr
from genre_desktop.base.messages import msg
from genre_desktop.campaign.character import Character
from ui.models.form import Form
from ui.models.roster import shown_name
from ui.theme import SMALL
from ui.widgets.controls import button
from ui.widgets.editors import ChoiceEdit
from ui.widgets.layout import row

W = TypeVar("W", bound=QWidget)


class RollButtons(QWidget):
    """A button for the app's dice and one for real ones. `roll` is told whether they are typed."""

    def __init__(self, text: object, roll: Callable[[bool], object], role: str = "") -> None:
        super().__init__()
        self.app: QPushButton = button(text, lambda: roll(False), role)
        self.mine: QPushButton = button(tr("My dice"), lambda: roll(True), "quiet")
        self.mine.setAccessibleName(str(msg("{what}, with my dice", what=str(text))))
        self.setLayout(row(self.app, self.mine, spacing=SMALL))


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
