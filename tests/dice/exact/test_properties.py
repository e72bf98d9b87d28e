"""Generated expressions, each with odds found another way: by brute force and icepool."""

import math
import operator
from collections import Counter
from fractions import Fraction
from math import ceil, floor
from random import Random

import icepool
import pytest

from genre_desktop.dice import odds, parse
from genre_desktop.dice.notation import NotationError, reading, roll

RELATIONS = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
ROUNDINGS = {"floor": floor, "ceil": ceil, "round": lambda x: floor(x + Fraction(1, 2))}
SELECTIONS = {
    "kh": lambda dice, n: dice[max(0, len(dice) - n) :],
    "kl": lambda dice, n: dice[:n],
    "dh": lambda dice, n: dice[: max(0, len(dice) - n)],
    "dl": lambda dice, n: dice[n:],
}
# Brute force follows explosions until a hand is this unlikely.
UNLIKELY = 1e-11


def condition(random, faces):
    relation, number = random.choice([*RELATIONS, "=", "="]), random.choice(faces)
    return f"{relation}{number}", lambda face: RELATIONS[relation](face, number)


def keeping(random, faces, always=False):
    """Text for keeping and counting, and what it makes of some values."""
    choices = [
        (random.choice(list(SELECTIONS)), random.choice([0, 1, 1, 1, 2, 2, 3, 4]))
        for _ in range(random.choice([int(always), 1, 1, 2]))
    ]
    text = "".join(f"{name}{n}" for name, n in choices)
    counts = [condition(random, faces) for _ in range(random.choice([0, 0, 0, 1, 2]))]
    text += "".join(name + test for name, (test, _) in zip(["cs", "f"], counts, strict=False))

    def total(values):
        values = sorted(values)
        for name, n in choices:
            values = SELECTIONS[name](values, n)
        signed = zip([1, -1], counts, strict=False)
        return sum(s * sum(map(met, values)) for s, (_, met) in signed) if counts else sum(values)

    return text, total


def joined(hands, others, join):
    found = Counter()
    for hand, chance in hands.items():
        for other, other_chance in others.items():
            if chance * other_chance > UNLIKELY:
                found[join(hand, other)] += chance * other_chance
    return found


def merged(hand, other):
    return tuple(sorted(hand + other))


def pool(random, may_explode):
    """Text and chances, from every hand of dice; None for dice that might go on for long."""
    count, sides = random.choice([0, 1, 2, 2, 3, 3, 4]), random.choice([2, 3, 4, 5, 6, "F"])
    faces = [-1, 0, 1] if sides == "F" else list(range(1, sides + 1))
    text, die = f"{count}d{sides}", icepool.Die(faces)
    if random.random() < 0.3:
        (test, met), once = condition(random, faces), random.random() < 0.5
        if all(map(met, faces)) and not once:
            return None
        text += ("ro" if once else "r") + test
        again = die if once else icepool.Reroll
        die = icepool.Die([again if met(face) else face for face in faces])
    first = {face: weight / die.denominator() for face, weight in die.items()}
    hands = Counter({(face,): chance for face, chance in first.items()})
    if may_explode and random.random() < 0.7:
        kind, (test, met) = random.choice(["!", "!", "xo", "!!", "!p"]), condition(random, faces)
        again = sum(chance for face, chance in first.items() if met(face))
        if not any(map(met, faces)) or (again > 0.41 and kind != "xo"):
            return None
        text += kind + test
        hands, going, depth = Counter(), {(): 1}, 0
        while going:
            less = kind == "!p" and depth > 0
            rolled, going = going, Counter()
            for face, chance in first.items():
                more = met(face) and not (kind == "xo" and depth)
                add = merged if kind in ("!", "xo") else lambda a, b: (sum(a + b),)
                (going if more else hands).update(joined(rolled, {(face - less,): chance}, add))
            depth += 1
    clamp = random.choice([None] * 5 + [("min", max), ("max", min)])
    if clamp:
        limit = random.choice([face for face in faces if face >= 0])
        text += f"{clamp[0]}{limit}"
        hands = joined(hands, {(): 1}, lambda hand, _: tuple(clamp[1](v, limit) for v in hand))
    pooled = {(): 1}
    for _ in range(count):
        if len(pooled) * len(hands) > 30_000:
            return None
        pooled = joined(pooled, hands, merged)
    keep, total = keeping(random, faces)
    return text + keep, joined(pooled, {(): 1}, lambda hand, _: total(hand))


def plain(random):
    count, sides = random.randint(1, 3), random.choice([2, 3, 4, 6])
    if random.random() < 0.3:
        number = random.choice([0, 1, 2, 3, 7, 40, 1000])
        return str(number), icepool.Die([number])
    return f"{count}d{sides}", count @ icepool.d(sides)


def combined(function, *dice):
    return icepool.map(function, *dice, star=False)


def expression(random, depth):
    """Text, with brackets round every part, and an icepool die."""
    if depth == 0:
        return plain(random)
    (a, left), (b, right) = (expression(random, random.randrange(depth)) for _ in "ab")
    if len(left) * len(right) > 3000:
        return a, left
    rounding, relation = random.choice(list(ROUNDINGS)), random.choice(list(RELATIONS))
    factor = random.choice(["0.5", "1.5", "0.1", "-2.25"])
    kind = random.randrange(13)
    if kind == 0 and 0 not in right:
        quotient = combined(lambda x, y: ROUNDINGS[rounding](Fraction(x, y)), left, right)
        return f"{rounding}(({a})/({b}))", quotient
    if kind == 1:
        scaled = left.map(lambda x: ROUNDINGS[rounding](x * Fraction(factor)))
        return f"{rounding}(({a})*{factor})", scaled
    if kind == 2 and left.min_outcome() >= 0 and left.max_outcome() * len(right) < 60:
        return f"({a})@({b})", left @ right
    if kind == 3 and 0 <= left.min_outcome() <= left.max_outcome() < 12:
        return f"({a})d4kh2", left.map(lambda n: icepool.d(4).highest(n, min(n, 2)) if n else 0)
    if kind == 4:
        members = [(a, left), *random.choice([[(a, left)] * 2, [plain(random), plain(random)]])]
        keep, total = keeping(random, [2, 3, 5], always=True)
        if len(left) < 15:
            kept = combined(lambda *values: total(values), *(die for _, die in members))
            return f"{{{','.join(text for text, _ in members)}}}{keep}", kept
    form, function = random.choice(
        [
            ("({})+({})", operator.add),
            ("({})-({})", operator.sub),
            ("({})*({})", operator.mul),
            ("-({})*({})", lambda x, y: -x * y),
            ("max({},{})", max),
            ("min({},{})", min),
            ("abs(({})-({}))", lambda x, y: abs(x - y)),
            (f"({{}}){relation}({{}})", lambda x, y: int(RELATIONS[relation](x, y))),
        ]
    )
    return form.format(a, b), combined(function, left, right)


def chances_of(die):
    return {total: weight / die.denominator() for total, weight in die.items() if weight}


def check(text, expected, absolute=0):
    parsed = parse(text)
    found = dict(odds(parsed).items())
    totals = found.keys() | expected.keys()
    assert {total: found.get(total, 0) for total in totals} == pytest.approx(
        {total: expected.get(total, 0) for total in totals}, rel=1e-9, abs=absolute
    ), text
    assert sum(found.values()) == pytest.approx(1, abs=1e-12), text
    assert parsed.low is None or parsed.low <= min(totals), text
    assert parsed.high is None or parsed.high >= max(totals), text
    assert parse(parsed.text).root == parsed.root, text
    assert str(reading(parsed))


@pytest.mark.parametrize("seed", range(4))
def test_pools_against_brute_force(seed):
    random = Random(seed)
    for text, expected in filter(None, (pool(random, False) for _ in range(60))):
        check(text, expected)
    for text, expected in filter(None, (pool(random, True) for _ in range(70))):
        check(text, expected, absolute=1 - sum(expected.values()) + 1e-12)


@pytest.mark.parametrize("seed", range(4))
def test_arithmetic_against_icepool(seed):
    random, refused = Random(seed), 0
    for _ in range(80):
        text, die = expression(random, 3)
        try:
            check(text, chances_of(die))
        except NotationError:  # bounds may be wider than the truth, or past the limits
            refused += 1
    assert refused <= 2


@pytest.mark.parametrize("seed", range(2))
def test_larger_pools_against_icepool(seed):
    random = Random(seed)
    for _ in range(20):
        count, sides = random.choice([3, 7, 12, 21, 34]), random.choice([2, 3, 6, 8])
        kept = random.choice([1, count - 1, random.randrange(1, count)])
        skipped = random.choice([0, count - kept, random.randint(0, count - kept)])
        reroll = random.choice(["", "ro1"])
        die = icepool.d(sides).reroll([1], depth=int(bool(reroll)))
        expected = die.pool(count)[count - skipped - kept : count - skipped].sum()
        check(f"{count}d{sides}{reroll}dh{skipped}kh{kept}", chances_of(expected))


D6_COMPOUND = icepool.d6.explode(depth=18)


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("{d4,2d4,d8-5,d6*9, 3}dh1dl1", lambda: unlike()[1:4].sum()),
        ("{d4,2d4,d8-5,d6*9, 3}kl2", lambda: unlike()[:2].sum()),
        ("{d4,2d4,d8-5,d6*9, 3}dh2dl2", lambda: unlike()[2:3].sum()),
        ("60dFkl25", lambda: icepool.Die([-1, 0, 1]).lowest(60, 25)),
        ("9d10dh2dl3cs<4", lambda: (icepool.d10 < 4).pool(9)[2:6].sum()),
        ("64d2kh9", lambda: icepool.d2.highest(64, 9)),
        ("70d6kh3", lambda: icepool.d6.highest(70, 3)),
        ("(d110)d3", lambda: icepool.d(110) @ icepool.d3),
        ("(d4*30)@(d3-4)", lambda: (icepool.d4 * 30) @ (icepool.d3 - 4)),
        ("(d60-1)@(d2*500)", lambda: (icepool.d(60) - 1) @ (icepool.d2 * 500)),
        ("9d6!!kh5", lambda: D6_COMPOUND.highest(9, 5)),
        ("7d6!!kl3", lambda: D6_COMPOUND.lowest(7, 3)),
        ("7d6!!dh1dl2", lambda: D6_COMPOUND.pool(7)[2:6].sum()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_short_cut_against_icepool(text, die):
    check(text, chances_of(die()), absolute=1e-12 * ("!" in text))


def test_the_lowest_of_very_many_dice_keeps_its_precision():
    assert odds(parse("20000d30000!!kl1")).exactly(1) == pytest.approx(
        -math.expm1(20000 * math.log1p(-1 / 30000)), rel=1e-11
    )
    assert odds(parse("20000d30000!!kl1")).chances.sum() == pytest.approx(1, abs=1e-12)


def unlike():
    d = icepool.d
    return icepool.Pool([d(4), 2 @ d(4), d(8) - 5, d(6) * 9, 3])


class Undecided(Exception):
    pass


def every_roll(parsed, most):
    """The chances of the roller's totals, by trying each face of each die that it asks for."""
    found, waiting = Counter(), [((), 1.0)]
    for shown, chance in waiting:
        faces = iter(shown)

        def face(die, faces=faces):
            for value in faces:
                return value
            raise Undecided(range(die.low, die.high + 1))

        try:
            found[roll(parsed, face).total] += chance
        except Undecided as undecided:
            [values] = undecided.args
            if len(waiting) < most and chance > 1e-6:
                waiting += [((*shown, value), chance / len(values)) for value in values]
    return found


def check_roller(text, most=700):
    """Returns whether enough rolls were tried to say much."""
    parsed = parse(text)
    rolled, expected = every_roll(parsed, most), dict(odds(parsed).items())
    untried = 1 - sum(rolled.values())
    for total in rolled.keys() | expected.keys():
        assert -1e-12 <= expected.get(total, 0) - rolled[total] <= untried + 1e-12, text
    return untried < 0.01


@pytest.mark.parametrize("seed", range(2))
def test_roller_against_odds(seed):
    random = Random(seed)
    texts = [case[0] for case in (pool(random, True) for _ in range(40)) if case]
    texts += [expression(random, 2)[0] for _ in range(25)]
    assert sum(map(check_roller, texts)) > len(texts) / 2


@pytest.mark.parametrize(
    "text",
    [
        "d20p",
        "d%p",
        "d20ro1p",
        "d20r20p",
        "d20pmax22cs>=21",
        "2d4pkl1",
        "d66",
        "2d66kh1",
        "d66r<20",
        "d66!66",
        "d066",
        "d1xo",
        "2d2xo>=1dl1",
        "2d6!3kh2",
        "(d3!)d1",
        "(d3-1)d3!kh1",
        "2T6+2 (T2) (E5 => 1-3T6 <4)",
        "1T-1 (E1 => 1-2T6 <1)",
        "2T (E7 => 1T6)",
        "0T6 (E5 => 1T6)",
        "10/(2*d2-3)",
    ],
)
def test_roller_against_odds_on_rarer_dice(text):
    assert check_roller(text, most=4000)
