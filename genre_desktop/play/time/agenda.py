"""What is due: what waits for the GM now, and what comes next."""

from genre_desktop.base.calendar import WEEK
from genre_desktop.base.messages import msg
from genre_desktop.campaign.log import Kind
from genre_desktop.campaign.model import Campaign
from genre_desktop.play.birth.needs import pressing
from genre_desktop.play.birth.passing import due
from genre_desktop.play.time.advance import change_name
from genre_desktop.play.time.birthdays import birthdays
from genre_desktop.play.time.due import Due


def needs_gm(campaign: Campaign) -> bool:
    """Whether anything on the agenda is waiting, without the cost of the whole agenda."""
    return any(pressing(campaign, campaign.pregnancies))


def agenda(campaign: Campaign, *, players_view: bool) -> list[Due]:
    """Soonest first, with birthdays a week ahead."""
    found = [
        Due(at, msg("{who} turns {age}.", who=character.name, age=age), character.id)
        for character, age, at in birthdays(campaign, campaign.now + WEEK)[0]
    ]
    for character in campaign.characters:
        for change in character.changes:
            if change.until is not None and character.is_active:
                what = change_name(campaign, character, change)
                ends = msg("{who}: {what} ends", who=character.name, what=what)
                found.append(Due(change.until, ends, character.id))
    found += (it._replace(kind=Kind.BIRTH) for it in due(campaign, players_view))
    return sorted(found, key=lambda it: (not it.waiting, it.at))
