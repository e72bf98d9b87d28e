"""Editors with the label and limits that a record gives one of its fields."""

from msgspec import Struct

from genre_desktop.base.fields import field_of
from ui.widgets.editors import Editor, ParsedEdit, editor_for


def editor_of(record: type[Struct], name: str) -> Editor:
    return editor_for(field_of(record, name))


def parsed_edit(record: type[Struct], name: str, hint: str = "") -> ParsedEdit:
    field = field_of(record, name)
    return ParsedEdit(field.label, field.read, hint)
