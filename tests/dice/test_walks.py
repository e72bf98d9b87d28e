"""The solved questions, against the plain way of playing every round out."""

from collections import defaultdict

import pytest

from genre_desktop.dice.enumerator import outcomes
from genre_desktop.dice.questions import bind
from genre_desktop.dice.rollers import TypedDice


def throw(dice, notation):
    return dice.total(notation)


def ask(question, *terms):
    return outcomes(bind(lambda dice: getattr(dice, question)(*terms)))


def played_out(a, b, start, ended):
    first, second = outcomes(bind(throw, a)), outcomes(bind(throw, b))
    open_, won = {start: 1.0}, 0.0
    while sum(open_.values()) > 1e-12:
        following = defaultdict(float)
        for (x, y), chance in open_.items():
            if ended(x, y):
                won += chance * (x > y)
                continue
            for gain, p in first.items():
                for other, q in second.items():
                    following[x + gain, y + other] += chance * p * q
        open_ = following
    return won


PAIRS = pytest.mark.parametrize(
    ("a", "b"), [("d4-1", "d3-1"), ("d2-1", "d6"), ("0", "d2-1"), ("(d2-1)*7", "d3+1")]
)


@PAIRS
@pytest.mark.parametrize(("target", "start"), [(1, (0, 0)), (9, (0, 0)), (9, (7, 2)), (4, (5, 5))])
def test_race(a, b, target, start):
    expected = played_out(a, b, start, lambda x, y: max(x, y) >= target and x != y)
    found = ask("wins_race", bind(throw, a), bind(throw, b), target, start)
    assert found.get(True, 0) == pytest.approx(expected, abs=1e-10)


@PAIRS
@pytest.mark.parametrize(("lead", "ahead"), [(1, 0), (3, 0), (3, 2), (2, -2)])
def test_tug(a, b, lead, ahead):
    expected = played_out(a, b, (ahead, 0), lambda x, y: abs(x - y) >= lead)
    found = ask("leads_by", bind(throw, a), bind(throw, b), lead, ahead)
    assert found.get(True, 0) == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize("fall_ends", [False, True])
@pytest.mark.parametrize("shift", [-6, -3, -1, 2])
@pytest.mark.parametrize(("target", "start"), [(1, 0), (5, 0), (5, 2), (3, 3)])
def test_adding_up_agrees_with_every_sequence_of_real_dice(fall_ends, shift, target, start):
    terms = (bind(throw, f"d5{shift:+}"), target, 3, start, fall_ends)
    expected = defaultdict(float)
    for number in range(125):
        faces = [number % 5 + 1, number // 5 % 5 + 1, number // 25 + 1]
        expected[TypedDice(faces).add_up(*terms)] += 1 / 125
    assert ask("add_up", *terms) == pytest.approx(dict(expected))


def test_adding_up_with_no_limit_takes_the_expected_number_of_rolls():
    tallies = ask("add_up", bind(throw, "d2-1"), 10, None)
    assert sum(tally.rolls * chance for tally, chance in tallies.items()) == pytest.approx(20)


def test_the_lowest_of_several():
    throws = (bind(throw, "d2"), bind(throw, "d4"))
    assert ask("lowest_of", *throws) == pytest.approx({1: 5 / 8, 2: 3 / 8})
    assert TypedDice([2, 1]).lowest_of(*throws) == 1


@pytest.mark.parametrize(("slow", "can_win"), [("d2-1", True), ("0", False)])
def test_a_hopeless_runner_has_a_chance_exactly_if_winning_is_possible(slow, can_win):
    fast, slow = bind(throw, "d100-1"), bind(throw, slow)
    assert (True in ask("wins_race", slow, fast, 300)) is can_win
    assert (False in ask("wins_race", fast, slow, 300)) is can_win
