"""Moving and reshaping records on a sheet. Each gives the changed record, and leaves applying it to the tool."""

import math
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.editing.orbits import moved_to
from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import orbit_at
from navigator.campaign.parts.shapes import Belt, Circle, Polygon, Shape, bounds
from navigator.campaign.records import Backdrop, Band, Pin, Place, Record, Region, Ship, System, Terrain
from navigator.campaign.space.grids import cell_centre, cell_of
from navigator.campaign.space.whereabouts import location_of
from navigator.geometry.backdrops import box_of
from navigator.geometry.projection import location_at, orbit_point, outline_of, polar, position, sheet_of, true_radius
from navigator.geometry.scene import Sheet

# A handle, and what its record becomes when it is dragged to a point.
Handle = tuple[Point, Callable[[Point], Record]]
_TINY = 1e-3


def snapped(campaign: Campaign, sheet: Sheet, point: Point, scale: float) -> Point:
    """The point moved to a whole square, the middle of a hex, or a round number that suits the zoom."""
    settings = campaign.settings
    if sheet.view == "orbits":
        degrees, radius = polar(sheet, point)
        return orbit_point(sheet, degrees, float(f"{radius:.2g}"))
    if sheet.view == "galaxy" and settings.grid == "hex":
        return cell_centre(settings, *cell_of(settings, point))
    step = 1.0 if sheet.view == "nav" else 10.0 ** math.floor(math.log10(25 / scale))
    return round(round(point[0] / step) * step, 6), round(round(point[1] / step) * step, 6)


def anchor_of(campaign: Campaign, sheet: Sheet, record: Record) -> Point | None:
    """The point that a record is held by."""
    if isinstance(record, System | Place):
        return position(campaign, sheet, location_of(record))
    if isinstance(record, Ship | Pin):
        return position(campaign, sheet, record.location)
    if isinstance(record, Backdrop):
        return (record.x, record.y) if _is_on(sheet, record) else None
    if not (shape := _shape_of(sheet, record)):
        return None
    if sheet.view == "orbits":
        return bounds(shape)[2], 0.0
    return shape.corners[0] if isinstance(shape, Polygon) else shape.centre


def home_of(campaign: Campaign, sheet: Sheet, record: Record) -> Sheet:
    """The sheet on show if the record is drawn there, or else one where it is."""
    inside = isinstance(record, Place) and sheet.view == "galaxy"
    if isinstance(record, System | Region):
        return Sheet()
    if anchor_of(campaign, sheet, record) and not inside:
        return sheet
    match record:
        case Backdrop():
            return Sheet(record.view, record.system)
        case Terrain():
            return Sheet("nav", record.system) if record.shape else Sheet("orbits", record.system, record.parent)
        case Place() | Ship() | Pin():
            return sheet_of(campaign, location_of(record) if isinstance(record, Place) else record.location)
    return sheet


def put_at(campaign: Campaign, sheet: Sheet, place: Place, point: Point) -> Place:
    """A satellite moves only among its planet's moons, and the planet only outside them."""
    spot = location_at(campaign, sheet, point)
    if sheet.view == "nav":
        return place if place.parent and not place.square else replace(place, square=spot.square)
    if place.parent != sheet.around or not spot.orbit:
        return place
    return moved_to(campaign, place, spot.orbit)


def moved(campaign: Campaign, sheet: Sheet, record: Record, start: Point, end: Point) -> Record:
    """The record moved as far as `end` is from `start`. Among orbits that is so far round, and so much further out."""
    outward = math.hypot(*end) - math.hypot(*start)

    def slid(point: Point) -> Point:
        return round(point[0] + end[0] - start[0], 6), round(point[1] + end[1] - start[1], 6)

    def further(drawn: float) -> float:
        return true_radius(sheet, max(drawn + outward, 0))

    def shifted(point: Point) -> Point:
        if sheet.view != "orbits":
            return slid(point)
        if campaign.settings.planets_move:
            turned = polar(sheet, point)[0] + polar(sheet, end)[0] - polar(sheet, start)[0]
            return orbit_point(sheet, turned, further(math.hypot(*point)))
        first, last, own = (orbit_at(*polar(sheet, one)).quadrant for one in (start, end, point))
        return orbit_point(sheet, (own + last - first) * 90 - 45, further(math.hypot(*point)))

    match record:
        case System() | Backdrop() if _is_on(sheet, record):
            x, y = slid((record.x, record.y))
            return replace(record, x=x, y=y)
        case Place() if sheet.view != "galaxy" and record.system == sheet.system:
            at = position(campaign, sheet, location_of(record))
            central = sheet.view == "orbits" and not record.orbit and not record.parent
            return put_at(campaign, sheet, record, shifted(at)) if at and not central else record
        case Ship() | Pin() if is_adrift_on(sheet, record) and (at := position(campaign, sheet, record.location)):
            return replace(record, location=location_at(campaign, sheet, shifted(at)))
        case Terrain() if sheet.view == "orbits" and isinstance(shape := _shape_of(sheet, record), Belt):
            inner, outer = (_rounded(sheet, further(radius)) for radius in (shape.inner, shape.outer))
            return replace(record, band=Band(inner, outer)) if inner else record
        case Region() | Terrain() if sheet.view != "orbits" and (shape := _shape_of(sheet, record)):
            if isinstance(shape, Polygon):
                holes = tuple(tuple(map(slid, hole)) for hole in shape.holes)
                return replace(record, shape=Polygon(tuple(map(slid, shape.corners)), holes))
            return replace(record, shape=replace(shape, centre=slid(shape.centre)))
    return record


def is_adrift_on(sheet: Sheet, record: Ship | Pin) -> bool:
    """Whether it rests at a bare point of this sheet, and not at a place or on a trip."""
    at = record.location
    bare = {"galaxy": at.point, "nav": at.square, "orbits": at.around == sheet.around and at.orbit}[sheet.view]
    return bool(bare) and not getattr(record, "trip", None)


def scaled(backdrop: Backdrop, about: Point, factor: float) -> Backdrop:
    """Whatever the picture shows at that point stays there."""
    factor = max(factor, _TINY / backdrop.width)
    x, y = (
        round(fixed + (edge - fixed) * factor, 6) for edge, fixed in zip((backdrop.x, backdrop.y), about, strict=True)
    )
    return replace(backdrop, x=x, y=y, width=round(backdrop.width * factor, 6))


def band_between(sheet: Sheet, first: Point, second: Point) -> Band:
    return Band(*sorted(_rounded(sheet, polar(sheet, point)[1]) for point in (first, second)))


def handles_of(campaign: Campaign, sheet: Sheet, record: Record, gap: float) -> list[Handle]:
    """A polygon's are at least `gap` apart, so that one with many corners shows more of them as the map is zoomed."""
    if isinstance(record, Backdrop) and _is_on(sheet, record):
        left, top, right, bottom = box_of(campaign, record)
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        return [(corner, partial(_stretched, record, corner, corners[i - 2])) for i, corner in enumerate(corners)]
    if not (shape := _shape_of(sheet, record)):
        return []
    if isinstance(record, Terrain) and sheet.view == "orbits" and (band := record.band):

        def banded(other: float) -> Callable[[Point], Record]:
            return lambda to: replace(record, band=Band(*sorted((other, _rounded(sheet, polar(sheet, to)[1])))))

        inner = [((shape.inner, 0.0), banded(band.outer))] if isinstance(shape, Belt) else []
        return [*inner, ((0.0, -bounds(shape)[2]), banded(band.inner))]
    return [(at, _reshaper(record, change)) for at, change in _shape_handles(shape, gap)]


def without_corner(record: Record, corner: Point) -> Record:
    shape = getattr(record, "shape", None)
    left = tuple(one for one in shape.corners if one != corner) if isinstance(shape, Polygon) else ()
    return (
        replace(record, shape=replace(shape, corners=left)) if isinstance(shape, Polygon) and len(left) >= 3 else record
    )


def _stretched(backdrop: Backdrop, corner: Point, opposite: Point, to: Point) -> Record:
    diagonal, reach = (complex(*point) - complex(*opposite) for point in (corner, to))
    return scaled(backdrop, opposite, (reach / diagonal).real)


def _rounded(sheet: Sheet, radius: float) -> float:
    return float(round(radius, 0 if sheet.around else 3))


def _reshaper(record: Record, change: Callable[[Point], Shape]) -> Callable[[Point], Record]:
    return lambda to: replace(record, shape=change(to))


def _shape_handles(shape: Shape, gap: float) -> list[tuple[Point, Callable[[Point], Shape]]]:
    if isinstance(shape, Polygon):
        corners = shape.corners
        handles = []
        last = None

        def corner(index: int, kept_from: int) -> Callable[[Point], Shape]:
            return lambda to: replace(shape, corners=(*corners[:index], to, *corners[kept_from:]))

        for index, at in enumerate(corners):
            if not last or math.dist(last, at) >= gap:
                handles.append((last := at, corner(index, index + 1)))
            # The middle of a side pulls out into a new corner.
            if math.dist(before := corners[index - 1], at) >= 2 * gap:
                handles.append((((before[0] + at[0]) / 2, (before[1] + at[1]) / 2), corner(index, index)))
        return handles
    x, y = shape.centre
    centre = shape.centre

    def radius(to: Point) -> float:
        return max(round(math.dist(centre, to), 3), _TINY)

    if isinstance(shape, Circle):
        return [((x + shape.radius, y), lambda to: Circle(centre, radius(to)))]
    inner, outer = shape.inner, shape.outer
    return [
        ((x + inner, y), lambda to: Belt(centre, *sorted((radius(to), outer)))),
        ((x, y - outer), lambda to: Belt(centre, *sorted((radius(to), inner)))),
    ]


def _is_on(sheet: Sheet, record: System | Backdrop) -> bool:
    if isinstance(record, System):
        return sheet.view == "galaxy"
    return (record.view, record.system, "") == (sheet.view, sheet.system, sheet.around)


def _shape_of(sheet: Sheet, record: Record) -> Shape | None:
    if isinstance(record, Region):
        return record.shape if sheet.view == "galaxy" else None
    return outline_of(sheet, record) if isinstance(record, Terrain) and record.system == sheet.system else None
