"""What the page shows where scripts do not run: a picture of the map, a table of trips, and how to open it fully."""

from collections.abc import Iterable, Iterator
from html import escape

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Polygon, Shape, bounds
from navigator.campaign.records import Place, System
from navigator.campaign.space.whereabouts import location_of
from navigator.export.page.data import PageData
from navigator.export.page.keys import key_of
from navigator.export.page.trips import crews_ships
from navigator.export.page.values import Data
from navigator.figures import shortened
from navigator.geometry.camera import Box, Camera, overlap
from navigator.geometry.projection import framing, outline_of, position, sheet_of
from navigator.geometry.scene import Sheet

_WIDTH = 420  # about a phone's, so that the names are legible there
_TEXT = 12
_MOST_DOTS, _MOST_LANES, _MOST_NAMES = 3_000, 4_000, 60
_LONGEST_NAME = 24
_HOW = (
    "<b>This is a preview.</b> To explore the map, see routes and keep notes, open the file in a web browser."
    " On Android, download it and open it with Chrome or Firefox. An iPhone's preview runs no scripts, and Safari"
    " opens no files: share the file to an app that shows web pages from files, or ask the GM for a link to it."
)


def plain_page(campaign: Campaign, data: PageData, trips: Data, title: str) -> str:
    """`data` and `trips` are what the page's script is given."""
    date = f'<p class="muted">{escape(data.head["date"])}</p>'
    parts = [f"<h1>{escape(title)}</h1>", date, f'<p class="how">{_HOW}</p>', _Picture(campaign, data).svg()]
    for crew in trips["crews"]:
        parts += _table(data, crew)
    return "\n".join(parts)


def _table(data: PageData, crew: Data) -> Iterator[str]:
    ship = data.tables["ships"][crew["ship"]]
    systems = data.tables["systems"]

    def title(thing: Data) -> str:
        return escape(thing.get("name") or data.fixed["kindNames"][thing["kind"]])

    def name(trip: Data) -> str:
        if trip["to"] in systems:
            return f"<bdi>{title(systems[trip['to']])}</bdi>"
        place = data.tables["places"][trip["to"]]
        return f"<bdi>{title(place)}</bdi> <small>{title(systems[place['at']['system']])}</small>"

    yield f"<h2>Trips for {title(ship)} from {escape(ship['from'])}</h2>"
    yield from (f"<p>{escape(' '.join(gauge))}</p>" for gauge in ship.get("gauges", ()))
    if crew["limit"]:
        yield f"<p>{escape(crew['limit'])}</p>"
    yield "<table><tr><th>To<th>Time<th>Fuel<th>Risk"
    reached = [trip for trip in crew["trips"] if "ways" in trip]
    for trip in sorted(reached, key=lambda trip: min(way["hours"] for way in trip["ways"])):
        for way in trip["ways"]:
            label = f" <small>({way['label'].lower()})</small>" if len(trip["ways"]) > 1 else ""
            figures = (way["time"], way.get("fuel", "").removesuffix(" fuel") or "–", way.get("risk", "–"))
            yield f"<tr><td>{name(trip)}{label}{''.join(f'<td>{escape(figure)}' for figure in figures)}"
    yield from (f'<tr><td>{name(trip)}<td colspan="3">No route' for trip in crew["trips"] if "problem" in trip)
    yield "</table>"


class _Picture:
    """The galaxy or, in a campaign of one system, that system."""

    def __init__(self, campaign: Campaign, data: PageData) -> None:
        self._campaign = campaign
        self._tables = data.tables
        self._theme = data.fixed["theme"]
        self._lane_shade = data.fixed["laneStyles"]["minor"]["shade"]
        only = next(iter(campaign.systems)) if len(campaign.systems) == 1 else ""
        self._sheet = sheet_of(campaign, Location(system=only)) if only else Sheet()
        left, top, right, bottom = box = framing(campaign, self._sheet)
        height = round(_WIDTH * min(max((bottom - top) / (right - left), 0.6), 1.5))
        self._camera = Camera.fitting(box, _WIDTH, height, (16, 16, 16, 16))

    def svg(self) -> str:
        size = f"0 0 {_WIDTH} {self._camera.height}"
        marked = list(self._marked())
        radius = 3.5 if len(marked) < 150 else 1.8 if len(marked) < 700 else 1
        symbols = self._tables["symbols"]
        dots = [
            f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{symbols[look["symbol"]]["shade"]}"/>'
            for (x, y), look in marked
        ]
        ships = list(self._ships())
        rings = [
            f'<circle cx="{x:.1f}" cy="{y:.1f}" r="7" fill="none" stroke="{self._theme.accent}" stroke-width="2"/>'
            for (x, y), _ in ships
        ]
        parts = [*self._areas(), self._lanes(), *dots, *rings, *self._names(ships, marked, radius)]
        return f'<svg viewBox="{size}" role="img" aria-label="The map" font-size="{_TEXT}">{"".join(parts)}</svg>'

    def _pixel(self, location: Location) -> Point | None:
        point = position(self._campaign, self._sheet, location)
        return point and self._camera.to_pixel(point)

    def _marked(self) -> Iterator[tuple[Point, Data]]:
        """The most important first."""
        table = "systems" if self._sheet.view == "galaxy" else "places"
        records: Iterable[System | Place] = getattr(self._campaign, table).values()
        looks = [(self._tables[table][key_of(record.id)], record) for record in records]
        looks.sort(key=lambda pair: pair[0].get("rank", 0) - pair[0].get("worth", 0))
        return ((pixel, look) for look, record in looks[:_MOST_DOTS] if (pixel := self._pixel(location_of(record))))

    def _ships(self) -> Iterator[tuple[Point, Data]]:
        for ship in crews_ships(self._campaign):
            if pixel := self._pixel(ship.location):
                yield pixel, self._tables["ships"][key_of(ship.id)]

    def _areas(self) -> Iterator[str]:
        galactic = self._sheet.view == "galaxy"
        looks = self._tables["regions" if galactic else "terrain"].values()
        shapes = (
            [region.shape for region in self._campaign.regions.values()]
            if galactic
            else [outline_of(self._sheet, terrain) for terrain in self._campaign.terrain.values()]
        )
        for shape, look in zip(shapes[:_MOST_DOTS], looks, strict=False):
            if shape:
                paint = f'fill="{look["shade"]}" stroke="{look["shade"]}" fill-opacity=".1" stroke-opacity=".4"'
                yield f'<path d="{self._outline(shape)}" fill-rule="evenodd" {paint}/>'

    def _outline(self, shape: Shape) -> str:
        if isinstance(shape, Polygon):
            return "".join(f"M{self._points(*ring)}z" for ring in (shape.corners, *shape.holes))
        x, y = self._camera.to_pixel(shape.centre)
        radii = [bounds(shape)[2] - shape.centre[0], getattr(shape, "inner", 0.0)]
        reaches = [radius * self._camera.scale for radius in radii if radius]
        return "".join(f"M{x:.1f} {y - r:.1f}a{r:.1f} {r:.1f} 0 1 0 .01 0z" for r in reaches)

    def _points(self, *points: Point) -> str:
        return " ".join(dict.fromkeys("{:.0f} {:.0f}".format(*self._camera.to_pixel(point)) for point in points))

    def _lanes(self) -> str:
        systems = self._campaign.systems
        lanes = self._campaign.lanes.values()
        shown = lanes if len(lanes) <= _MOST_LANES else [lane for lane in lanes if lane.kind == "major"][:_MOST_LANES]
        ends = ([(systems[id].x, systems[id].y) for id in (lane.a, lane.b)] for lane in shown)
        path = "".join(f"M{self._points(*pair)}" for pair in ends)
        return f'<path d="{path}" fill="none" stroke="{self._lane_shade}"/>'

    def _names(self, ships: list[tuple[Point, Data]], marked: list[tuple[Point, Data]], radius: float) -> Iterator[str]:
        theme = self._theme
        camera = self._camera
        taken: list[Box] = [(x - 4, y - 4, x + 4, y + 4) for (x, y), _ in [*ships, *marked]] if radius > 3 else []
        named = [(pixel, look["name"], theme.accent, 10.0) for pixel, look in ships if "name" in look]
        named += [(pixel, look["name"], theme.text, radius + 4) for pixel, look in marked if "name" in look]
        for (x, y), name, shade, gap in named[:_MOST_NAMES]:
            text = shortened(name, _LONGEST_NAME)
            # There is no font to measure by, so this is a generous guess.
            width = _TEXT * sum(0.6 if letter < "\u1100" else 1.05 for letter in text)
            seats = [(x + gap, y, "start"), (x - gap, y, "end"), (x, y - gap - 7, "middle"), (x, y + gap + 7, "middle")]
            for across, down, anchor in seats if shade == theme.text else seats[2:] + seats[:2]:
                left = across - width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
                box = (left, down - 7, left + width, down + 7)
                if camera.sees(box[:2]) and camera.sees(box[2:]) and not any(overlap(box, one) for one in taken):
                    taken.append(box)
                    paint = f'fill="{shade}" stroke="{theme.space}" stroke-width="3" paint-order="stroke"'
                    spot = f'x="{across:.0f}" y="{down + 4:.0f}" text-anchor="{anchor}"'
                    yield f"<text {spot} {paint}>{escape(text)}</text>"
                    break
