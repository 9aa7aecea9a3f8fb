"""The bar above the map: where we are, the views and tools, and the clock."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QToolButton

from navigator.campaign.space.indexes import places_in
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.time.calendar import date_of
from navigator.geometry.scene import Sheet
from navigator.play.session import Session
from navigator.ui.forms.editors import Number
from navigator.ui.widgets import button, clear, label, literal, row

_NAMED = ("nav_map", "orbits", "tool_plot", "tool_edit", "tool_measure", "player_window")


class TopBar(QFrame):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.session = session
        self.setProperty("role", "bar")
        self.crumbs = row(spacing=0)
        self._trail: object = None
        self.buttons = {name: _tool_button(action, name in _NAMED) for name, action in actions.items()}
        self.hours = Number("h", whole=False, optional=True)
        self.hours.line.setAccessibleName("Range in hours")
        self.hours.line.setPlaceholderText("1 tank")
        self.hours.setToolTip("How far the ship gets in so many hours. Leave it empty for one tank.")
        self.hours.setFixedWidth(84)
        self.cursor_text = label("", "muted", wrap=False)
        self.clock = button("", role="clock", hint="Advance the clock")  # The window gives it its menu.
        self.clock.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.cursor_text.setMinimumWidth(1)
        self.cursor_text.setAccessibleName("Under the cursor")
        self.clock.setAccessibleName("Campaign clock")
        one = self.buttons
        views = row(one["nav_map"], one["orbits"], one["true_scale"], spacing=2)
        tools = row(one["tool_plot"], one["tool_edit"], one["tool_measure"], spacing=2)
        aids = row(one["fit"], one["find_ship"], one["range"], self.hours, spacing=2)
        sharing = row(one["show_route"], one["blackout"], one["player_window"], spacing=2)
        layout = row(self.crumbs, views, self.cursor_text, None, tools, aids, sharing, self.clock, spacing=12)
        layout.setContentsMargins(6, 3, 6, 3)
        self.setLayout(layout)
        session.sheet_changed.connect(self.refresh)
        session.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        session = self.session
        campaign = self.session.campaign
        sheet = self.session.sheet
        self.clock.setText(literal(date_of(campaign.settings, campaign.settings.clock)))
        for name in ("nav_map", "orbits"):
            self.buttons[name].setVisible(sheet.view != "galaxy")
        # A game that has no nav map shows the button only where the GM has made one.
        counts_squares = session.rulebook.local(campaign).uses_nav_map(campaign.settings) or sheet.view == "nav"
        if not (counts_squares or any(place.square for place in places_in(campaign, sheet.system))):
            self.buttons["nav_map"].hide()
        self.buttons["true_scale"].setVisible(sheet.view == "orbits")
        for name in ("tool_edit", "show_route", "blackout", "player_window"):
            self.buttons[name].setVisible(not session.is_players_file)
        trail = [("Galaxy", Sheet())]
        if system := campaign.systems.get(sheet.system):
            trail.append((title_of(system), Sheet(sheet.view, system.id, "", sheet.true_scale)))
        if planet := campaign.places.get(sheet.around):
            trail.append((title_of(planet), sheet))
        if trail != self._trail:
            self._trail = trail
            clear(self.crumbs)
            for index, (name, place) in enumerate(trail):
                if index:
                    self.crumbs.addWidget(label("›", "muted", wrap=False))
                short = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, 130)
                crumb = button(short, partial(session.show, place), role="flat")
                crumb.setStyleSheet("font-weight: 600;" if place == trail[-1][1] else "")
                self.crumbs.addWidget(crumb)


def _tool_button(action: QAction, named: bool) -> QToolButton:
    made = QToolButton()
    made.setDefaultAction(action)
    made.setAccessibleName(action.iconText())
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setToolButtonStyle(
        Qt.ToolButtonStyle.ToolButtonTextBesideIcon if named else Qt.ToolButtonStyle.ToolButtonIconOnly
    )
    return made
