"""What every character has beside the rules: story fields and an age."""

from msgspec.structs import replace

from genre_desktop.base.calendar import DAY
from genre_desktop.base.messages import msg
from genre_desktop.campaign.character import Character
from genre_desktop.campaign.model import Campaign

# Keys of Character.story: a few words each, and longer passages.
FACTS = {
    "occupation": msg("Occupation"),
    "origin": msg("Origin"),
    "language": msg("Native language"),
    "education": msg("Education"),
    "height": msg("Height"),
    "weight": msg("Weight"),
    "hair": msg("Hair"),
    "eyes": msg("Eyes"),
}
PASSAGES = {
    "personality": msg("Personality"),
    "history": msg("Life story"),
    "friends": msg("Family and friends"),
    "notes": msg("Notes"),
    "equipment": msg("Equipment"),
    "possessions": msg("Possessions"),
}


def born_at_age(campaign: Campaign, character: Character, age: int) -> int:
    """The moment of birth that gives this age. A known birthday stays; else it is today."""
    calendar = campaign.calendar
    until = campaign.now if character.died is None else character.died
    born = until - until % DAY if character.born is None else character.born
    birthday = calendar.date(born)
    born = calendar.nearest(replace(birthday, year=birthday.year + calendar.age(born, until) - age))
    # In a year without that leap day, the day before it may be a birthday too many.
    return born if calendar.age(born, until) == age else born + DAY
