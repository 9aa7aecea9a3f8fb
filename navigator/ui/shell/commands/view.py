"""The View menu."""

from dataclasses import replace
from functools import partial
from typing import Literal

from navigator.campaign.editing.orbits import setting_in_motion
from navigator.geometry.scene import Sheet
from navigator.ui.shell.actions import Command, Entry
from navigator.ui.shell.workspace import Workspace


def view_menu(window: Workspace) -> list[Entry]:
    session = window.session
    map_view = window.map

    def view(id: str, title: str, key: str, symbol: str, view: Literal["galaxy", "nav", "orbits"]) -> Command:
        def system() -> str:
            ship = session.campaign.ship
            return window.edits.system or (ship.location.system if ship else "")

        def show() -> None:
            session.show(Sheet() if view == "galaxy" else Sheet(view, system()))

        return Command(
            id, title, show, key, symbol, lambda: view == "galaxy" or system(), lambda: session.sheet.view == view
        )

    def tool(name: str, key: str, symbol: str) -> Command:
        use = partial(window.use_tool, name)
        return Command(f"tool_{name}", name.title(), use, key, symbol, checked=lambda: window.tool_name == name)

    def up() -> None:
        session.show(replace(session.sheet, around="") if session.sheet.around else Sheet())

    def rescale() -> None:
        session.show(replace(session.sheet, true_scale=not session.sheet.true_scale))

    def find_ship() -> None:
        if ship := session.campaign.ship:
            session.focus(ship.location)

    return [
        view("galaxy", "Galaxy", "1", "asterisk", "galaxy"),
        view("nav_map", "Nav map", "2", "grid-four", "nav"),
        view("orbits", "Orbits", "3", "atom", "orbits"),
        Command(
            "true_scale",
            "True scale",
            rescale,
            "4",
            "arrows-out-line-horizontal",
            lambda: session.sheet.view == "orbits",
            lambda: session.sheet.true_scale,
        ),
        Command(
            "planets_move",
            "Planets move with the clock",
            lambda: session.apply(setting_in_motion(session.campaign, not session.campaign.settings.planets_move)),
            checked=lambda: session.campaign.settings.planets_move,
            use="gm",
        ),
        Command("up", "Back out", up, "Backspace", when=lambda: session.sheet.system),
        None,
        tool("plot", "P", "path"),
        replace(tool("edit", "E", "pencil-simple"), use="gm"),
        tool("measure", "M", "ruler"),
        None,
        Command("fit", "Fit to view", map_view.fit, "F", "corners-out"),
        Command("find_ship", "Find the ship", find_ship, "Home", "navigation-arrow", lambda: session.campaign.ship),
        Command("range", "Range", window.toggle_range, "O", "gas-pump", checked=lambda: map_view.ranging),
        Command("search", "Search", window.search, "Ctrl+F", "magnifying-glass"),
        None,
        Command(
            "places",
            "List of places",
            partial(window.toggle_panel, window.left_pane),
            "F7",
            checked=lambda: not window.left_pane.isHidden(),
        ),
        Command(
            "log",
            "Transit log",
            partial(window.toggle_panel, window.foot),
            "F8",
            checked=lambda: not window.foot.isHidden(),
        ),
        Command("light_theme", "Light theme", window.toggle_theme, checked=lambda: not map_view.theme.dark),
    ]
