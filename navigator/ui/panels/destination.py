"""The box that takes a destination or a whole question, and the menu of things to find the nearest of."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import islice

from PySide6.QtWidgets import QMenu

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.names import matching
from navigator.campaign.naming.search_text import sort_key
from navigator.campaign.space.indexes import places_in
from navigator.campaign.style.columns import column_of, detail_names
from navigator.figures import worded
from navigator.geometry.scene import Sheet
from navigator.travel.plan.questions.requests import last_name_in
from navigator.travel.plan.questions.sought import kinds_on
from navigator.ui.forms.naming import NameBox
from navigator.ui.widgets import add_item, literal

_MOST_DETAILS = 20
_MOST_VALUES = 30
_LONGEST_VALUE = 60  # characters
_LONGEST_EXAMPLE = 14  # characters, so that a hint fits its box


class DestinationBox(NameBox):
    """In a sentence such as "Oss via Ke", it offers names for the last word and leaves the rest as it is."""

    def wanted(self) -> str:
        text = self.text()
        last = last_name_in(text)
        begins_a_name = any(one.name.lower().startswith(text.lower()) for one in matching(self._campaign(), text, 5))
        return text if begins_a_name else last

    def take(self, name: str, id: str) -> None:
        if not (before := self.text().removesuffix(self.wanted())):
            super().take(name, id)
            return
        self.setText(before + name)
        self.setModified(True)
        self.returnPressed.emit()


def examples(campaign: Campaign, sheet: Sheet) -> list[str]:
    """Three short names from the map on show, for hints to use. Letters stand in for any that it lacks."""
    things = places_in(campaign, sheet.system) if sheet.system else campaign.systems.values()
    names = (one.name for one in islice(things, 200) if one.known == "charted" and one.name.isalpha())
    short = dict.fromkeys(name for name in names if len(name) <= _LONGEST_EXAMPLE)
    return [*short, "A", "B", "C"][:3]


def placeholder(campaign: Campaign, sheet: Sheet) -> str:
    """Coordinates are offered only on a map that has them."""
    if sheet.view == "galaxy":
        first, second, _ = examples(campaign, sheet)
        return f"Where to? Try “{first} via {second}”"
    return f"Where to? A name, or {'27x27' if sheet.view == 'nav' else 'Q3:1.0'}"


def fill_with_nearest(menu: QMenu, campaign: Campaign, ask: Callable[[str], None]) -> None:
    """Fuel, the kinds of place that the map has, and the commoner values of each detail."""
    menu.clear()
    for kind in kinds_on(campaign):
        add_item(menu, worded(kind), partial(ask, f"nearest {kind}"))
    menu.addSeparator()
    listed = 0
    for detail in detail_names(campaign):
        counts = Counter(value for value in column_of(campaign, detail).values() if len(value) <= _LONGEST_VALUE)
        common = counts.most_common(_MOST_VALUES)
        # A detail that is the same everywhere, or differs nearly everywhere as an id does, sorts nothing into kinds.
        is_the_same = len(counts) < 2 and counts.total() in (0, len(campaign.systems))
        if is_the_same or len(counts) > max(_MOST_VALUES, counts.total() / 4):
            continue
        values = menu.addMenu(literal(detail))
        for value, _ in sorted(common, key=lambda pair: sort_key(pair[0])):
            add_item(values, value, partial(ask, f"{detail}={value}"))
        if (listed := listed + 1) == _MOST_DETAILS:
            break
