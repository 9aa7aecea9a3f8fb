"""How a record shows in any list: its text, its icon and its colour."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from navigator.campaign.records import Place, Record
from navigator.ui.icons import icon
from navigator.ui.style import current_theme

_Role = Qt.ItemDataRole
SYMBOLS = {
    "systems": "sun",
    "star": "sun",
    "planet": "globe-hemisphere-west",
    "gas-giant": "planet",
    "moon": "moon",
    "base": "buildings",
    "nav-point": "crosshair-simple",
    "jump-point": "spinner",
    "terrain": "warning",
    "regions": "polygon",
    "ships": "rocket",
    "factions": "flag",
    "roster": "airplane",
    "encounters": "sword",
    "journeys": "path",
    "backdrops": "image",
    "pins": "map-pin",
    "lanes": "line-segments",
    "roll_tables": "list-numbers",
    "missions": "flag-banner",
}


def record_data(record: Record, role: int, text: str) -> Any:
    """What players do not know has its own sign as well as its own colour."""
    known = getattr(record, "known", "charted")
    if role in (_Role.DisplayRole, _Role.AccessibleTextRole):
        return " ".join(text.split()) + (f", {known}" if role != _Role.DisplayRole and known != "charted" else "")
    if role == _Role.DecorationRole:
        if known != "charted":
            return icon("eye-slash" if known == "hidden" else "question", "secret")
        return icon(SYMBOLS[record.kind if isinstance(record, Place) else record.table], "muted")
    if role == _Role.ForegroundRole and known != "charted":
        return QColor(current_theme().secret)
    return record.id if role == _Role.UserRole else None
