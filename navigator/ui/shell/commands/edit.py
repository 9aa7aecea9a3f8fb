"""The Edit menu."""

from functools import partial

from navigator.campaign.records import Thing
from navigator.ui.shell.actions import Command, Entry, for_gm
from navigator.ui.shell.workspace import Workspace


def edit_menu(window: Workspace) -> list[Entry]:
    session, edits = window.session, window.edits
    library = window.library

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
            Command("add_mission", "Prepare a new mission", window.add_mission, symbol="flag-banner"),
            Command("add_ship", "Add a ship", edits.add_ship, symbol="rocket"),
            Command("add_ships", "Add ships from the library…", library.add_ships),
            Command("add_faction", "Add a faction", partial(edits.add_listed, "factions"), symbol="flag"),
            Command("add_encounter", "Plan an encounter", partial(edits.add_listed, "encounters"), symbol="sword"),
            Command("add_table", "Add a roll table", partial(edits.add_listed, "roll_tables")),
            Command("add_picture", "Put a picture behind this map…", edits.add_picture, symbol="image"),
            None,
            Command("add_craft", "Add a craft to the library", partial(edits.add_listed, "roster"), symbol="books"),
            Command("paste_craft", "Paste craft from a spreadsheet", library.paste),
            Command("open_craft", "Add craft from a file…", library.open),
            Command("save_craft", "Save the craft to share…", library.save, when=lambda: session.campaign.roster),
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
            Command("edit_rule", "Your own travel rule…", window.edit_rule, symbol="math-operations"),
        ),
    ]
