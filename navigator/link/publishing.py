"""Writing the offline page to a folder, under one name, for any static host to serve."""

from pathlib import Path

from navigator.errors import NavigatorError
from navigator.export.page import page
from navigator.export.page.keys import key_of
from navigator.files.saving import explained, write_atomically
from navigator.play.gate import Shown
from navigator.progress import Progress, unwatched
from navigator.travel.ruleset import Rulebook

PAGE_NAME = "index.html"


def is_anothers(folder: Path, campaign_id: str) -> bool:
    """Whether publishing would replace a file that is not an earlier page of this campaign."""
    path = folder / PAGE_NAME
    with explained(f"read {path}"):
        return path.exists() and f'"head":{{"key":"{key_of(campaign_id)}"'.encode() not in path.read_bytes()


def publish(rulebook: Rulebook, shown: Shown, folder: Path, progress: Progress = unwatched) -> Path:
    if not folder.is_dir():
        raise NavigatorError(f"There is no folder {folder}. Choose another to publish to.")
    written = page(rulebook, shown.campaign, "dark", progress, shown.new | shown.changed, shown.since)
    write_atomically(folder / PAGE_NAME, written)
    return folder / PAGE_NAME
