from collections import Counter
from math import sqrt

import pytest

from genre_desktop.dice import odds, parse
from genre_desktop.dice.distribution import Distribution

NEAR = {-1: 0.25, 0: 0.125, 3: 0.625}
FAR = {-7: 0.5, 3: 0.25, 10**12: 0.25}
EVEN = {5: 0.5, 10**9 + 5: 0.5}


def of(text):
    return odds(parse(text))


def added(a, b, sign=1):
    sums = Counter()
    for x, p in a.items():
        for y, q in b.items():
            sums[x + sign * y] += p * q
    return dict(sums)


def test_only_possible_totals_are_listed_and_cannot_be_changed():
    found = Distribution.of({3: 0.75, 9: 0.0, 0: 0.25})
    assert list(found.items()) == [(0, 0.25), (3, 0.75)]
    assert [type(part) for part in next(found.items())] == [int, float]
    for array in found.totals, found.chances:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1


def test_summaries():
    d20 = of("d20")
    assert (d20.mean, d20.deviation) == pytest.approx((10.5, sqrt(399 / 12)))
    assert [d20.percentile(n / 20) for n in range(21)] == [1, *range(1, 21)]
    assert (d20.exactly(7), d20.at_least(15), d20.at_most(3)) == pytest.approx((0.05, 0.3, 0.15))
    assert (d20.exactly(0), d20.at_least(21), d20.at_least(1), d20.at_most(10**30)) == (0, 0, 1, 1)


def test_far_tails_are_exact():
    hundred, rare = of("100d6"), pytest.approx(6.0**-100, rel=1e-9, abs=0)
    assert hundred.at_least(600) == rare
    assert hundred.at_most(100) == rare
    assert hundred.beats(Distribution.constant(599)) == rare
    assert of("100d6 < 600").exactly(0) == rare
    assert of("{50d6,50d6}kl1").exactly(300) == rare
    assert of("100d6dl1").exactly(99) == rare


@pytest.mark.parametrize("a", [NEAR, FAR, EVEN])
@pytest.mark.parametrize("b", [NEAR, FAR, {2: 1.0}])
def test_arithmetic_on_near_and_far_totals(a, b):
    first, second = Distribution.of(a), Distribution.of(b)
    assert dict((first + second).items()) == added(a, b)
    assert dict((first - second).items()) == added(a, b, -1)
    assert dict(first.shifted(4).items()) == added(a, {4: 1})
    assert dict(first.repeated(3).items()) == added(added(a, a), a)
    assert dict(first.repeated(0).items()) == {0: 1}
    assert first.beats(second) == sum(p for margin, p in added(a, b, -1).items() if margin > 0)
