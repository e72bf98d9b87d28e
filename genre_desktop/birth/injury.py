"""What a serious injury does to a pregnancy."""

from typing import Annotated

from msgspec import Meta

from genre_desktop.base.house import House
from genre_desktop.base.messages import N_, Choice, msg
from genre_desktop.base.records import Record
from genre_desktop.birth.delivery import Gm, birth, child_survives
from genre_desktop.birth.pregnancy import (
    Constitution,
    DaysEarly,
    Figures,
    Help,
    Stage,
    Strength,
    Temper,
)
from genre_desktop.birth.tables import AFTERMATH, DANGERS, LOSS, Danger
from genre_desktop.dice.questions import Dice
from genre_desktop.dice.rules import rule

PRIEST_HOURS = msg("Hours to reach a priest")


class Fate(Choice):
    CONTINUES = "continues", msg("The pregnancy goes on")
    MISCARRIAGE = "miscarriage", msg("Miscarriage")
    BOTH_LIVE = "both_live", msg("Early birth: both live")
    CHILD_DIES = "child_dies", msg("Early birth: the child dies")
    MOTHER_DIES = "mother_dies", msg("Early birth: the mother dies")
    BOTH_DIE = "both_die", msg("Early birth: both die")


class Injury(Record, frozen=True):
    outcome: Annotated[Fate, Meta(title=N_("Outcome"))]
    bleeding: Annotated[int, Meta(title=N_("Bleeding"))] = 0


def danger_in(stage: int, house: House) -> Danger | None:
    """With loss switched off, only early labour remains."""
    danger = house[DANGERS][stage - 1]
    return danger if danger.labour or house[LOSS] else None


def threat(dice: Dice, stage: int, house: House) -> Danger | None:
    """The injury check itself: the danger, if it strikes."""
    if not (danger := danger_in(stage, house)):
        return None
    why = (
        msg("Early labour on {chance} or under", chance=danger.chance)
        if danger.labour
        else msg("Danger of miscarriage on {chance} or under", chance=danger.chance)
    )
    return danger if dice.at_most("d100", danger.chance, why) else None


def bleeding(dice: Dice, penetrating: bool, house: House) -> int:
    after = house[AFTERMATH]
    why = msg("Bleeding on {chance} or under", chance=after.chance)
    if not house[LOSS] or not dice.at_most("d100", after.chance, why):
        return 0
    return dice.total(after.penetrating if penetrating else after.damage, msg("Bleeding"))


def fate(dice: Dice, stage: int, figures: Figures, priest: bool, house: House) -> Fate | None:
    """All that follows an injury but the bleeding. None: the check found no danger."""
    if not (danger := threat(dice, stage, house)):
        return None
    if danger.labour:
        return Fate(dice.call(birth, figures, house).outcome.value)
    dice.band(house[AFTERMATH].hours, (), PRIEST_HOURS)  # for the story: it decides nothing here
    saved = priest and child_survives(dice, figures.con, house)
    return Fate.CONTINUES if saved else Fate.MISCARRIAGE


@rule("birth.injury", msg("Injury in pregnancy"), success=(Fate.CONTINUES, Fate.BOTH_LIVE))
def injury(
    dice: Dice,
    stage: Stage,
    con: Constitution,
    str: Strength,
    early: DaysEarly = 0,
    priest: Annotated[bool, Meta(title=N_("A priest comes in time"))] = True,
    help: Help = 0,
    gm: Gm = Temper.KIND,
    penetrating: Annotated[bool, Meta(title=N_("HackMaster's dice"))] = False,
    *,
    house: House,
) -> Injury:
    """Check when she falls under half her hit points: for miscarriage in stages 1 to 6, for early
    labour in stages 7 to 9. Either may bring bleeding.
    """
    figures = Figures(con, str, early, help, gm, injured=True)
    outcome = dice.call(fate, stage, figures, priest, house)
    if outcome is None:
        return Injury(Fate.CONTINUES)
    return Injury(outcome, dice.call(bleeding, penetrating, house))
