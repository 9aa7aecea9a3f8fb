"""The one table of what the window can do. Menus, the bar, the keys and the sheet of shortcuts all come from it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Literal

from navigator.campaign.records import Thing
from navigator.geometry.scene import Sheet

if TYPE_CHECKING:
    from navigator.ui.shell.window import MainWindow


@dataclass(frozen=True)
class Command:
    id: str
    title: str
    run: Callable[[], object]
    keys: str = ""
    symbol: str = ""
    when: Callable[[], object] | None = None
    checked: Callable[[], bool] | None = None
    # A players' file has no GM's commands; and while the players see the main window, only `public` ones work.
    use: Literal["anyone", "gm", "player", "public"] = "anyone"


# A list that is filled as it opens, by its title; None is a separator.
Entry = Command | str | None


def menus(window: "MainWindow") -> dict[str, list[Entry]]:
    return {
        "&File": _file(window),
        "&Edit": _edit(window),
        "&View": _view(window),
        "&Travel": _travel(window),
        "&Players": _players(window),
        "&Help": [
            Command("manual", "Manual", window.help.manual, "F1", "book-open"),
            Command("shortcuts", "Keyboard shortcuts", window.help.shortcuts, "Ctrl+/", "keyboard"),
            Command("about", "About", window.help.about),
        ],
    }


def _gm(*entries: Entry) -> list[Entry]:
    return [replace(one, use="gm") if isinstance(one, Command) else one for one in entries]


def _file(window: "MainWindow") -> list[Entry]:
    files, plotter = window.files, window.plotter
    return [
        Command("welcome", "Samples and recent files", window.show_welcome, "Ctrl+Shift+O", "house"),
        Command("new", "New", files.new, "Ctrl+N", "file-plus"),
        Command("generate_galaxy", "Generate a galaxy…", files.generate_galaxy, "Ctrl+G", "sparkle"),
        Command("open", "Open…", files.open, "Ctrl+O", "folder-open"),
        "Open recent",
        "Open a sample",
        None,
        Command("save", "Save", files.save, "Ctrl+S", "floppy-disk"),
        Command("save_as", "Save as…", files.save_as, "Ctrl+Shift+S"),
        "Restore a backup",
        None,
        Command("import", "Import…", files.import_maps, "Ctrl+I", "download-simple", use="gm"),
        Command("export", "Export or hand out…", files.export, "Ctrl+E", "export"),
        Command("open_proposal", "Open a player's route…", files.open_proposal, use="gm"),
        Command("propose", "Propose this route to the GM…", files.propose, when=lambda: plotter.drafting, use="player"),
        None,
        Command("quit", "Quit", window.close, "Ctrl+Q"),
    ]


def _edit(window: "MainWindow") -> list[Entry]:
    session, edits = window.session, window.edits

    def selection() -> object:
        return session.selection

    def own() -> object:
        return session.selection and not (
            session.is_players_file and any(isinstance(r, Thing) for r in session.selected)
        )

    return [
        Command("undo", "Undo", lambda: session.document.undo(), "Ctrl+Z", when=lambda: session.document.undo_name),
        Command(
            "redo", "Redo", lambda: session.document.redo(), "Ctrl+Shift+Z", when=lambda: session.document.redo_name
        ),
        None,
        *_gm(
            Command("cut", "Cut", edits.cut, "Ctrl+X", when=selection),
            Command("copy", "Copy", edits.copy, "Ctrl+C", "copy", selection),
            Command("paste", "Paste", edits.paste, "Ctrl+V"),
            Command("duplicate", "Duplicate", edits.duplicate, "Ctrl+D", when=selection),
        ),
        Command("rename", "Rename", window.rename, "F2", when=own),
        Command("delete_selected", "Delete", edits.delete, symbol="trash", when=own),
        *_gm(
            Command("select_all", "Select all", edits.select_all, "Ctrl+A"),
            None,
            Command("add_ship", "Add a ship", edits.add_ship, symbol="rocket"),
            Command("add_faction", "Add a faction", partial(edits.add_listed, "factions"), symbol="flag"),
            Command("add_craft", "Add a craft to the roster", partial(edits.add_listed, "roster")),
            Command("add_encounter", "Plan an encounter", partial(edits.add_listed, "encounters"), symbol="sword"),
            Command("add_picture", "Put a picture behind this map…", edits.add_picture, symbol="image"),
            None,
            Command(
                "generate_system",
                "Generate this system…",
                lambda: window.files.generate_system(edits.system),
                when=lambda: edits.system,
            ),
            Command(
                "derive_nav_map", "Derive a nav map from the orbits", edits.derive_nav_map, when=lambda: edits.system
            ),
            None,
            Command("settings", "Campaign settings and rules…", window.show_settings, "Ctrl+,", "gear"),
        ),
    ]


def _view(window: "MainWindow") -> list[Entry]:
    session, table = window.session, window.map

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
        Command("up", "Back out", up, "Backspace", when=lambda: session.sheet.system),
        None,
        tool("plot", "P", "path"),
        replace(tool("edit", "E", "pencil-simple"), use="gm"),
        tool("measure", "M", "ruler"),
        None,
        Command("fit", "Fit to view", table.fit, "F", "corners-out"),
        Command("find_ship", "Find the ship", find_ship, "Home", "navigation-arrow", lambda: session.campaign.ship),
        Command("range", "Range", window.toggle_range, "O", "gas-pump", checked=lambda: table.ranging),
        Command("search", "Search", window.search, "Ctrl+F", "magnifying-glass"),
        None,
        Command(
            "places",
            "List of places",
            partial(window.toggle_panel, window.left),
            "F7",
            checked=lambda: not window.left.isHidden(),
        ),
        Command(
            "log",
            "Transit log",
            partial(window.toggle_panel, window.log),
            "F8",
            checked=lambda: not window.log.isHidden(),
        ),
        Command("light_theme", "Light theme", window.toggle_theme, checked=lambda: not table.theme.dark),
    ]


def _travel(window: "MainWindow") -> list[Entry]:
    helm, plotter = window.helm, window.plotter

    def can_go() -> bool:
        return helm.can_go

    def advance(id: str, title: str, key: str, by: Literal["hour", "turn", "event", "arrival"]) -> Command:
        when = (lambda: helm.flight) if by in ("event", "arrival") else None
        return Command(id, title, partial(helm.advance, by), key, when=when, use="public")

    def under_way() -> object:
        return (ship := window.session.campaign.ship) and ship.trip

    return [
        Command("type_destination", "Type a destination", window.type_destination, "Ctrl+L"),
        Command("escape", "Clear the plot", window.escape, "Esc"),
        Command("delete", "Remove a waypoint or selection", lambda: window.tool.delete(), "Del"),
        Command(
            "keep_journey",
            "Keep this journey",
            lambda: window.edits.add(window.files.journey()),
            "Ctrl+K",
            when=lambda: plotter.drafting,
        ),
        None,
        *_gm(
            Command("roll", "Roll and go", partial(helm.go, "roll"), "R", "dice-five", can_go),
            Command("type_dice", "Type the dice, or override", partial(helm.go, "type"), "T", when=can_go),
            Command("roll_all", "Roll every stage", partial(helm.go, "all"), "Shift+R", "fast-forward", can_go),
            Command("play_out", "Play trips out", window.toggle_play_out, checked=lambda: helm.play_out),
        ),
        None,
        advance("advance_hour", "Advance an hour", "H", "hour"),
        advance("advance_turn", "Advance a turn", "U", "turn"),
        advance("advance_event", "Advance to the next event", "N", "event"),
        advance("arrive", "Advance to arrival", "A", "arrival"),
        Command("stop", "Stop", helm.stop, when=under_way, use="gm"),
        None,
        "Ship's actions",
    ]


def _players(window: "MainWindow") -> list[Entry]:
    cast, edits, screens = window.broadcast, window.edits, window.screens

    def things() -> object:
        return window.session.selection

    def text(step: float) -> Callable[[], None]:
        return lambda: cast.configure(text_scale=round(min(max(cast.text_scale + step, 0.8), 3), 1))

    return [
        *_gm(
            Command("chart", "Chart the selection", partial(edits.reveal, "charted"), "C", "eye", things),
            Command("detect", "Show it as a contact", partial(edits.reveal, "detected"), "D", "question", things),
            Command("hide", "Hide the selection", partial(edits.reveal, "hidden"), "X", "eye-slash", things),
            None,
            Command(
                "player_window",
                "Player window",
                screens.toggle_window,
                "F9",
                "monitor",
                checked=lambda: bool(screens.player_window),
            ),
            Command(
                "follow",
                "Follow my view",
                lambda: cast.configure(following=not cast.following),
                "L",
                checked=lambda: cast.following,
            ),
            Command("ping", "Ping where I point", window.ping, "G", "broadcast"),
        ),
        Command(
            "show_route",
            "Show them the route",
            lambda: cast.show_route(not cast.route_shown),
            "S",
            "presentation-chart",
            checked=lambda: cast.route_shown,
            use="public",
        ),
        Command(
            "blackout",
            "Black out",
            lambda: cast.configure(black=not cast.black),
            "B",
            "eye-closed",
            checked=lambda: cast.black,
            use="public",
        ),
        Command(
            "one_screen",
            "Players' view in this window",
            screens.toggle_one_screen,
            "V",
            checked=lambda: screens.one_screen,
            use="public",
        ),
        Command("full_screen", "Player window full screen", screens.toggle_full_screen, "F11", use="public"),
        "Full screen on",
        Command("larger", "Larger text for players", text(0.1), "Ctrl+]", use="public"),
        Command("smaller", "Smaller text for players", text(-0.1), "Ctrl+[", use="public"),
        None,
        Command("copy_for_chat", "Copy for chat", window.copy_for_chat, "Ctrl+Shift+C", "chat-text"),
    ]
