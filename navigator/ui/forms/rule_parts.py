"""Editors for the parts of rules and roll tables that are not plain numbers or text."""

import dataclasses
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QSignalBlocker

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Field
from navigator.campaign.records import Record
from navigator.campaign.typed import read_number
from navigator.errors import NavigatorError
from navigator.homebrew.tables import read_rows, written
from navigator.ui.forms.editors import Count, Prose, Text

_TRUTHS = {"yes": True, "no": False, "true": True, "false": False}


class AnyValue(Text):
    """A number, yes or no, or text."""

    def get(self) -> Any:
        text = self.line.text().strip()
        with suppress(NavigatorError):
            return int(value) if float(value := read_number(text)).is_integer() else value
        return _TRUTHS.get(text.lower(), text) if text else None

    def written(self, value: Any) -> str:
        return ("yes" if value else "no") if isinstance(value, bool) else str(value)


class Harder(Count):
    """How much harder a hazard makes the check, as the books' tables give it. The stored modifier is its opposite."""

    def __init__(self) -> None:
        super().__init__(-100, 100, "")

    def get(self) -> int:
        return -super().get()

    def put(self, value: Any) -> None:
        super().put(-value)


def as_asked(field: Field) -> Field:
    """The field under the words that its editor asks for it in."""
    if field.editor != "harder":
        return field
    help = "For a ship that crosses it: points of difficulty, or dice. Below 0, the check is easier."
    return dataclasses.replace(field, title="Makes the check harder by", help=help)


class TableRows(Prose):
    """A roll table as text, one row to a line."""

    def get(self) -> Any:
        return [list(row) for row in read_rows(self.text.toPlainText())[0]]

    def put(self, value: Any) -> None:
        self.text.setPlaceholderText("1-2 Pirates\n3-5 A derelict\n6 Nothing")
        with suppress(NavigatorError):
            if value == self.get():
                return
        with QSignalBlocker(self.text):
            self.text.setPlainText(written(value or ()))


def areas_of(campaign: Campaign) -> list[Record]:
    """Where a table can apply."""
    named = (one for one in campaign.terrain.values() if one.hazard or (one.name and len(campaign.terrain) < 300))
    return [*campaign.factions.values(), *campaign.regions.values(), *named]
