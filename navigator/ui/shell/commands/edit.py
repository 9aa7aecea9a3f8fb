"""The Edit menu."""

from functools import partial

from PySide6.QtWidgets import QMenu

from navigator.campaign.records import Craft, Thing
from navigator.play.session import Session
from navigator.ui.shell.actions import Command, Entry, Submenu, for_gm
from navigator.ui.shell.workspace import Workspace
from navigator.ui.widgets import add_item


def edit_menu(window: Workspace) -> list[Entry]:
    session = window.session
    edits = window.edits
    library = window.library

    def selection() -> object:
        return session.selection

    def own() -> object:
        return session.selection and not (
            session.is_players_file and any(isinstance(r, Thing) for r in session.selected)
        )

    additions = for_gm(
        Command("add_mission", "Mission", window.add_mission, symbol="flag-banner"),
        Command("add_ship", "Ship", edits.add_ship, symbol="rocket"),
        Command("add_ships", "Ships from the library…", library.add_ships),
        Command("add_faction", "Faction", partial(edits.add_listed, "factions"), symbol="flag"),
        Command("add_encounter", "Planned encounter", partial(edits.add_listed, "encounters"), symbol="sword"),
        Command("add_table", "Roll table", partial(edits.add_listed, "roll_tables")),
        Command("add_picture", "Picture behind this map…", edits.add_picture, symbol="image"),
        Command("add_craft", "Craft", partial(edits.add_listed, "roster"), symbol="books"),
        Command("paste_craft", "Craft pasted from a spreadsheet", library.paste),
        Command("open_craft", "Craft from a file…", library.open),
    )
    return [
        Command("undo", "Undo", lambda: session.document.undo(), "Ctrl+Z", when=lambda: session.document.undo_name),
        Command(
            "redo", "Redo", lambda: session.document.redo(), "Ctrl+Shift+Z", when=lambda: session.document.redo_name
        ),
        None,
        *for_gm(
            Command("cut", "Cut", edits.cut, "Ctrl+X", when=selection),
            Command("copy", "Copy", edits.copy, "Ctrl+C", "copy", selection),
            Command("paste", "Paste", edits.paste, "Ctrl+V"),
            Command("duplicate", "Duplicate", edits.duplicate, "Ctrl+D", when=selection),
        ),
        Command("rename", "Rename", window.rename, "F2", when=own),
        Command("delete_selected", "Delete", edits.delete, symbol="trash", when=own),
        *for_gm(
            Command("select_all", "Select all", edits.select_all, "Ctrl+A"),
            None,
            Submenu("Add", partial(_offer_stock_craft, session), gm_only=True, commands=additions),
            Command("save_craft", "Save the craft to share…", library.save, when=lambda: session.campaign.roster),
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
            Command("edit_rule", "Your own travel rule…", window.edit_rule, symbol="math-operations"),
        ),
    ]


def _offer_stock_craft(session: Session, menu: QMenu) -> None:
    """A campaign that has no craft yet can take those that its ruleset gives a generated map."""

    def stock() -> list[Craft]:
        made = session.rulebook.local(session.campaign).furnish(session.campaign, session.random)
        return [record for record in made if isinstance(record, Craft)]

    if stock():
        add_item(menu, "Stock craft to meet", lambda: session.put("Add stock craft", *stock()))
