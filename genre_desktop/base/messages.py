"""Text as data: an English template and its arguments, put into words only on display."""

from __future__ import annotations

import re
from enum import StrEnum
from typing import Self

from genre_desktop.base import language
from genre_desktop.base.records import Record

_PLACEHOLDER = re.compile(r"\{(\w+)(:\+)?\}")


class Message(Record, frozen=True, gc=False):
    """`{name}` takes an argument and `{name:+}` a signed number; a tuple becomes a list."""

    id: str
    args: dict[str, Argument] = {}
    plural: str = ""

    def __str__(self) -> str:
        count = self.args.get("n")
        if self.plural and isinstance(count, int):
            template = language.tr_plural(self.id, self.plural, count)
        else:
            template = language.tr(self.id)
        return _PLACEHOLDER.sub(self._fill, template)

    def _fill(self, placeholder: re.Match[str]) -> str:
        name, signed = placeholder.groups()
        return _words(self.args[name], bool(signed)) if name in self.args else placeholder[0]


Argument = str | int | float | Message | tuple[str | int | float | Message, ...]


def _words(argument: Argument, signed: bool = False) -> str:
    if isinstance(argument, tuple):
        return ", ".join(_words(item, signed) for item in argument)
    if isinstance(argument, int | float):
        return language.number(argument, signed=signed)
    return str(argument)


def msg(template: str, /, **args: Argument) -> Message:
    """A message to translate. Users' text goes in as an argument, never as the template."""
    return Message(template, args)


def plural(one: str, many: str, /, n: int, **args: Argument) -> Message:
    return Message(one, {"n": n, **args}, many)


def term(name: str) -> Message:
    """A name from a rule table: translated where the app ships it, else shown as it is."""
    return Message(name)


def verbatim(text: Argument) -> Message:
    """Users' own text, or a number, where a message is wanted."""
    return Message("{text}", {"text": text})


def N_(template: str) -> str:
    """Mark a string for translation where only a plain string fits."""
    return template


class Choice(StrEnum):
    """An enum stored by id and shown by label: `FUMBLE = "fumble", msg("Fumble")`."""

    label: Message

    def __new__(cls, value: str, label: Message | None = None) -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.label = label or verbatim(value)
        return member


class InputError(Exception):
    """Something that the user asked for cannot be done; the message names the cause."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
