"""The rolls of a birth."""

from typing import Annotated

from msgspec import Meta

from genre_desktop.base.house import House
from genre_desktop.base.messages import N_, Message, msg
from genre_desktop.base.records import Record
from genre_desktop.birth.checks import passes
from genre_desktop.birth.pregnancy import (
    Constitution,
    DaysEarly,
    Figures,
    Help,
    Outcome,
    Strength,
    Temper,
)
from genre_desktop.birth.tables import LOSS, constitution_row
from genre_desktop.dice.questions import Dice
from genre_desktop.dice.rules import rule

Gm = Annotated[Temper, Meta(title=N_("GM"))]

_TABLE = ((40, Outcome.CHILD_DIES), (80, Outcome.MOTHER_DIES), (98, Outcome.BOTH_DIE))
_TABLE_SHIFT_A_DAY = 10


class Birth(Record, frozen=True):
    outcome: Annotated[Outcome, Meta(title=N_("Outcome"))]
    con_lost: Annotated[int, Meta(title=N_("Constitution lost"))] = 0


class Delivery(Record, frozen=True):
    outcome: Annotated[Outcome, Meta(title=N_("Outcome"))]


def birth_target(figures: Figures, house: House) -> int:
    return constitution_row(figures.con, house).shock + 2 * figures.strength + figures.help


def child_survives(dice: Dice, con: int, house: House) -> bool:
    """The System Shock that a child must pass after an injury, on the mother's Constitution."""
    shock = constitution_row(con, house).shock
    return not house[LOSS] or passes(dice, shock, msg("The child's System Shock"))


def birth(dice: Dice, figures: Figures, house: House) -> Birth:
    """Any birth: at term, brought on by an injury, or hastened by Irnar's spell."""
    shock = constitution_row(figures.con, house).shock
    if figures.injured and not child_survives(dice, figures.con, house):
        return Birth(Outcome.CHILD_DIES)
    if figures.hastened:
        if passes(dice, shock, msg("The mother's System Shock")):
            return Birth(Outcome.BOTH_LIVE)
        return Birth(Outcome.CHILD_DIES if house[LOSS] else Outcome.BOTH_LIVE, con_lost=1)
    if not house[LOSS] or passes(dice, birth_target(figures, house), msg("The birth")):
        return Birth(Outcome.BOTH_LIVE)
    if (
        figures.temper is Temper.KIND
        and passes(dice, shock // 2, msg("The mother's second chance"))
        and passes(dice, shock // 2 - figures.early, msg("The child's second chance"))
    ):
        return Birth(Outcome.BOTH_LIVE)
    return Birth(_failed_birth(dice, figures.early))


def _failed_birth(dice: Dice, early: int) -> Outcome:
    """The days early move the table's limits, so that the GM reads the die as it fell."""
    limits = tuple(limit + _TABLE_SHIFT_A_DAY * early for limit, _ in _TABLE)
    outcomes = (*(outcome for _, outcome in _TABLE), Outcome.BOTH_LIVE)
    rows = tuple(
        msg("{low}–{high} {outcome}", low=low + 1, high=min(high, 100), outcome=outcome.label)
        for low, high, outcome in zip((0, *limits), (*limits, 100), outcomes, strict=True)
        if low < 100
    )
    outcome = outcomes[dice.band("d100", limits, msg("The last table: {rows}", rows=rows))]
    dice.note(outcome.label)
    return outcome


def _caption(con: int, str: int, help: int, house: House) -> Message:
    if not house[LOSS]:
        return msg("loss is switched off")
    target = birth_target(Figures(con, str, help=help), house)
    return msg("d100 at or under {target}", target=target)


@rule("birth.delivery", msg("Birth"), success=(Outcome.BOTH_LIVE,), caption=_caption)
def delivery(
    dice: Dice,
    con: Constitution,
    str: Strength,
    early: DaysEarly = 0,
    help: Help = 0,
    gm: Gm = Temper.KIND,
    *,
    house: House,
) -> Delivery:
    """Roll a d100 at or under System Shock + 2 × Strength + help. On a failure a kind GM gives
    mother and child a second chance each; after that, a table decides.
    """
    return Delivery(birth(dice, Figures(con, str, early, help, gm), house).outcome)


@rule("birth.hastened", msg("Birth after Irnar's spell"), success=(Outcome.BOTH_LIVE,))
def hastened(dice: Dice, con: Constitution, *, house: House) -> Birth:
    """System Shock alone decides. Failing it costs the child's life and 1 Constitution."""
    return birth(dice, Figures(con, 0, hastened=True), house)
