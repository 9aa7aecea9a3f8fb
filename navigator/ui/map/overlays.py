"""Everything drawn over a map, gathered from whoever has something to show."""

from dataclasses import fields
from typing import Any

from PySide6.QtCore import QEasingCurve, QObject, QSignalBlocker, QVariantAnimation

from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import Track
from navigator.geometry.scene import DrawnRoute, Overlay
from navigator.travel.tracks import location_at, part_of
from navigator.ui.map.view import MapView

_BLANK = Overlay()


class Layers(QObject):
    """Named overlays on one map. Their routes add up. For anything else, the newest layer that has it wins."""

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self._view = view
        self._layers: dict[str, Overlay] = {}
        self._ripple, self._glide = (QVariantAnimation(self) for _ in range(2))
        self._pinged: Point = (0, 0)
        self._gliding: tuple[str, Track] | None = None
        self._ripple.valueChanged.connect(lambda run: self.set("ping", Overlay(ping=(self._pinged, run))))
        self._ripple.finished.connect(lambda: self.set("ping", _BLANK))
        self._glide.setEasingCurve(QEasingCurve.Type.InOutSine)
        self._glide.valueChanged.connect(self._glide_to)
        self._glide.finished.connect(self.settle)

    def set(self, name: str, overlay: Overlay) -> None:
        self._layers[name] = overlay
        merged: dict[str, Any] = {
            field.name: value
            for layer in self._layers.values()
            for field in fields(layer)
            if (value := getattr(layer, field.name)) is not None and (field.name == "reachable" or value)
        }
        merged["routes"] = tuple(route for layer in self._layers.values() for route in layer.routes)
        self._view.set_overlay(Overlay(**merged))

    def shows(self, name: str) -> bool:
        return self._layers.get(name, _BLANK) != _BLANK

    def ping(self, point: Point) -> None:
        self._pinged = point
        _play(self._ripple, 0.0, 1.0, 1600)

    def glide(self, ship: str, track: Track, start: float, end: float) -> None:
        """Show a ship moving between two shares of a track. The campaign already has it at the end."""
        self._gliding = ship, track
        self._glide_to(start)  # or the first frame would show it at the end
        _play(self._glide, start, end, round(350 + 650 * (end - start)))

    def settle(self) -> None:
        self._glide.stop()
        self._gliding = None
        self.set("glide", _BLANK)

    def _glide_to(self, share: float) -> None:
        if self._gliding:
            ship, track = self._gliding
            trail = DrawnRoute(part_of(track, 0, share), "travelled")
            self.set("glide", Overlay(routes=(trail,), ships={ship: location_at(track, share)}))


def _play(animation: QVariantAnimation, start: float, end: float, milliseconds: int) -> None:
    animation.stop()
    with QSignalBlocker(animation):
        animation.setStartValue(float(start))
        animation.setEndValue(float(end))
        animation.setDuration(milliseconds)
    animation.start()
