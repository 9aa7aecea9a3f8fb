"""The strip of brushes above the map, while editing."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QFrame, QPushButton

from navigator.campaign.records import RegionKind, TerrainKind
from navigator.figures import worded
from navigator.ui.forms.editors import Combo
from navigator.ui.tools.edit import Brush, EditTool
from navigator.ui.widgets import button, clear, row

_SELECT = ("Select", "cursor", Brush(), "Click or box to select, and drag to move. The right button pans.")
_SHIP = ("Ship", "rocket", Brush("ship"), "Click to add a ship.")
_GALAXY = [
    ("System", "sun", Brush("system"), "Click to add a system, then type its name."),
    ("Lane", "line-segment", Brush("lane"), "Click one system after another. Esc ends the run."),
]
_PLACES = [
    (worded(kind), symbol, Brush("place", kind), "Click to add one, then type its name.")
    for kind, symbol in {
        "star": "sun",
        "planet": "globe-hemisphere-west",
        "gas-giant": "planet",
        "moon": "moon",
        "base": "buildings",
        "nav-point": "crosshair-simple",
        "jump-point": "spinner",
    }.items()
]
_LINK = ("Link", "link", Brush("lane"), "Click a jump point, open the other system, and click its jump point.")
_OUTLINES = {
    "circle": ("circle", "Drag from its middle to its edge."),
    "belt": ("disc", "Drag from its middle out to the belt; in the orbit view, across it."),
    "polygon": ("polygon", "Click each corner, then the first again."),
}


class Palette(QFrame):
    def __init__(self, tool: EditTool) -> None:
        super().__init__()
        self.tool = tool
        self.setProperty("role", "bar")
        self.buttons: dict[str, QPushButton] = {}
        self._brushes: dict[str, Brush] = {}
        self._hints: dict[str, str] = {}
        self._row = row(spacing=2)
        self.kinds = Combo()
        self.kinds.setAccessibleName("Kind of area")
        self.kinds.setFixedWidth(122)
        self.kinds.activated.connect(self._kind_changed)
        self._outlines = row(spacing=2)
        self.snap = button("", self._snap, role="flat", symbol="magnet", hint="Snap to the grid")
        self.snap.setCheckable(True)
        self.snap.setChecked(tool.snapping)
        self.setLayout(row(self._row, None, self.kinds, self._outlines, None, self.snap, margin=3))
        tool.session.sheet_changed.connect(self._rebuild)
        tool.brush_changed.connect(self._show_brush)
        self._rebuild()

    def _rebuild(self) -> None:
        sheet = self.tool.session.sheet
        clear(self._row)
        clear(self._outlines)
        self.buttons, self._brushes = {}, {}
        places = [one for one in _PLACES if not sheet.around or one[2].kind in ("moon", "base", "nav-point")]
        for name, symbol, brush, hint in [_SELECT, *(_GALAXY if sheet.view == "galaxy" else [*places, _LINK]), _SHIP]:
            self._row.addWidget(self._brush(name, symbol, brush, hint, named=sheet.view == "galaxy"))
        for outline in ["belt"] if sheet.view == "orbits" else _OUTLINES:
            brush = Brush(outline)  # type: ignore[arg-type]
            self._outlines.addWidget(self._brush(worded(outline), _OUTLINES[outline][0], brush, _OUTLINES[outline][1]))
        kinds = [kind for kind in get_args(RegionKind if sheet.view == "galaxy" else TerrainKind) if kind != "unknown"]
        self.kinds.fill(
            [(worded(kind), kind) for kind in kinds], "territory" if sheet.view == "galaxy" else "asteroid-belt"
        )
        self.tool.take(self.tool.brush if self.tool.brush.puts == "lane" else Brush())

    def _brush(self, name: str, symbol: str, brush: Brush, hint: str, *, named: bool = False) -> QPushButton:
        made = button(name * named, partial(self._take, name), role="flat", symbol=symbol, hint=f"{name}: {hint}")
        made.setCheckable(True)
        made.setAccessibleName(name)
        self.buttons[name], self._brushes[name], self._hints[name] = made, brush, hint
        return made

    def _take(self, name: str) -> None:
        brush = self._brushes[name]
        self.tool.take(Brush(brush.puts, self.kinds.currentData()) if brush.puts in _OUTLINES else brush)
        self.tool.table.setFocus()
        self.tool.table.say(f"{name}: {self._hints[name]}")

    def _kind_changed(self) -> None:
        puts = self.tool.brush.puts
        self._take(worded(puts) if puts in _OUTLINES else "Circle" if "Circle" in self.buttons else "Belt")

    def _show_brush(self) -> None:
        held = self.tool.brush
        for name, brush in self._brushes.items():
            self.buttons[name].setChecked(brush == (Brush(held.puts) if held.puts in _OUTLINES else held))

    def _snap(self) -> None:
        self.tool.snapping = self.snap.isChecked()
