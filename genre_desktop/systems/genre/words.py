"""The whole sheet in words."""

from genre_desktop.base.messages import Argument, Message, msg, term, verbatim
from genre_desktop.base.modifiers import Explained
from genre_desktop.systems.genre import tables, values
from genre_desktop.systems.genre.ledger import ledger, points_left, rank_name
from genre_desktop.systems.genre.rolls import skill_label
from genre_desktop.systems.genre.sheet import GenreSheet
from genre_desktop.systems.system import Pool, Section, Situation

Rows = list[tuple[Argument, ...]]


def _section(title: Message, columns: tuple[Message, ...], rows: Rows) -> Section:
    cells = (tuple(it if isinstance(it, Message) else verbatim(it) for it in row) for row in rows)
    return Section(title, columns, tuple(cells))


def _figure(value: Explained) -> Argument:
    return (
        value.total if value.override is None else msg("{value} (set by the GM)", value=value.total)
    )


def _pool(pool: Pool) -> tuple[Argument, ...]:
    return pool.label, msg("{left} of {full}", left=pool.current, full=pool.full)


def _gifts(sheet: GenreSheet, situation: Situation) -> tuple[Message, ...]:
    gifts = (
        not values.bar_to_powers(sheet, situation) and msg("May have supernatural powers"),
        values.can_do_autopsy(sheet) and msg("Can perform an autopsy"),
    )
    return tuple(it for it in gifts if it)


def _means(sheet: GenreSheet, situation: Situation) -> Message:
    return values.wealth_words(values.score(sheet, situation, tables.WEALTH), situation.house)


def notes(sheet: GenreSheet, situation: Situation) -> tuple[Message, ...]:
    """What follows from the sheet and is not a figure."""
    return _means(sheet, situation), values.social_class(sheet), *_gifts(sheet, situation)


def sections(sheet: GenreSheet, situation: Situation) -> tuple[Section, ...]:
    house, skills = situation.house, values.skills_of(sheet, situation.house)
    scores: Rows = [
        (values.attribute_name(key, house), _figure(values.explained_score(sheet, situation, key)))
        for key in (*values.score_keys(sheet, house), tables.WEALTH)
    ]
    pools = (pool(sheet, situation) for pool in (values.toughness, values.willpower, values.luck))
    account = ledger(sheet, situation)
    derived: Rows = [
        *(_pool(pool) for pool in pools if pool.full),
        (msg("Damage bonus"), msg("{bonus:+}", bonus=values.damage_bonus(sheet, situation).total)),
        (msg("Lifts"), msg("{weight} kg", weight=values.lift(sheet, situation).total)),
        (msg("Species"), term(sheet.species) if sheet.species else msg("Human")),
        (msg("Means"), _means(sheet, situation)),
        (msg("Social class"), values.social_class(sheet)),
        *((gift, msg("Yes")) for gift in _gifts(sheet, situation)),
        (msg("Creation"), sheet.method.label),
        *(
            [
                (
                    msg("EP at creation"),
                    msg("{left} of {full}", left=account.costs.total, full=account.budget.total),
                )
            ]
            if account
            else []
        ),
        (msg("EP to spend"), points_left(sheet, situation)),
    ]
    known: Rows = [
        (
            skill_label(sheet, skills, key),
            msg("{rank}, granted", rank=rank_name(sheet.level(key)))
            if key in sheet.granted
            else rank_name(sheet.level(key)),
            _figure(value),
        )
        for key, skill in skills.items()
        if (value := values.skill_value(sheet, situation, skill)).total or skill.basic
    ]
    wounds: Rows = [(it.wound.label, it.damage, it.modifier) for it in sheet.injuries]
    history: Rows = [(it.what, msg("{points:+}", points=it.points)) for it in sheet.history]
    every = (
        _section(msg("Attributes"), (msg("Attribute"), msg("Value")), scores),
        _section(msg("Derived values"), (msg("Name"), msg("Value")), derived),
        _section(msg("Skills"), (msg("Skill"), msg("Rank"), msg("Value")), known),
        _section(msg("Wounds"), (msg("Wound"), msg("Damage"), msg("Modifier")), wounds),
        _section(msg("Advancement"), (msg("What"), msg("EP")), history),
    )
    return tuple(section for section in every if section.rows)
