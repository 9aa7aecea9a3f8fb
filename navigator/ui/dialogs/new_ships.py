"""Making several ships from the library in one step."""

import re

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from navigator.campaign.fleet import free_berths
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Craft
from navigator.campaign.space.whereabouts import name_of, title_of
from navigator.errors import NavigatorError
from navigator.play import library
from navigator.play.session import Session
from navigator.ui.forms.editors import Combo, Count, Tick
from navigator.ui.widgets import button, column, label, row


class NewShipsDialog(QDialog):
    """It is kept after it closes, so that Esc loses nothing that was typed."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self.setWindowTitle("Add ships")
        self.session = session
        self._offered: list[Craft] = []
        self._location = Location()
        self.craft = Combo()
        self.how_many = Count(1, library.MOST_AT_ONCE, "")
        self.pilots = QLineEdit(placeholderText="One for each ship, with commas between")
        self.where = Combo()
        self.crewed = Tick("They are the players' ships")
        self.problem = label("", "danger")
        self.add = button("Add", self._add, role="primary")
        self.add.setDefault(True)
        form = QFormLayout()
        parts = {"Craft": self.craft, "How many": self.how_many, "Pilots": self.pilots, "Where": self.where}
        for title, part in parts.items():
            (part.focusProxy() or part).setAccessibleName(title)
            form.addRow(label(title, "muted", wrap=False), part)
        self.setLayout(
            column(form, self.crewed, self.problem, row(None, self.add, button("Cancel", self.reject)), margin=14)
        )
        self.setMinimumWidth(400)
        self.pilots.textEdited.connect(lambda: self.how_many.put(len(self._pilots()) or self.how_many.get()))

    def offer(self, location: Location, craft: Craft | None, *, aboard: bool) -> None:
        """Makes it ready to show. With `aboard`, the first carrier that has room is chosen over the location."""
        campaign = self.session.campaign
        chosen = title_of(craft) if craft else self.craft.currentText()
        self._location = location
        self._offered = library.on_offer(self.session.rulebook, campaign)
        names = [title_of(one) for one in self._offered]
        index = self._offered.index(craft) if craft in self._offered else names.index(chosen) if chosen in names else 0
        self.craft.fill([(name, at) for at, name in enumerate(names)], index)
        carriers = [one for one in campaign.ships.values() if one.berths and one.status != "destroyed"]
        roomy = [one for one in carriers if free_berths(campaign, one)]
        places = [(f"Aboard {title_of(one)}", one.id) for one in roomy]
        self.where.fill([*places, (f"At {name_of(campaign, location)}", "")], roomy[0].id if roomy and aboard else "")
        self.problem.setText("" if names else "The library has no craft yet. Add some from the Campaign tab.")
        self.problem.setVisible(not names)
        self.add.setEnabled(bool(names))

    def _pilots(self) -> list[str]:
        return [name.strip()[:200] for name in re.split(r"[,;\t]", self.pilots.text()) if name.strip()]

    def _add(self) -> None:
        self.how_many.spin.interpretText()
        order = library.Commission(
            craft=self._offered[self.craft.currentIndex()],
            location=self._location,
            how_many=self.how_many.get(),
            carrier=self.where.currentData(),
            crewed=self.crewed.get(),
            pilots=self._pilots(),
        )
        try:
            edit = library.commissioned(self.session.campaign, order)
        except NavigatorError as error:
            self.problem.setText(str(error))
            self.problem.show()
            return
        if self.session.apply(edit):
            self.session.select([edit.changes[0].record.id])
            self.pilots.clear()
            self.how_many.put(1)
            self.crewed.put(False)
            self.accept()
