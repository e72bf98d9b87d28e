"""What is left when a roll has landed."""

from genre_desktop.base.messages import Message
from genre_desktop.campaign.model import Campaign

# The campaign afterwards, and what to tell the log.
Landed = tuple[Campaign, tuple[Message, ...]]
