"""What the program remembers between runs. None of it is part of any campaign."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from navigator.campaign.fields import Point
from navigator.document.home import home
from navigator.errors import NavigatorError
from navigator.files.saving import store, stored
from navigator.geometry.scene import Sheet

_RECENT = 8


class Bookmark(msgspec.Struct):
    """Where the GM left off."""

    path: str
    sheet: Sheet
    centre: Point
    scale: Annotated[float, msgspec.Meta(ge=1e-30, le=1e30)]


class Preferences(msgspec.Struct):
    theme: Literal["dark", "light"] = "dark"
    recent: list[str] = []
    left_off: Bookmark | None = None
    layout: dict[str, bytes] = {}
    hidden: list[str] = []  # panels
    player_text: Annotated[float, msgspec.Meta(ge=0.8, le=3)] = 1.3
    play_out: bool = False
    motion: bool = True
    folded: bool | None = None  # the log; by default, on a small screen

    @classmethod
    def load(cls) -> "Preferences":
        """A value that makes no sense takes its default, and the others are kept."""
        kept = stored(_file(), dict[str, Any]) or {}
        sound = {}
        for field in msgspec.structs.fields(cls):
            with suppress(KeyError, ValueError):
                sound[field.name] = msgspec.convert(kept[field.name], field.type)
        return cls(**sound)

    def store(self) -> None:
        # Losing a window's layout is not worth an interruption.
        with suppress(ValueError, NavigatorError):
            store(_file(), self)

    def remember(self, path: Path) -> None:
        name = str(path.resolve())
        self.recent = [name, *(other for other in self.recent if other != name)][:_RECENT]


def _file() -> Path:
    return home() / "preferences.json"
