"""Runs the grammar, and explains what it cannot read."""

import os
import re
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

from lark import Lark, ParseTree, UnexpectedInput, UnexpectedToken

from genre_desktop.base.messages import msg
from genre_desktop.dice.notation.errors import NotationError
from genre_desktop.dice.notation.foreign import foreign
from genre_desktop.dice.notation.source import BLANK, Source, is_blank

_CLOSERS = {"(": ")", "{": "}"}
_RATING_BRACKET = re.compile(r"t[0-9+\-\s]*\(\s*[et]")
_DECIMAL_COMMA = re.compile(r"(?<=[0-9]),[0-9]+(?![0-9dt])")
_WORD = re.compile(r"[^\W\d]+|[0-9]+|[<>=]+|.", re.DOTALL)


@cache
def _grammar() -> Lark:
    text = files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8")
    # Lark rebuilds tables that are stale or damaged, and does without those it cannot write.
    tables: str | bool = False
    if folder := os.environ.get("GENRE_DESKTOP_CACHE"):
        with suppress(OSError):
            Path(folder).mkdir(parents=True, exist_ok=True)
            tables = str(Path(folder, "grammar"))
    return Lark(text, parser="lalr", propagate_positions=True, cache=tables)


def parse_tree(source: Source) -> ParseTree:
    if is_blank(source.plain):
        end = len(source.typed)
        raise NotationError(msg("Type some dice, such as 3d6+2."), end, end)
    try:
        return _grammar().parse(source.plain)
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise _unfinished(source, error.expected) from None
        start = error.pos_in_stream or 0
        raise foreign(source, start) or _unreadable(source, start) from None


def _unfinished(source: Source, expected: set[str]) -> NotationError:
    end = len(re.sub(rf"[\s{BLANK}]+$", "", source.plain))
    if "INTEGER" in expected:
        return NotationError(msg("A number or dice must follow here."), end, end)
    if expected == {"LPAR"}:
        return NotationError(msg("Brackets must follow here, as in max(1,d4-1)."), end, end)
    missing: list[str] = []
    for character in source.plain:
        if character in _CLOSERS:
            missing.insert(0, _CLOSERS[character])
        elif character in _CLOSERS.values():
            del missing[0]
    closers = "".join(missing)
    return source.fixable(
        msg("Close the bracket with {closers}", closers=closers), end, end, closers
    )


def _unreadable(source: Source, start: int) -> NotationError:
    found = _WORD.match(source.plain, start)
    word = found[0] if found else ""
    end = start + len(word)
    before = source.plain[:start].replace(BLANK, " ")
    last = before.rstrip()[-1:]
    wants_value = last in "+-*/@,({<>=≤≥"
    rest = source.plain[start:]
    if not wants_value and _RATING_BRACKET.search(source.plain, 0, end + 2):
        fault = msg("Write a Mørkalder rating with its brackets last: 4T6+2 (T2) (E5 => 1T6).")
    elif not wants_value and re.match(r"[0-9({]|[dt][0-9%]", rest):
        offers = tuple(source.offer(len(before.rstrip()), start, sign) for sign in "+*")
        return NotationError(msg("An operator such as + is missing here."), start, end, offers)
    elif word == "d":
        fault = msg("Say how many sides the die has, as in d6.")
    elif word == "[":
        fault = msg("Close the label with ], as in 2d6[fire].")
    elif wants_value and word[0] in "+-*/@,)}<>=!":
        fault = msg("A number or dice must come before this.")
    elif word in ")}]":
        return source.fixable(msg("This bracket closes nothing."), start, end, "")
    elif word == "," and _DECIMAL_COMMA.match(source.plain, start):
        return source.fixable(msg("Write a decimal with a point, as in 2d6*1.5."), start, end, ".")
    elif word == ",":
        fault = msg(
            "Add rolls with +, or keep some of them with a group, as in {example}.",
            example="{d4,2d6}kh1",
        )
    elif not wants_value and word in ("r", "rr", "ro", "e", "cs", "f"):
        fault = msg("Say on which faces, as in {word}1 or {word}>=5.", word=word)
    elif not wants_value and word in ("mi", "min", "ma", "max"):
        fault = msg("A number must follow, as in {word}3.", word=word)
    elif word[0] in "<>=≤≥" or rest.startswith("!="):
        fault = msg("Compare only two things at a time, with =, <, <=, > or >=.")
    else:
        fault = msg(
            "“{word}” is not dice notation here. Write dice as in 3d6+2, and put a note after #.",
            word=source.typed[start:end],
        )
        if not wants_value and before.endswith(" ") and word.isalpha():
            offer = source.offer(start, start, "# ", msg("Make it a note"))
            return NotationError(fault, start, end, (offer,))
    return NotationError(fault, start, end)
