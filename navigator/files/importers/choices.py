"""What the user may settle about an import. Whatever is left open is guessed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from navigator.campaign.fields import FAR
from navigator.errors import NavigatorError
from navigator.files.importers.guess.corrections import Correction

_LEAST_SCALE, _LEAST_GRID = 1e-30, 1e-6


@dataclass(frozen=True)
class Choices:
    ruleset: str = "jumps"  # for a new campaign
    fit_rules: bool = False  # Rules that suit the files take its place, if there are any.
    columns: Sequence[Correction] = ()
    skip: Sequence[str] = ()  # tables to leave out
    use: Sequence[str] = ()  # tables to read, though they would have been left out
    plane: str = ""  # of a map with three dimensions: "xy", "xz" or "yz"
    scale: float | None = None  # parsecs to one of the file's units, squares or hexes
    up: bool | None = None  # whether the file's y points up
    grid: Literal["none", "square", "hex"] | None = None
    grid_size: float | None = None
    decimal: str = ""  # the mark
    system: str = ""  # the name or id of the one that tables of places go into
    hidden: bool = False
    share: Sequence[str] = ()  # the details that players may read
    share_all: bool = False
    anyway: bool = False  # even if the result is probably wrong
    ask: bool = True  # Otherwise the first of several readings is taken.

    def __post_init__(self) -> None:
        for what, value, least in (("scale", self.scale, _LEAST_SCALE), ("grid size", self.grid_size, _LEAST_GRID)):
            if value is not None and not least <= value <= FAR:
                raise NavigatorError(f"The {what} must be from {least:g} to {FAR:g} parsecs, not {value:g}.")
