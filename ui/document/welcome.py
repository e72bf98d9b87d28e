"""What the window shows while no campaign is open."""

from genre_desktop.base.language import tr
from ui.document.commands import CampaignCommands
from ui.widgets.controls import button
from ui.widgets.layout import EmptyState


def welcome(commands: CampaignCommands) -> EmptyState:
    return EmptyState(
        tr("Welcome to Genre Desktop"),
        tr("The dice on the right work already. A campaign adds characters, game time and a log."),
        button(tr("Open the example"), commands.open_example, "primary"),
        button(tr("New campaign"), commands.new),
        button(tr("Open…"), commands.choose),
    )
