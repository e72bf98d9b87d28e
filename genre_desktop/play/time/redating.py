"""A new date for today, or a new calendar, with no time passing.

The calendar is moved under the clock, so all that is counted from now (a spell, a pregnancy, the
log) keeps its distance. Only dates of birth and death are rewritten.
"""

from msgspec.structs import replace

from genre_desktop.base.calendar import DAY, Calendar, Date
from genre_desktop.base.messages import msg
from genre_desktop.campaign.character import Character
from genre_desktop.campaign.log import Action, Kind, Step, entry
from genre_desktop.campaign.model import Campaign
from genre_desktop.dice.rollers import Roller
from genre_desktop.play.time.advance import advance_to


def counterpart(old: Calendar, moment: int, new: Calendar) -> Date:
    """The date in the new calendar: by the month's name, its number, or the share of the year."""
    date = old.date(moment)
    name = old.months[date.month - 1].name
    namesakes = [number for number, month in enumerate(new.months, 1) if month.name == name]
    if namesakes:
        month = min(namesakes, key=lambda number: abs(number - date.month))
        return new.date(new.nearest(replace(date, month=month)))
    if len(new.months) == len(old.months):
        return new.date(new.nearest(date))
    day = (moment - old.moment(Date(date.year))) // DAY
    day = day * sum(new.month_lengths(date.year)) // sum(old.month_lengths(date.year))
    return new.date(new.moment(Date(date.year, 1, day + 1, date.minute)))


def keeping_today(campaign: Campaign, calendar: Calendar) -> Calendar:
    """The calendar, moved so that today keeps its date and weekday as nearly as it can."""
    old, now = campaign.calendar, campaign.now
    name = old.weekdays[old.weekday(now)]
    weekday = calendar.weekdays.index(name) if name in calendar.weekdays else old.weekday(now)
    return calendar.naming(now, counterpart(old, now, calendar)).with_weekday(now, weekday)


def change_calendar(calendar: Calendar) -> Action:
    """Today gets the date that this calendar gives it, and everyone keeps their age."""

    def action(campaign: Campaign, dice: Roller) -> Step:
        campaign = _with_ages_kept(campaign, calendar)
        told = msg("The calendar changed. Today is {day}.", day=calendar.day_name(campaign.now))
        return campaign, (entry(campaign, Kind.TIME, told),)

    return action


def set_date(date: Date, *, keep_ages: bool) -> Action:
    """Characters keep either their ages or their dates of birth. A later time of day passes."""

    def action(campaign: Campaign, dice: Roller) -> Step:
        old = campaign.calendar
        calendar = old.naming(campaign.now, date)
        if keep_ages:
            campaign = _with_ages_kept(campaign, calendar)
        else:
            shift = (calendar.epoch - old.epoch) * DAY
            characters = tuple(_shifted(it, shift) for it in campaign.characters)
            campaign = replace(campaign, calendar=calendar, characters=characters)
        wanted = calendar.nearest(date)
        passed: Step = replace(campaign, now=wanted), ()
        if wanted > campaign.now:  # so that no deadline is jumped over
            passed = advance_to(wanted)(campaign, dice)
        campaign, entries = passed
        told = msg("The date was set to {date}.", date=calendar.moment_name(campaign.now))
        return campaign, (*entries, entry(campaign, Kind.TIME, told))

    return action


def _shifted(character: Character, shift: int) -> Character:
    born, died = (None if it is None else it + shift for it in (character.born, character.died))
    return _with_life(character, born, died)


def _with_life(character: Character, born: int | None, died: int | None) -> Character:
    same = (born, died) == (character.born, character.died)
    return character if same else replace(character, born=born, died=died)


def _with_ages_kept(campaign: Campaign, new: Calendar) -> Campaign:
    old, now = campaign.calendar, campaign.now

    def carried(moment: int, old_end: int, new_end: int) -> int:
        """On the same day of the year, and as many whole years before the end."""
        date, years = counterpart(old, moment, new), old.age(moment, old_end)
        as_long_ago = new_end - (old_end - moment)
        if years == 0 == new.age(as_long_ago, new_end):  # an infant keeps its age in days
            return as_long_ago
        end = new.date(new_end)
        year = date.year + end.years_since(date) - years
        found = new.nearest(replace(date, year=year))
        if new.age(found, new_end) != years:  # a leap day, which that year lacks
            found = new.birthday(found, 0) + DAY
        return min(found, new_end) if moment <= old_end else found

    def redated(character: Character) -> Character:
        born, died, ends = character.born, character.died, (now, now)
        if died is not None:
            ends = died, carried(died, now, now)
            died = ends[1]
        return _with_life(character, None if born is None else carried(born, *ends), died)

    return replace(campaign, calendar=new, characters=tuple(map(redated, campaign.characters)))
