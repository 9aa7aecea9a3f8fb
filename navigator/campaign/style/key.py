"""Sorting the systems into classes by one detail, each class with a colour and a shape."""

import json
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from navigator.bundled import bundled
from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.search_text import plain, sort_key
from navigator.campaign.parts.shapes import Floats, Ints
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.style.columns import amount_in, column_of, detail_names, edition_of, is_by_territory
from navigator.figures import number

SHAPES = ("circle", "diamond", "square", "triangle", "hexagon", "wedge")
MOST_CLASSES = 20
_MOSTLY = 0.8  # of a column's values must be numbers for it to count as one of numbers
_UNITS = ((1e12, " trillion"), (1e9, " billion"), (1e6, " million"))

# Each colour for the dark theme and for the light one. The web hand-out gets them in the key.
PALETTE: dict[str, list[list[str]]] = json.loads(bundled("resources", "themes", "palette.json").read_bytes())


@dataclass(frozen=True)
class Swatch:
    label: str
    dark: str
    light: str
    shape: str  # so that colour never carries the meaning alone
    count: int
    values: tuple[str, ...]  # an empty one stands for the systems that lack the detail
    named: bool = True  # it is one value, rather than a range or the rest


@dataclass(frozen=True, eq=False)
class Key:
    title: str
    classes: tuple[Swatch, ...]
    codes: Ints  # each `Galaxy` slot's place in `classes`

    def swatch_of(self, value: str) -> Swatch | None:
        """The class that stands for just this value, however it is spelt."""
        wanted = _spelling(value.strip())
        return next((one for one in self.classes if one.named and _spelling(one.values[0]) == wanted), None)


def colour_key(campaign: Campaign) -> Key | None:
    """None if the systems have their stars' colours."""
    detail = campaign.settings.style.colour_by
    return key_for(campaign, detail) if detail else None


def key_for(campaign: Campaign, detail: str) -> Key | None:
    """None if no system has the detail."""
    return campaign.derived(("key", detail), (), lambda: _key(campaign, detail), edition_of(campaign, detail))


def amounts_of(counts: Counter[str]) -> dict[str, float]:
    """The number in each of a column's values that has one; nothing, unless most of the systems' do."""
    amounts = {value: amount for value in counts if (amount := amount_in(value)) is not None}
    return amounts if sum(counts[value] for value in amounts) >= _MOSTLY * counts.total() else {}


def _key(campaign: Campaign, detail: str) -> Key | None:
    if not (column := column_of(campaign, detail)):
        return None
    counts = Counter(column.values())
    if is_by_territory(campaign, detail):
        own = {faction.name.strip(): faction.colour for faction in campaign.factions.values()}
        classes = [replace(one, dark=own[one.values[0]], light=own[one.values[0]]) for one in _kinds(counts)]
    else:
        classes = _ranges(counts, amounts) if (amounts := amounts_of(counts)) else _kinds(counts)
    listed = {value for one in classes for value in one.values}
    if rest := tuple(value for value in counts if value not in listed):
        dark, light = PALETTE["rest"][0]
        classes.append(Swatch("Other", dark, light, "square", sum(counts[value] for value in rest), rest, False))
    if lacking := len(campaign.systems) - len(column):
        dark, light = PALETTE["rest"][1]
        classes.append(Swatch("None", dark, light, "circle", lacking, ("",), False))
    code_of = {value: code for code, one in enumerate(classes) for value in one.values}
    ids = campaign.index(Galaxy).ids
    codes = np.fromiter((code_of.get(column.get(id, ""), 0) for id in ids), np.intp, len(ids))
    title = next(name for name in detail_names(campaign) if name.casefold() == detail.casefold())
    return Key(title[:1].upper() + title[1:], tuple(classes), codes)


def _spelling(value: str) -> str:
    signs = "".join(sign for sign in value if sign in "+-−*?") if len(value) < 4 else ""  # as in grades
    return (plain(value) if any(map(str.isascii, value)) else value) + signs


def _kinds(counts: Counter[str]) -> list[Swatch]:
    """The commonest first. Values that differ only in case, accents or spacing are one."""
    spellings: dict[str, list[str]] = {}
    for value in sorted(counts, key=lambda value: (-counts[value], value)):
        spellings.setdefault(_spelling(value), []).append(value)
    totals = [(sum(counts[value] for value in group), group) for group in spellings.values()]
    totals.sort(key=lambda total: (-total[0], sort_key(total[1][0])))
    classes = []
    for place, (count, group) in enumerate(totals[:MOST_CLASSES]):
        dark, light = PALETTE["kinds"][place % len(PALETTE["kinds"])]
        classes.append(Swatch(group[0], dark, light, SHAPES[place % len(SHAPES)], count, tuple(group)))
    return classes


def _ranges(counts: Counter[str], amounts: dict[str, float]) -> list[Swatch]:
    """Divides amounts into ranges from the least up, with about as many systems in each."""
    ramp = PALETTE["amounts"]
    starts = _starts(np.repeat(list(amounts.values()), [counts[value] for value in amounts]), len(ramp))
    groups: list[list[str]] = [[] for _ in starts]
    ordered = sorted(amounts, key=amounts.__getitem__)
    for value, place in zip(ordered, np.searchsorted(starts, [amounts[one] for one in ordered], "right"), strict=True):
        groups[place - 1].append(value)
    classes = []
    for place, group in enumerate(groups):
        low, high = amounts[group[0]], amounts[group[-1]]
        label = amount_words(low) if low == high else f"{amount_words(low)} to {amount_words(high)}"
        dark, light = ramp[round(place * (len(ramp) - 1) / (len(groups) - 1)) if len(groups) > 1 else -1]
        count = sum(counts[value] for value in group)
        classes.append(
            Swatch(group[0] if group[0].isalpha() else label, dark, light, SHAPES[place], count, tuple(group), False)
        )
    return classes


def _starts(amounts: Floats, classes: int) -> list[float]:
    """The least amount in each class. Each takes its share of what is left, so a very common value uses up only one."""
    distinct, counts = np.unique(amounts, return_counts=True)
    if len(distinct) <= classes:
        return list(distinct)
    below = np.cumsum(counts) - counts
    cuts = [0]
    for left in range(classes, 1, -1):
        done = below[cuts[-1]]
        if len(onward := below[cuts[-1] + 1 :]):
            cuts.append(cuts[-1] + 1 + int(np.abs(onward - done - (len(amounts) - done) / left).argmin()))
    return list(distinct[cuts])


def amount_words(amount: float) -> str:
    size, unit = next(((size, unit) for size, unit in _UNITS if abs(amount) >= size), (1, ""))
    return number(amount / size, 3) + unit
