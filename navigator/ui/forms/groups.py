"""The editor for a group of craft, which reads "4 × Dralthi"."""

from collections import Counter
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.names import folded
from navigator.campaign.records import Craft
from navigator.campaign.space.whereabouts import title_of
from navigator.ui.forms.editors import Count, Editor
from navigator.ui.widgets import add_item, boxed, button, clear, column, label, literal, row

_MOST_OF_A_KIND = 99


def fill_with_craft(menu: QMenu, campaign: Campaign, take: Any) -> None:
    """Offers the library by faction. `take` is called with the craft chosen."""
    menu.clear()

    def side(craft: Craft) -> str:
        return title_of(campaign.factions[craft.faction]) if craft.faction else ""

    last = ""
    for craft in sorted(campaign.roster.values(), key=lambda one: (folded(side(one)), folded(one.name))):
        if side(craft) != last:
            last = side(craft)
            menu.addSeparator()
            menu.addAction(literal(last)).setEnabled(False)
        add_item(menu, title_of(craft), partial(take, craft))
    if menu.isEmpty():
        menu.addAction("The library of craft is empty").setEnabled(False)


class CraftGroup(Editor):
    """It holds the id of a craft once for each that there is."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self.counts: dict[str, Count] = {}
        self._names: list[str] = []
        self._rows = column(spacing=4)
        self.add = button("Add craft", role="flat", symbol="plus")
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(lambda: fill_with_craft(self.menu, campaign, self.take))
        self.add.setMenu(self.menu)
        self.setLayout(column(self._rows, row(self.add, None), spacing=2))
        self.setFocusProxy(self.add)

    def get(self) -> list[str]:
        return [id for id, count in self.counts.items() for _ in range(count.get())]

    def put(self, value: Any) -> None:
        self.setEnabled(True)
        tally = Counter[str](value)
        names = [title_of(self._campaign.roster[id]) for id in tally]
        if list(tally) != list(self.counts) or names != self._names:
            for count in self.counts.values():
                count.blockSignals(True)
            clear(self._rows)
            self.counts = {}
            self._names = names
            for id, name in zip(tally, names, strict=True):
                self._rows.addWidget(self._line(id, name))
        for id, many in tally.items():
            self.counts[id].spin.setMaximum(max(many, _MOST_OF_A_KIND))
            self.counts[id].put(many)

    def put_several(self) -> None:
        self.put([])
        self.setEnabled(False)

    def take(self, craft: Craft) -> None:
        """Adds one, and leaves its number ready to be typed over."""
        self.put([*self.get(), craft.id])
        self.changed.emit()
        self.counts[craft.id].spin.setFocus()
        self.counts[craft.id].spin.selectAll()

    def _line(self, id: str, name: str) -> QWidget:
        count = self.counts[id] = Count(1, _MOST_OF_A_KIND, "")
        count.spin.setAccessibleName(f"How many {name}")
        count.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        count.changed.connect(self.changed)
        remove = button("", partial(self._remove, id), role="flat", symbol="x", hint=f"Remove {name}")
        line = row(count, label(f"× {name}"), remove, grow=1)
        return boxed(line)

    def _remove(self, id: str) -> None:
        self.put([one for one in self.get() if one != id])
        self.changed.emit()
