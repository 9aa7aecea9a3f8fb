"""Moving and reshaping records on a sheet. Each gives the changed record, and leaves applying it to the tool."""

import math
from collections.abc import Callable

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.grids import cell_of, hex_centre
from navigator.campaign.locations import Location
from navigator.campaign.records import Backdrop, Band, Pin, Place, Record, Region, Ship, System, Terrain
from navigator.campaign.shapes import Belt, Circle, Polygon, Shape, bounds
from navigator.campaign.whereabouts import location_of
from navigator.render.backdrops import box_of
from navigator.render.projection import location_at, outline_of, polar, position
from navigator.render.scene import Sheet

# A handle, and what its record becomes when it is dragged to a point.
Handle = tuple[Point, Callable[[Point], Record]]
_TINY = 1e-3


def snapped(campaign: Campaign, sheet: Sheet, point: Point, scale: float) -> Point:
    """To a whole square, the middle of a hex, or a round number that suits the zoom."""
    settings = campaign.settings
    if sheet.view == "orbits":
        return point
    if sheet.view == "galaxy" and settings.grid == "hex":
        (x, y), size = hex_centre(*cell_of(settings, point)), settings.grid_size
        return settings.grid_origin[0] + x * size, settings.grid_origin[1] + y * size
    step = 1.0 if sheet.view == "nav" else 10.0 ** math.floor(math.log10(25 / scale))
    return round(round(point[0] / step) * step, 6), round(round(point[1] / step) * step, 6)


def anchor_of(campaign: Campaign, sheet: Sheet, record: Record) -> Point | None:
    """The point that a record is held by."""
    if isinstance(record, System | Place):
        return position(campaign, sheet, location_of(record))
    if isinstance(record, Ship | Pin):
        return position(campaign, sheet, record.location)
    if isinstance(record, Backdrop):
        return record.x, record.y
    if not (shape := _shape_of(sheet, record)):
        return None
    return shape.corners[0] if isinstance(shape, Polygon) else shape.centre


def put_at(campaign: Campaign, sheet: Sheet, place: Place, point: Point) -> Place:
    """A satellite moves only among its planet's moons, and the planet only outside them."""
    spot = location_at(campaign, sheet, point)
    if sheet.view == "nav":
        return place if place.parent and not place.square else replace(place, square=spot.square)
    if place.parent != sheet.around or not spot.orbit:
        return place
    scale = campaign.places[place.parent].roche_km if place.parent and place.in_roche else 1
    return replace(place, orbit=replace(spot.orbit, radius=round(spot.orbit.radius / scale, 3)))


def moved(campaign: Campaign, sheet: Sheet, record: Record, by: Point) -> Record:
    def shift(point: Point) -> Point:
        return round(point[0] + by[0], 6), round(point[1] + by[1], 6)

    match record:
        case System() if sheet.view == "galaxy":
            x, y = shift((record.x, record.y))
            return replace(record, x=x, y=y)
        case Backdrop():
            x, y = shift((record.x, record.y))
            return replace(record, x=x, y=y)
        case Place() if sheet.view != "galaxy" and record.system == sheet.system:
            at = position(campaign, sheet, _spot_of(sheet, record))
            return put_at(campaign, sheet, record, shift(at)) if at else record
        case Ship() | Pin() if at := position(campaign, sheet, record.location):
            return relocated(record, location_at(campaign, sheet, shift(at)))
        case Region(shape=shape) | Terrain(shape=shape) if shape and sheet.view == _view_of(record):
            if isinstance(shape, Polygon):
                return replace(record, shape=Polygon(tuple(map(shift, shape.corners))))
            return replace(record, shape=replace(shape, centre=shift(shape.centre)))
    return record


def relocated(record: Ship | Pin, location: Location) -> Record:
    if isinstance(record, Pin):
        return replace(record, location=location)
    return replace(record, location=location, trip=None, status=record.status.replace("under-way", "ready"))


def handles_of(campaign: Campaign, sheet: Sheet, record: Record) -> list[Handle]:
    if isinstance(record, Backdrop):
        _, _, right, bottom = box_of(campaign, record)
        return [((right, bottom), lambda to: replace(record, width=max(to[0] - record.x, _TINY)))]
    if not (shape := _shape_of(sheet, record)):
        return []
    if isinstance(record, Terrain) and sheet.view == "orbits" and (band := record.band):

        def banded(other: float) -> Callable[[Point], Record]:
            return lambda to: replace(record, band=Band(*sorted((other, round(polar(sheet, to)[1], 3)))))

        inner = shape.inner if isinstance(shape, Belt) else 0.0
        return [((inner, 0), banded(band.outer)), ((bounds(shape)[2], 0), banded(band.inner))]
    return [(at, _reshaper(record, change)) for at, change in _shape_handles(shape)]


def without_corner(record: Record, corner: Point) -> Record:
    shape = getattr(record, "shape", None)
    if isinstance(shape, Polygon) and len(shape.corners) > 3:
        return replace(record, shape=Polygon(tuple(one for one in shape.corners if one != corner)))
    return record


def _reshaper(record: Record, change: Callable[[Point], Shape]) -> Callable[[Point], Record]:
    return lambda to: replace(record, shape=change(to))


def _shape_handles(shape: Shape) -> list[tuple[Point, Callable[[Point], Shape]]]:
    if isinstance(shape, Polygon):
        corners = shape.corners

        def corner(index: int, kept_from: int) -> Callable[[Point], Shape]:
            return lambda to: Polygon((*corners[:index], to, *corners[kept_from:]))

        # The middle of each side pulls out into a new corner.
        middles = [
            ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in zip((corners[-1], *corners), corners, strict=False)
        ]
        return [(at, corner(i, i + 1)) for i, at in enumerate(corners)] + [
            (at, corner(i, i)) for i, at in enumerate(middles if len(corners) < 40 else [])
        ]
    (x, y), centre = shape.centre, shape.centre

    def radius(to: Point) -> float:
        return max(round(math.dist(centre, to), 3), _TINY)

    if isinstance(shape, Circle):
        return [((x + shape.radius, y), lambda to: Circle(centre, radius(to)))]
    inner, outer = shape.inner, shape.outer
    return [
        ((x + inner, y), lambda to: Belt(centre, *sorted((radius(to), outer)))),
        ((x + outer, y), lambda to: Belt(centre, *sorted((radius(to), inner)))),
    ]


def _spot_of(sheet: Sheet, place: Place) -> Location:
    """Where a place is by its own figures, even one that is not in the campaign yet."""
    if sheet.view == "nav":
        return Location(system=place.system, square=place.square) if place.square else Location()
    own = place.orbit and place.parent == sheet.around and not place.in_roche
    return Location(system=place.system, around=sheet.around, orbit=place.orbit) if own else location_of(place)


def _view_of(record: Record) -> str:
    return "galaxy" if isinstance(record, Region) else "nav"


def _shape_of(sheet: Sheet, record: Record) -> Shape | None:
    if isinstance(record, Region):
        return record.shape if sheet.view == "galaxy" else None
    return outline_of(sheet, record) if isinstance(record, Terrain) and record.system == sheet.system else None
