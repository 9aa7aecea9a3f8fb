"""Editors for hours: a date on the campaign's calendar, and a length of time."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Field
from navigator.campaign.time.calendar import date_of, read_date
from navigator.campaign.typed import read_duration
from navigator.errors import NavigatorError
from navigator.figures import duration
from navigator.ui.forms.editors import Editor, Text


class _Hours(Text):
    def __init__(self, blank: str, *, optional: bool) -> None:
        super().__init__("", blank if optional else "")
        self._optional = optional
        self._shown: tuple[str, Any] = ("", None)

    def get(self) -> float | None:
        text = self.line.text().strip()
        # What is shown is rounded to the minute, but editing a neighbour must not round what is stored.
        if text and text == self._shown[0]:
            return float(self._shown[1])
        return None if self._optional and not text else self._read(text)

    def written(self, value: Any) -> str:
        self._shown = (self._text(value), value)
        return self._shown[0]

    def _read(self, text: str) -> float:
        raise NotImplementedError

    def _text(self, hours: float) -> str:
        raise NotImplementedError


class Duration(_Hours):
    def _read(self, text: str) -> float:
        return read_duration(text)

    def _text(self, hours: float) -> str:
        """Such as "1 d 12 h", unless that would hide a part of it."""
        text = duration(hours)
        try:
            exact = abs(read_duration(text) - hours) < 1e-6
        except NavigatorError:
            exact = False
        return text if exact else f"{round(hours, 4) or hours:.12g} h"


class Date(_Hours):
    def __init__(self, campaign: Campaign, blank: str, *, optional: bool) -> None:
        super().__init__(blank, optional=optional)
        self._campaign = campaign
        self.after: Callable[[], float | None] = lambda: None  # what "14 d" counts from, if not from now

    def _read(self, text: str) -> float:
        return read_date(self._campaign.settings, text, self.after())

    def _text(self, hours: float) -> str:
        return date_of(self._campaign.settings, hours)


def time_editor(field: Field, campaign: Campaign) -> Editor | None:
    if field.editor in ("date", "until"):
        return Date(campaign, "A date, or 14 d", optional=field.optional)
    return Duration("Not set", optional=field.optional) if field.unit == "h" else None


def count_from_start(fields: Sequence[Field], editors: Mapping[str, Editor]) -> None:
    """So that "14 d" under Until makes a span of two weeks, whenever it begins."""
    for before, field in pairwise(fields):
        start = editors[before.name]
        until = editors[field.name]
        if field.editor == "until" and isinstance(start, Date) and isinstance(until, Date):
            until.after = start.get
