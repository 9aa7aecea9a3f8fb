"""The File menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from navigator.document.backups import backups
from navigator.play.gate import rest_of_journey
from navigator.ui.shell.actions import Command, Entry, Submenu, listing
from navigator.ui.shell.workspace import Workspace


def file_menu(window: Workspace) -> list[Entry]:
    files = window.files

    def recent() -> list[tuple[str, Callable[[], object]]]:
        return [(name, partial(files.open, Path(name))) for name in window.preferences.recent]

    def saved_before() -> list[tuple[str, Callable[[], object]]]:
        kept = backups(path) if (path := window.session.document.path) else []
        return [(f"{one.when:%a %d %b %Y %H:%M:%S}", partial(files.restore, one)) for one in kept]

    def notes() -> None:
        from navigator.ui.dialogs.import_notes import read_notes

        read_notes(window, window.session)

    def notes_again() -> None:
        from navigator.ui.dialogs.import_notes import read_notes_again

        read_notes_again(window, window.session)

    def has_notes() -> bool:
        return bool(window.session.campaign.note_folders)

    def post() -> None:
        from navigator.ui.dialogs.discord import post_to_discord

        session = window.session
        plot = window.plotter.plot or rest_of_journey(session.rulebook, session.campaign, session.campaign.ship)
        post_to_discord(window, window.on_air, plot)

    return [
        Command("welcome", "Samples and recent files", window.show_welcome, "Ctrl+Shift+O", "house"),
        Command("new", "New", files.new, "Ctrl+N", "file-plus"),
        Command("generate_galaxy", "Generate a galaxy…", files.generate_galaxy, "Ctrl+G", "sparkle"),
        Command("open", "Open…", files.open, "Ctrl+O", "folder-open"),
        Submenu("Open recent", listing(recent)),
        None,
        Command("save", "Save", files.save, "Ctrl+S", "floppy-disk"),
        Command("save_as", "Save as…", files.save_as, "Ctrl+Shift+S"),
        Submenu("Restore a backup", listing(saved_before)),
        None,
        Command("import", "Import…", files.import_maps, "Ctrl+I", "download-simple", use="gm"),
        Command("read_notes", "Read a folder of notes…", notes, symbol="notebook", use="gm"),
        Command("read_notes_again", "Read the notes again", notes_again, "Ctrl+Shift+I", when=has_notes, use="gm"),
        Command("export", "Export or hand out…", files.export, "Ctrl+E", "export"),
        Command("discord", "Post to Discord…", post, symbol="discord-logo", use="gm"),
        None,
        Command("quit", "Quit", window.close, "Ctrl+Q"),
    ]
