"""Every reference case of the rules, through the command line."""

import json
from pathlib import Path

import pytest

from genre_desktop.cli.commands import run

CASES = json.loads((Path(__file__).parents[1] / "cases/rules.json").read_text("utf-8"))


def cases(kind):
    return pytest.mark.parametrize("case", CASES[kind], ids=lambda case: case["what"])


@cases("odds")
def test_odds(case, capsys):
    assert run(["odds", *case["what"].split(), "--json"]) == 0
    odds = json.loads(capsys.readouterr().out)["odds"]
    for field, expected in case["odds"].items():
        assert sum(odds[field].values()) == pytest.approx(1, abs=1e-9)
        found = {outcome: odds[field].get(outcome, 0) for outcome in expected}
        assert found == pytest.approx(expected, abs=1e-9)


@cases("rolls")
def test_typed_dice(case, capsys):
    faces = ",".join(map(str, case["dice"]))
    assert run(["roll", *case["what"].split(), f"--dice={faces}", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["result"].items() >= case["result"].items()


@pytest.mark.parametrize("what", CASES["refused"])
def test_refused(what, capsys):
    assert run(["odds", *what.split()]) == 2
    assert capsys.readouterr().err.startswith("genre-desktop: ")
