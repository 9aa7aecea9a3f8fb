"""A PDF for print: the galaxy, a route briefing, and the maps and places of chosen systems."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QBuffer, QIODevice

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.links import without_links
from navigator.campaign.naming.search_text import sort_key
from navigator.campaign.parts.locations import Location, orbit_name, square_name
from navigator.campaign.records import Place, System, Thing
from navigator.campaign.space.grids import cell_name
from navigator.campaign.space.indexes import Galaxy, has_interior, places_in, spacing, terrain_in
from navigator.campaign.space.named_routes import route_words
from navigator.campaign.space.whereabouts import location_of, name_of, orbit_of, satellite_orbit, title_of
from navigator.campaign.time.calendar import date_of
from navigator.errors import NavigatorError
from navigator.figures import count, dotted, duration, from_to, number, percent, worded
from navigator.geometry.camera import Box
from navigator.geometry.projection import framing, outline_of, position
from navigator.geometry.scene import DrawnRoute, Overlay, Sheet
from navigator.progress import Progress, unwatched
from navigator.render.draw.text import Style
from navigator.render.draw.theme import kind_name, theme
from navigator.render.paint import NOTHING
from navigator.render.print.pages import Cell, Pages
from navigator.render.print.pictures import GM_COPY, paint_fitted, start_qt
from navigator.render.print.tiles import tiles_of
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.ruleset import Stage
from navigator.travel.words.totals import totals

MAX_SYSTEMS = 200
_MOST_LISTED = 300  # entries in the list of systems, regions or factions that have something written about them
_MOST_INDEXED = 12_000
_TILE_HEIGHT = 930.0
_STAGE_COLUMNS = (0.04, 0.17, 0.43, 0.17, 0.08, 0.11)


def atlas(
    campaign: Campaign,
    systems: Sequence[str] | None = None,
    briefing: Itinerary | None = None,
    progress: Progress = unwatched,
) -> bytes:
    """`systems` are ids. None means those with interiors, by name, up to `MAX_SYSTEMS`."""
    if systems is None:
        mapped = sorted((one for one in campaign.systems.values() if has_interior(campaign, one.id)), key=_by_name)
    elif len(ids := dict.fromkeys(systems)) > MAX_SYSTEMS:
        raise NavigatorError(f"An atlas holds at most {MAX_SYSTEMS} systems, and {len(ids):,} were chosen.")
    elif not all(id in campaign.systems for id in ids):
        raise NavigatorError("A system chosen for the atlas is not on this map.")
    else:
        mapped = [campaign.systems[id] for id in ids]
    chosen = mapped[:MAX_SYSTEMS]
    start_qt()
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    book = _Atlas(campaign, buffer)
    try:
        progress(0, "Drawing the galaxy")
        book.galaxy({system.id for system in chosen}, len(mapped) - len(chosen))
        if briefing and briefing.stages:
            book.briefing(briefing)
        book.tiles(progress)
        for done, system in enumerate(chosen, 1):
            progress(done / (len(chosen) + 1), f"Drawing {title_of(system)}")
            book.system(system)
    finally:
        book.pages.close()
    return bytes(buffer.data().data())


def _by_name(thing: Thing) -> tuple[bool, str]:
    return not thing.name, sort_key(thing.name)


class _Atlas:
    def __init__(self, campaign: Campaign, buffer: QBuffer) -> None:
        self.campaign = campaign
        self.for_gm = campaign.settings.audience == "gm"
        self.theme = theme("light")
        self.pages = Pages(buffer, self.theme, campaign.settings.name, GM_COPY if self.for_gm else "")
        self.body = Style(12, self.theme.text)
        self.strong = Style(12, self.theme.text, True)
        self.quiet = Style(12, self.theme.muted)
        self.secret = Style(12, self.theme.secret)

    def galaxy(self, with_pages: set[str], left_out: int) -> None:
        campaign = self.campaign
        settings = self.campaign.settings
        sizes = f"{count(len(campaign.systems), 'system')} · {count(len(campaign.lanes), 'lane')}"
        self._chapter(settings.name, f"{date_of(settings, settings.clock)} · {sizes}")
        left, top, right, bottom = framing(campaign, Sheet())
        self._map(Sheet(), min(max(self.pages.width * (bottom - top) / (right - left) + 60, 420), 820))
        self.pages.text(without_links(settings.description), self.body)
        self.pages.text(self._notes(settings.notes), self.secret)
        if left_out:
            more = count(left_out, "more mapped system")
            self.pages.text(f"An atlas holds {MAX_SYSTEMS} systems, which leaves out {more}.", self.quiet)
        self._list("Factions", [(one, "") for one in campaign.factions.values() if one.name])
        self._list("Regions", [(one, kind_name(one.kind)) for one in campaign.regions.values() if self._told(one)])
        others = [one for one in campaign.systems.values() if self._told(one) and one.id not in with_pages]
        self._list("Systems", [(one, self._about_system(one)) for one in others[: _MOST_LISTED + 1]], len(others))

    def tiles(self, progress: Progress) -> None:
        """A large map over several pages, and an index of every name."""
        campaign = self.campaign
        pages = self.pages
        found = dict[str, int]()
        tiles = tiles_of(campaign, pages.map_size(_TILE_HEIGHT))
        for done, (box, ids) in enumerate(tiles):
            progress(done / len(tiles), "Drawing the galaxy, page by page")
            pages.turn()
            span = " to ".join(filter(None, (cell_name(campaign.settings, corner) for corner in (box[:2], box[2:]))))
            pages.text(dotted(f"Map {done + 1} of {len(tiles)}", span), Style(15, self.theme.accent, True))
            found |= dict.fromkeys(ids, pages.number)
            self._map(Sheet(), _TILE_HEIGHT, box=box)
        named = sorted((campaign.systems[id] for id in found if campaign.systems[id].name), key=_by_name)
        if named:
            self._chapter("Index", "Each name, its square, and its page")
            rows = (
                (one.name, cell_name(campaign.settings, (one.x, one.y)), str(found[one.id]))
                for one in named[:_MOST_INDEXED]
            )
            pages.columns(list(rows), self.body._replace(size=9), self.quiet._replace(size=9))
            pages.text(f"And {len(named) - _MOST_INDEXED:,} more." if named[_MOST_INDEXED:] else "", self.quiet)

    def briefing(self, journey: Itinerary) -> None:
        campaign = self.campaign
        pages = self.pages
        stages = journey.stages
        self._chapter("Route briefing", self._leg(stages[0].step.start, stages[-1].step.end))
        pages.text(str(totals(journey)), Style(15, self.theme.text, True))
        due = campaign.settings.clock + (journey.endings.likely_hours or journey.hours)
        pages.text(f"Due {date_of(campaign.settings, due)}. Every roll passes {percent(journey.success)}.", self.quiet)
        pages.skip(12)
        self._route_map(journey)
        pages.row([(title, self.quiet) for title in ("", "Stage", "Course", "Time", "Fuel", "Odds")], _STAGE_COLUMNS)
        for index, stage in enumerate(stages, 1):
            self._stage(index, stage)
        pages.rule()
        for note in journey.notes:
            pages.text(f"{note.text} {note.value}", self.quiet)

    def system(self, system: System) -> None:
        campaign = self.campaign
        pages = self.pages
        self._chapter(title_of(system), self._facts(system, self._about_system(system)))
        for cell in self._prose(system):
            pages.text(*cell)
        galaxy = campaign.index(Galaxy)
        ways = set()
        for lane in (campaign.lanes[id] for id in galaxy.lanes_at(system.id)):
            if lane.a == system.id or not lane.one_way:
                other = title_of(campaign.systems[lane.b if lane.a == system.id else lane.a])
                ways.add(other + (" (hidden lane)" if lane.known == "hidden" else ""))
        pages.text(f"Lanes to {', '.join(sorted(ways))}." if ways else "", self.quiet)
        pages.skip(10)
        places = places_in(campaign, system.id)
        terrain = terrain_in(campaign, system.id)
        sheets = [Sheet(system.model, system.id), Sheet("orbits" if system.model == "nav" else "nav", system.id)]
        drawn = [
            sheet
            for sheet in sheets
            if any(place.kind != "star" and position(campaign, sheet, location_of(place)) for place in places)
            or any(outline_of(sheet, one) for one in terrain)
        ]
        for sheet in drawn[:1]:
            self._map(sheet, 600)
        self._list("Places", [(place, self._about_place(place)) for place in places])
        self._list("Hazards", [(one, kind_name(one.kind) if self._is_known(one) else "") for one in terrain])
        for sheet in drawn[1:]:
            self._section("Nav map" if sheet.view == "nav" else "Orbits", 440)
            self._map(sheet, 440)
        parents = [place.parent for place in places] + [one.parent for one in terrain]
        for planet in places:
            if parents.count(planet.id) > 1:
                self._section(f"Around {title_of(planet)}", 320)
                self._map(Sheet("orbits", system.id, planet.id), 320)

    def _route_map(self, journey: Itinerary) -> None:
        routes = tuple(DrawnRoute(stage.track, marks=stage.plan.marks) for stage in journey.stages if stage.track)
        overlay = Overlay(routes, journey.course.start, journey.course.via, journey.course.end)
        if points := [point for route in routes if route.track.view == "galaxy" for point in route.track.points]:
            low, high = np.min(points, axis=0), np.max(points, axis=0)
            pad = max((high - low).max() * 0.12, spacing(self.campaign) / 2)
            self._map(Sheet(), 440, overlay, (*(low - pad).tolist(), *(high + pad).tolist()))
        elif routes:
            track = min((route.track for route in routes), key=lambda track: bool(track.around))
            self._map(Sheet(track.view, track.system, track.around), 500, overlay)

    def _stage(self, index: int, stage: Stage) -> None:
        pages = self.pages
        plan = stage.plan
        step = stage.step
        pages.need(70)
        pages.rule()
        fuel = number(plan.fuel) if plan.fuel >= 0 else f"+{number(-plan.fuel)}"
        cells = (str(index), stage.title, self._leg(step.start, step.end), duration(plan.hours), fuel)
        styles = (self.quiet, self.strong, self.body, self.body, self.body, self.body)
        pages.row(list(zip((*cells, percent(stage.odds.success)), styles, strict=True)), _STAGE_COLUMNS)
        indent = pages.width * sum(_STAGE_COLUMNS[:2])
        small = self.quiet._replace(size=11)
        via = [title_of(system) for hop in step.hops[:-1] if (system := self.campaign.systems.get(hop.target))]
        named = route_words(self.campaign, step.hops)
        pages.text(f"By {named}" if named else f"By way of {', '.join(via)}" if via else "", small, indent)
        pages.text(" · ".join(f"{line.text} {line.value}" for line in plan.figures), small, indent)
        if len(stage.odds.outcomes) > 1:
            odds = (f"{one.label} {percent(one.chance)}" for one in stage.odds.outcomes if one.chance)
            pages.text(" · ".join(odds), small, indent)
        for warning in plan.warnings:
            pages.text(f"Warning: {warning.text} {warning.value}", small._replace(shade=self.theme.warning), indent)
        pages.text(plan.refusal and f"Refused: {plan.refusal}", small._replace(shade=self.theme.danger), indent)

    def _leg(self, start: Location, end: Location) -> str:
        return from_to(name_of(self.campaign, start), name_of(self.campaign, end))

    def _chapter(self, title: str, subtitle: str) -> None:
        self.pages.turn()
        self.pages.text(title, Style(26, self.theme.text, True))
        self.pages.text(subtitle, Style(13, self.theme.accent))
        self.pages.skip(10)

    def _section(self, title: str, room: float = 60) -> None:
        self.pages.skip(12)
        self.pages.need(room + 30)
        self.pages.text(title, Style(15, self.theme.accent, True))
        self.pages.skip(4)

    def _map(self, sheet: Sheet, height: float, overlay: Overlay = NOTHING, box: Box | None = None) -> None:
        with self.pages.figure(height) as size:
            paint_fitted(self.pages.painter, self.campaign, sheet, size, self.theme, overlay, box)

    def _list(self, title: str, entries: Sequence[tuple[Thing, str]], total: int = 0) -> None:
        if entries:
            self._section(title)
        for thing, facts in sorted(entries[:_MOST_LISTED], key=lambda entry: _by_name(entry[0])):
            self.pages.need(50)
            self.pages.rule()
            name = thing.name or (facts.partition(" · ")[0] if self._is_known(thing) else "") or title_of(thing)
            cells = [cell for cell in ((self._facts(thing, facts), self.quiet), *self._prose(thing)) if cell[0]]
            for at, cell in enumerate(cells or [("", self.body)]):
                self.pages.row([("" if at else name, self.strong), cell], (0.28, 0.72))
        if (rest := max(total, len(entries)) - _MOST_LISTED) > 0:
            self.pages.text(f"And {rest:,} more.", self.quiet)

    def _prose(self, thing: Thing) -> list[Cell]:
        shared, details = (" · ".join(map(": ".join, pairs)) for pairs in (thing.shared, thing.details))
        secrets = [(self._notes(text), self.secret) for text in (details, thing.notes)]
        return [(without_links(thing.description), self.body), (shared, self.quiet), *secrets]

    def _notes(self, notes: str) -> str:
        return f"GM: {notes}" if self.for_gm and notes.strip() else ""

    def _told(self, thing: Thing) -> bool:
        """Whether anything is written about it."""
        return bool(thing.description or thing.shared or (self.for_gm and thing.notes))

    def _is_known(self, thing: Thing) -> bool:
        return self.for_gm or thing.known == "charted"

    def _facts(self, thing: Thing, facts: str) -> str:
        secrecy = {"hidden": "hidden from players", "detected": "only detected"}.get(thing.known, "")
        return dotted(facts, secrecy)

    def _about_system(self, system: System) -> str:
        facts = [kind_name(system.star), "" if system.port else "no port"] if self._is_known(system) else []
        return dotted(*facts, cell_name(self.campaign.settings, (system.x, system.y)))

    def _about_place(self, place: Place) -> str:
        planet = self.campaign.places.get(place.parent)
        facts = [kind_name(place.kind) if self._is_known(place) else ""]
        if planet:
            orbit = satellite_orbit(self.campaign, location_of(place))
            facts += [f"circles {title_of(planet)}", orbit_name(orbit, of_planet=True) if orbit else ""]
        else:
            facts += [square_name(place.square) if place.square else ""]
            orbit = orbit_of(self.campaign, location_of(place))
            facts += [orbit_name(orbit) if orbit and orbit.radius else ""]
        if place.has_surface and self._is_known(place):
            air = "no" if place.atmosphere == "none" else worded(place.atmosphere).lower()
            facts += [f"{number(place.gravity)} g", f"{air} atmosphere"]
        return dotted(*facts)
