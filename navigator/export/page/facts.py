"""A ruleset's fields on a record, in words."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import GM, Field, fields_of
from navigator.campaign.records import Settings, Thing
from navigator.figures import number, worded
from navigator.travel.ruleset import Ruleset

Facts = list[tuple[str, str]]
_BOOKKEEPING = re.compile(r"(?i:(?:^|[\s_.-])(?:id|uuid|guid|slug|url|uri|href)$)|[a-z](?:Id|ID|Url|URL)$")


def stated(facts: Facts) -> Facts:
    return [fact for fact in facts if fact[1]]


def readable(details: Iterable[tuple[str, str]]) -> Facts:
    """Leaves out the details that only served the program that a map was imported from, such as its ids."""
    return [detail for detail in details if not _BOOKKEEPING.search(detail[0])]


class RuleFacts:
    def __init__(self, campaign: Campaign, rulesets: Sequence[Ruleset], named: Callable[[str], str]) -> None:
        """`named` gives the title of the record with an id."""
        self._named = named
        self._campaign = campaign
        self._rulesets = rulesets
        self._defaults: dict[type, tuple[Facts, Facts]] = {}
        rule = campaign.settings.own_rule
        self._withheld = {field.name for field in rule.fields if field.withheld and field.fill} if rule else set()

    def of(self, thing: Thing) -> tuple[Facts, Facts]:
        """Those that players may see, and the GM's."""
        if thing.rules:
            return self._read(thing)
        if type(thing) not in self._defaults:
            self._defaults[type(thing)] = self._read(thing)
        return self._defaults[type(thing)]

    def option(self, ruleset: Ruleset, name: str) -> Any:
        """The campaign's option of that name, if the ruleset has one."""
        schema = ruleset.fields.get(Settings)
        return getattr(schema.of(self._campaign.settings), name, None) if schema else None

    def _read(self, thing: Thing) -> tuple[Facts, Facts]:
        facts: Facts = []
        secrets: Facts = []
        for ruleset in self._rulesets:
            if not (schema := ruleset.fields.get(type(thing))):
                continue
            values = schema.of(thing)
            for field in fields_of(schema):
                value = getattr(values, field.name)
                if field.name in self._withheld and value == field.default:
                    continue  # the default may only be standing in for what the players are not told
                if value is None:  # left empty for the campaign's own figure
                    value = self.option(ruleset, field.name)
                if text := self._text(field, value):
                    title = f"{field.title} (house rule)" if field.house else field.title
                    (secrets if field.seen is GM else facts).append((title, text))
        return facts, secrets

    def _text(self, field: Field, value: Any) -> str:
        """Empty for what says nothing. On the players' copy a secret reads as its default, which is no fact."""
        if value is None or field.editor == "none":
            return ""
        blank = not value and type(value) not in (int, float)
        if value == field.default and (blank or field.seen in (GM, None)):
            return ""
        return f"{self._words(value, field)} {field.unit}".strip()

    def _words(self, value: Any, field: Field) -> str:
        if isinstance(value, Struct):
            return ", ".join(self._parts(value))
        if isinstance(value, tuple | dict):
            return "; ".join(self._words(item, field) for item in value)
        if isinstance(value, bool):
            return "Yes" if value else "No"
        if isinstance(value, int | float):
            return number(value)
        if field.refers:
            return self._named(value)
        return worded(str(value)) if field.choices else str(value)

    def _parts(self, value: Struct) -> Iterator[str]:
        """What it names comes first and without titles, as in "Gannet – Castellan"."""
        texts = [(field, self._text(field, getattr(value, field.name))) for field in fields_of(type(value))]
        if names := " – ".join(text for field, text in texts if text and field.refers):
            yield names
        yield from (f"{field.title}: {text}" for field, text in texts if text and not field.refers)
