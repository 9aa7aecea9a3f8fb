"""Where on the screen each place, ship, pin and planned encounter is drawn. Painting and picking both ask here."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import chain, islice
from typing import Generic, NamedTuple, TypeVar

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.fleet import hull_of, on_the_map
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Encounter, Pin, Place, Ship
from navigator.campaign.space.ephemeris import orbit_time
from navigator.campaign.space.indexes import places_in, spacing
from navigator.campaign.space.whereabouts import location_of
from navigator.campaign.trips import Tokens
from navigator.geometry.camera import Camera
from navigator.geometry.projection import position
from navigator.geometry.scene import Sheet
from navigator.geometry.seating import SEATING
from navigator.geometry.spread import spread_degrees

R = TypeVar("R", Place, Ship, Pin, Encounter)

# In pixels, and in the order in which they claim the middle of a shared square.
RADII = {"star": 11.0, "gas-giant": 9.5, "planet": 7.5, "base": 7.0, "jump-point": 8.0, "moon": 5.5, "nav-point": 6.5}
_ORDER = {kind: rank for rank, kind in enumerate(RADII)}
_FEW_SHIPS, _ROOM_FOR_SHIPS = 12, 14  # with more, and stars fewer pixels apart, strangers at rest are left out
WINGMAN = SEATING.wingman
PIN_HEIGHT = SEATING.pin_height


class Marker(NamedTuple, Generic[R]):
    record: R
    pixel: Point
    radius: float
    anchor: Point  # where it really is
    host: Point | None = None  # the glyph that it stands beside, as they share a position
    more: int = 0  # others here that there is no room for


def growth(sheet: Sheet, camera: Camera) -> float:
    """Glyphs are a little smaller in a small view, and larger from close by."""
    if sheet.view == "nav":
        return min(max(camera.scale / 14, min(camera.scale / 5.8, 1), 0.8), 1.7)
    return min(max(min(camera.width, camera.height) / 680, 0.8), 1)


def place_markers(campaign: Campaign, sheet: Sheet, camera: Camera) -> list[Marker[Place]]:
    if sheet.view == "galaxy":
        return []
    given = (sheet, camera, orbit_time(campaign.settings))
    tables = ("systems", "places", "settings")
    return campaign.derived("place spots", tables, lambda: _lay_out(campaign, sheet, camera), given)


def _lay_out(campaign: Campaign, sheet: Sheet, camera: Camera) -> list[Marker[Place]]:
    sharing, size, spots = defaultdict[Point, list[Place]](list), growth(sheet, camera), list[Marker[Place]]()
    for place in sorted(
        places_in(campaign, sheet.system), key=lambda p: (bool(p.parent), _ORDER[p.kind], p.name, p.id)
    ):
        if point := position(campaign, sheet, location_of(place)):
            sharing[point].append(place)
    aside = spread_degrees(campaign, sheet) if len(sharing) <= SEATING.most_spread else {}
    for point, (host, *others) in sharing.items():
        contact = host.known != "charted" and campaign.settings.audience == "players"
        pixel = anchor = camera.to_pixel(point)
        radius = (SEATING.contact if contact else RADII[host.kind]) * size
        if sheet.view == "orbits" and point == (0, 0):
            radius = SEATING.primary if sheet.around else RADII["star"]
        elif host.id in aside:
            centre = camera.to_pixel((0, 0))
            spread = _toward(centre, aside[host.id], math.dist(centre, anchor))
            pixel = _along_lane(
                centre, spread if math.dist(spread, anchor) > 0.5 else anchor, radius + 9 * bool(others), spots
            )
        spots.append(Marker(host, pixel, radius, anchor))
        for turn, other in enumerate(others):
            # Clockwise from the lower right, which leaves the right to the name and the top to ships.
            ring, step = divmod(turn, 4)
            away = radius + (SEATING.satellite_gap + SEATING.satellite_ring * ring) * size
            beside = _toward(pixel, SEATING.first_satellite + SEATING.satellite_turn * step, away)
            spots.append(Marker(other, beside, SEATING.satellite * size, anchor, pixel))
    return spots


def _along_lane(centre: Point, anchor: Point, radius: float, others: list[Marker[Place]]) -> Point:
    """There if there is room; otherwise a little along its lane, and always in its quadrant."""
    reach, degrees = math.dist(centre, anchor), math.degrees(math.atan2(centre[1] - anchor[1], anchor[0] - centre[0]))
    turns = (math.degrees(step * way / max(reach, 1)) for step in range(12, 140, 12) for way in (1, -1))
    choices = chain(
        [anchor], (_toward(centre, degrees + turn, reach) for turn in turns if abs(degrees % 90 + turn - 45) < 40)
    )
    clear = radius + SEATING.lane_gap
    roomy = (at for at in choices if all(math.dist(at, spot.pixel) > clear + spot.radius for spot in others))
    return next(roomy, anchor)


def ship_markers(
    campaign: Campaign, sheet: Sheet, camera: Camera, moved: Mapping[str, Location] | None = None, active_id: str = ""
) -> list[Marker[Ship]]:
    """The active ship is first. One at a place or a system stands just above it, and a wing keeps close to its leader.

    Those in a hangar are not drawn, nor more than a few at one star, nor strangers far out of view.
    """
    spots, crowd, places = list[Marker[Ship]](), Counter[Point](), place_markers(campaign, sheet, camera)
    active = campaign.ships.get(active_id) or campaign.ship
    active = active and hull_of(campaign, active)
    hosts = {spot.anchor: (spot.pixel, spot.radius) for spot in places if not spot.host}
    wings, last = defaultdict[str, list[Ship]](list), dict[Point, int]()
    ships = _in_turn(campaign, sheet, active)
    if sheet.view == "galaxy" and len(ships) > _FEW_SHIPS and spacing(campaign) * camera.scale < _ROOM_FOR_SHIPS:
        ships = [one for one in ships if one[0] is active or one[0].crewed or one[0].status == "under-way"]
    left, top, right, bottom = camera.box(200)
    for ship, leader, point in ships:
        if leader:
            wings[leader].append(ship)
            continue
        location = ship.location
        if moved and ship.id in moved:
            point = position(campaign, sheet, location := moved[ship.id])
        if not point:
            continue
        near = left <= point[0] <= right and top <= point[1] <= bottom
        if not (near or ship is active or ship.crewed or ship.last_seen):
            continue
        anchor, size = camera.to_pixel(point), SEATING.active_ship if ship is active else SEATING.ship
        host, radius = hosts.get(
            anchor, (anchor, SEATING.star_room if sheet.view == "galaxy" and location.system else 0.0)
        )
        turn = crowd[point] - (not radius)
        crowd[point] += 1
        if sheet.view == "galaxy" and turn >= SEATING.most_at_a_star:
            spots[last[point]] = spots[last[point]]._replace(more=spots[last[point]].more + 1)
            continue
        last[point] = len(spots)
        if turn < 0:
            spots.append(Marker(ship, anchor, size, anchor))
            continue
        ring, step = divmod(turn, 3)
        away = (radius or SEATING.active_ship) + SEATING.berth_gap + SEATING.berth_ring * ring
        berths = [_toward(host, degrees, away) for degrees in SEATING.berths]
        clear = [at for at in berths if all(math.dist(at, spot.pixel) > spot.radius + size for spot in places)]
        spots.append(Marker(ship, (clear + berths)[step], size, anchor, host))
    for spot in spots:
        for index, ship in enumerate(wings.get(spot.record.id, ())[: SEATING.most_in_formation]):
            away = SEATING.formation_gap + SEATING.formation_rank * (index // 2)
            pixel = _toward(spot.pixel, SEATING.formation[index % 2], away)
            spots.append(Marker(ship, pixel, WINGMAN, spot.anchor))
    return spots


def _in_turn(campaign: Campaign, sheet: Sheet, active: Ship | None) -> list[tuple[Ship, str, Point | None]]:
    """Each ship on the map, the leader that it keeps close to if any, and where it is."""

    def leader_of(ship: Ship) -> str:
        leader = campaign.ships.get(ship.leader)
        close = leader and ship is not active and leader.faction == ship.faction and not leader.aboard
        return ship.leader if close else ""

    def listed() -> list[tuple[Ship, str, Point | None]]:
        ships = sorted(on_the_map(campaign), key=lambda ship: (ship is not active, not ship.crewed, ship.name, ship.id))
        return [(ship, leader_of(ship), position(campaign, sheet, ship.location)) for ship in ships]

    # Only among the orbits does a ship at rest move with the clock.
    given = (sheet, active, orbit_time(campaign.settings) if sheet.view == "orbits" else None)
    return campaign.derived("ships in turn", ("ships", "systems", "places", "terrain"), listed, given)


def pin_markers(campaign: Campaign, sheet: Sheet, camera: Camera) -> list[Marker[Pin]]:
    """A pin's spot is its head."""
    points = [(pin, position(campaign, sheet, pin.location)) for pin in campaign.pins.values()]
    anchors = [(pin, camera.to_pixel(point)) for pin, point in points if point]
    return [Marker(pin, (x, y - PIN_HEIGHT), 6.0, (x, y)) for pin, (x, y) in anchors]


def lying_in_wait(campaign: Campaign, sheet: Sheet) -> list[tuple[Encounter, Point]]:
    """Inside a system, only those planned for one of its places have a position."""
    found = []
    for one in campaign.encounters.values():
        place = campaign.places.get(one.place)
        if one.state == "planned" and (place or (one.system and sheet.view == "galaxy")):
            point = position(campaign, sheet, location_of(place) if place else Location(system=one.system))
            found += [(one, point)] if point else []
    return found


def encounter_markers(campaign: Campaign, sheet: Sheet, camera: Camera) -> list[Marker[Encounter]]:
    """At the lower left of what they wait at, which ships and names use least."""
    if not (waiting := lying_in_wait(campaign, sheet)):
        return []
    hosts = {spot.anchor: (spot.pixel, spot.radius) for spot in place_markers(campaign, sheet, camera) if not spot.host}
    spots, crowd = [], Counter[Point]()
    for encounter, point in waiting:
        anchor = camera.to_pixel(point)
        host, radius = hosts.get(anchor, (anchor, 7.0))
        spots.append(Marker(encounter, _toward(host, 215, radius + 12 + 9 * crowd[point]), 7.0, anchor, host))
        crowd[point] += 1
    return spots


def _toward(pixel: Point, degrees: float, length: float) -> Point:
    return pixel[0] + length * math.cos(math.radians(degrees)), pixel[1] - length * math.sin(math.radians(degrees))


def tokens_on_the_map(campaign: Campaign) -> list[Tokens]:
    """The craft of encounters that are open, the latest first. An older file's are shown until the clock moves on."""
    recent = ((entry.account.met, entry.when) for entry in islice(reversed(campaign.log.values()), 50))
    now = campaign.settings.clock
    return [met for met, when in recent if met and (met.open or (met.craft and abs(when - now) < 1e-6))]
