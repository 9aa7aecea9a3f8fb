"""Where on the screen each place, ship and pin is drawn. Painting and picking both ask here."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import Generic, NamedTuple, TypeVar

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.indexes import places_in
from navigator.campaign.locations import Location
from navigator.campaign.records import Pin, Place, Ship
from navigator.campaign.whereabouts import location_of
from navigator.render.camera import Camera
from navigator.render.projection import position
from navigator.render.scene import Sheet

R = TypeVar("R", Place, Ship, Pin)

# In pixels, and in the order in which they claim the middle of a shared square.
RADII = {"star": 11.0, "gas-giant": 9.5, "planet": 7.5, "base": 7.0, "jump-point": 8.0, "moon": 5.5, "nav-point": 6.5}
_ORDER = {kind: rank for rank, kind in enumerate(RADII)}
_SATELLITE, _CONTACT, _PRIMARY = 4.2, 7.0, 18.0
PIN_HEIGHT = 15.0


class Spot(NamedTuple, Generic[R]):
    record: R
    pixel: Point
    radius: float
    anchor: Point  # where it really is: those that share a position stand aside from it

    @property
    def aside(self) -> bool:
        return self.pixel != self.anchor


def place_spots(campaign: Campaign, sheet: Sheet, camera: Camera) -> list[Spot[Place]]:
    if sheet.view == "galaxy":
        return []
    places = sorted(places_in(campaign, sheet.system), key=lambda p: (bool(p.parent), _ORDER[p.kind], p.name, p.id))
    growth = min(max(camera.scale / 14, 1), 1.7) if sheet.view == "nav" else 1.0
    spots, crowd, hosts = [], Counter[Point](), {}
    for place in places:
        if not (point := position(campaign, sheet, location_of(place))):
            continue
        anchor, turn = camera.to_pixel(point), crowd[point]
        crowd[point] += 1
        if not turn:
            central = sheet.view == "orbits" and point == (0, 0)
            contact = place.known != "charted" and campaign.settings.audience == "players"
            radius = _CONTACT if contact else RADII[place.kind] * growth
            hosts[point] = (_PRIMARY if sheet.around else RADII["star"]) if central else radius
            spots.append(Spot(place, anchor, hosts[point], anchor))
            continue
        # Clockwise from the lower right, which leaves the right to the name and the top to ships.
        ring, step = divmod(turn - 1, 4)
        pixel = _toward(anchor, -50 - 45 * step, hosts[point] + (9 + 11 * ring) * growth)
        spots.append(Spot(place, pixel, _SATELLITE * growth, anchor))
    return spots


def ship_spots(
    campaign: Campaign, sheet: Sheet, camera: Camera, moved: Mapping[str, Location] | None = None
) -> list[Spot[Ship]]:
    """The active ship is first. One that is at a place or a system stands just above it."""
    spots, crowd, active = [], Counter[Point](), campaign.ship
    hosts = {spot.anchor: spot.radius for spot in place_spots(campaign, sheet, camera) if not spot.aside}
    for ship in sorted(campaign.ships.values(), key=lambda ship: (ship is not active, ship.name, ship.id)):
        location = (moved or {}).get(ship.id, ship.location)
        if not (point := position(campaign, sheet, location)):
            continue
        anchor = camera.to_pixel(point)
        host = hosts.get(anchor, 7.0 if sheet.view == "galaxy" and location.system else 0.0)
        turn = crowd[point] - (not host)
        crowd[point] += 1
        ring, step = divmod(turn, 3)
        pixel = anchor if turn < 0 else _toward(anchor, (130, 50, 190)[step], (host or 9) + 15 + 19 * ring)
        spots.append(Spot(ship, pixel, 9.0 if ship is active else 7.0, anchor))
    return spots


def pin_spots(campaign: Campaign, sheet: Sheet, camera: Camera) -> list[Spot[Pin]]:
    """A pin's spot is its head."""
    points = [(pin, position(campaign, sheet, pin.location)) for pin in campaign.pins.values()]
    anchors = [(pin, camera.to_pixel(point)) for pin, point in points if point]
    return [Spot(pin, (x, y - PIN_HEIGHT), 6.0, (x, y)) for pin, (x, y) in anchors]


def _toward(pixel: Point, degrees: float, length: float) -> Point:
    return pixel[0] + length * math.cos(math.radians(degrees)), pixel[1] - length * math.sin(math.radians(degrees))
