"""The strip of brushes above the map, while editing."""

from functools import partial
from typing import NamedTuple, get_args

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QToolButton

from navigator.campaign.campaign import Edit
from navigator.campaign.parts.own_parts import Hazard
from navigator.campaign.records import RegionKind, TerrainKind
from navigator.figures import worded
from navigator.geometry.scene import Sheet
from navigator.ui.forms.editors import Combo
from navigator.ui.icons import icon
from navigator.ui.tools.edit import Brush, EditTool
from navigator.ui.tools.making import hazards_on_offer
from navigator.ui.widgets import row, tip


class Offered(NamedTuple):
    name: str
    symbol: str
    brush: Brush
    hint: str = "Click to add one, then type its name."
    short: str = ""  # for its button


_SELECT = Offered("Select", "cursor", Brush(), "Click or box to select, and drag to move. The right button pans.")
_SYSTEM = Offered("System", "sun", Brush("system"))
_PLACES = [
    Offered("Star", "sun", Brush("place", "star")),
    Offered("Planet", "globe-hemisphere-west", Brush("place", "planet")),
    Offered("Gas giant", "planet", Brush("place", "gas-giant"), short="Giant"),
    Offered("Moon", "moon", Brush("place", "moon"), "Click the planet that it circles, then type its name."),
    Offered("Base", "buildings", Brush("place", "base"), "Click in space, or on a planet for one in its orbit."),
    Offered("Nav point", "crosshair-simple", Brush("place", "nav-point"), short="Nav"),
    Offered("Jump point", "spinner", Brush("place", "jump-point"), short="Jump"),
]
_LANE = Offered("Lane", "line-segment", Brush("lane"), "Click one system after another. Esc ends the run.")
_LINK = Offered("Link", "link", Brush("lane"), "Click a jump point, then the system that it leads to.")
_SHIP = Offered("Ship", "rocket", Brush("ship"))
_OUTLINES = [
    Offered("Circle", "circle", Brush("circle"), "Drag from its middle to its edge."),
    Offered("Belt", "disc", Brush("belt"), "Drag from its middle out to the belt; among orbits, across it."),
    Offered("Polygon", "polygon", Brush("polygon"), "Click each corner, then press Enter. Del takes one back."),
]


def placing(sheet: Sheet) -> list[Offered]:
    """The systems or places that can be put on a sheet."""
    if sheet.view == "galaxy":
        return [_SYSTEM]
    return [one for one in _PLACES if not sheet.around or one.brush.kind in ("moon", "base", "nav-point")]


class Palette(QFrame):
    def __init__(self, tool: EditTool) -> None:
        super().__init__()
        self.tool = tool
        self.setProperty("role", "bar")
        self.setStyleSheet("QToolButton { font-size: 10px; padding: 2px 0 0 0; }")
        things = [_SELECT, _SYSTEM, *_PLACES, _LANE, _LINK, _SHIP]
        self._offered = {one.name: one for one in [*things, *_OUTLINES]}
        self.buttons = {
            name: self._button(one.name, one.short, one.symbol, one.hint) for name, one in self._offered.items()
        }
        for name, made in self.buttons.items():
            made.clicked.connect(partial(self._take, name))
        self._hazards: dict[str, Hazard] = {}
        self.kinds = Combo()
        self.kinds.setAccessibleName("Kind of area")
        self.kinds.setToolTip(tip("The kind of area to draw"))
        self.kinds.setFixedWidth(128)
        self.kinds.activated.connect(self._kind_changed)
        self.snap = self._button("Snap", "", "magnet", "Keep to whole squares, hexes and round numbers.")
        self.snap.setChecked(tool.snapping)
        self.snap.clicked.connect(self._snap)
        self.hidden = self._button("Hidden", "", "eye-slash", "What you add starts hidden from the players.")
        self.hidden.clicked.connect(self._hide_new)
        tool.session.hiding_changed.connect(self._show_hiding)
        first, outlines = ([self.buttons[one.name] for one in group] for group in (things, _OUTLINES))
        self.setLayout(row(*first, None, self.kinds, *outlines, None, self.hidden, self.snap, spacing=1, margin=2))
        tool.session.sheet_changed.connect(self._follow)
        tool.session.edited.connect(self._edited)
        tool.brush_changed.connect(self._show_brush)
        self._follow()

    def _button(self, name: str, short: str, symbol: str, hint: str) -> QToolButton:
        made = QToolButton(self)
        made.setText(short or name)
        made.setIcon(icon(symbol))
        made.setIconSize(QSize(17, 17))
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        made.setCheckable(True)
        made.setMinimumWidth(24)
        made.setAccessibleName(name)
        made.setToolTip(tip(f"{name}: {hint}"))
        return made

    def _follow(self) -> None:
        """Offer what suits the sheet. A lane being drawn goes on from one sheet to the next."""
        sheet = self.tool.session.sheet
        galaxy = self.tool.session.sheet.view == "galaxy"
        outlines = _OUTLINES[1:2] if sheet.view == "orbits" else _OUTLINES
        offered = [_SELECT, *placing(sheet), _LANE if galaxy else _LINK, _SHIP, *outlines]
        for name, made in self.buttons.items():
            made.setVisible(self._offered[name] in offered)
        self._offer_kinds()
        self.tool.take(self.tool.brush if self.tool.brush.puts == "lane" else Brush())

    def _offer_kinds(self) -> None:
        """The kinds of area that the sheet can hold, and then the GM's own hazards."""
        galaxy = self.tool.session.sheet.view == "galaxy"
        kinds = [kind for kind in get_args(RegionKind if galaxy else TerrainKind) if kind != "unknown"]
        self._hazards = {f"own {one.name}": one for one in hazards_on_offer(self.tool.session.campaign)}
        choices = [*((worded(kind), kind) for kind in kinds), *((one.name, key) for key, one in self._hazards.items())]
        kept = self.kinds.currentData() if self.kinds.itemData(0) == kinds[0] else None
        first = "territory" if galaxy else "asteroid-belt"
        self.kinds.fill(choices, kept if kept in (*kinds, *self._hazards) else first)

    def _edited(self, edit: Edit) -> None:
        if edit.touched & {"terrain.hazard", "regions.hazard"}:
            self._offer_kinds()

    def _take(self, name: str) -> None:
        offered = self._offered[name]
        hazard = self._hazards.get(self.kinds.currentData())
        outline = Brush(offered.brush.puts, "unknown" if hazard else self.kinds.currentData(), hazard)
        self.tool.take(outline if offered in _OUTLINES else offered.brush)
        self.tool.map_view.setFocus()
        self.tool.map_view.say(f"{name}: {offered.hint}")

    def _kind_changed(self) -> None:
        shown = [one.name for one in _OUTLINES if not self.buttons[one.name].isHidden()]
        self._take(next((name for name in shown if self.buttons[name].isChecked()), shown[0]))

    def _show_brush(self) -> None:
        held = self.tool.brush
        for name, one in self._offered.items():
            self.buttons[name].setChecked(one.brush == (Brush(held.puts) if one in _OUTLINES else held))

    def _hide_new(self) -> None:
        self.tool.session.set_hiding(self.hidden.isChecked())
        self.tool.map_view.setFocus()

    def _show_hiding(self) -> None:
        self.hidden.setChecked(self.tool.session.hiding)

    def _snap(self) -> None:
        self.tool.snapping = self.snap.isChecked()
        self.tool.map_view.setFocus()
