"""What the program remembers between runs. None of it is part of any campaign."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from navigator.campaign.fields import Point
from navigator.document.home import home
from navigator.errors import NavigatorError
from navigator.files.saving import write_atomically
from navigator.geometry.scene import Sheet

_RECENT = 8


class Bookmark(msgspec.Struct):
    """Where the GM left off."""

    path: str
    sheet: Sheet
    centre: Point
    scale: float


class Preferences(msgspec.Struct):
    theme: Literal["dark", "light"] = "dark"
    recent: list[str] = []
    left_off: Bookmark | None = None
    layout: dict[str, bytes] = {}
    hidden: list[str] = []  # panels
    player_text: float = 1.3
    play_out: bool = False

    @classmethod
    def load(cls) -> "Preferences":
        try:
            return msgspec.json.decode(_file().read_bytes(), type=cls)
        except (OSError, ValueError):
            return cls()

    def store(self) -> None:
        # Losing a window's layout is not worth an interruption.
        with suppress(OSError, ValueError, NavigatorError):
            home().mkdir(parents=True, exist_ok=True)
            write_atomically(_file(), msgspec.json.encode(self))

    def remember(self, path: Path) -> None:
        name = str(path.resolve())
        self.recent = [name, *(other for other in self.recent if other != name)][:_RECENT]


def _file() -> Path:
    return home() / "preferences.json"
