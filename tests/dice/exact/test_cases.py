"""The reference values of tests/cases/dice.json."""

import json
from pathlib import Path

import pytest

from genre_desktop.dice import odds, parse
from genre_desktop.dice.notation import NotationError, reading, roll

CASES = json.loads((Path(__file__).parents[2] / "cases/dice.json").read_text(encoding="utf-8"))
SPELLINGS = {text: case for case in CASES["odds"] for text in case["spellings"]}


@pytest.mark.parametrize("text", SPELLINGS)
def test_odds(text):
    case, expression = SPELLINGS[text], parse(text)
    found = odds(expression)
    chances = dict(found.items())
    assert expression.bounded == case["bounded"]
    assert found.mean == pytest.approx(case["mean"], abs=1e-9)
    assert sum(chances.values()) == pytest.approx(1, abs=1e-12)
    tolerance = {"rel": 1e-9, "abs": 0} if case["bounded"] else {"abs": 1e-12}
    for total, chance in case["p"].items():
        assert chances.get(int(total), 0) == pytest.approx(chance, **tolerance)
    assert parse(expression.text).root == expression.root
    assert "{" not in str(reading(expression))


@pytest.mark.parametrize("case", CASES["rolls"], ids=lambda case: case["what"])
def test_rolls(case):
    faces = iter(case["dice"])
    throw = roll(parse(case["what"]), lambda die: next(faces))
    assert throw.total == case["result"]["total"]
    assert [face.value for face in throw.faces] == case["dice"]


@pytest.mark.parametrize("text", CASES["refused"])
def test_refused(text):
    with pytest.raises(NotationError) as refusal:
        parse(text)
    assert 0 <= refusal.value.start <= refusal.value.end <= len(text)
