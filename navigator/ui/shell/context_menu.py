"""What can be done with the thing or the point that was right-clicked."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from navigator.campaign.fields import Point
from navigator.campaign.fleet import leader_of
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Backdrop, Encounter, Lane, Pin, Place, Record, Region, Ship, System, Thing
from navigator.campaign.space.named_routes import route_of, the
from navigator.campaign.space.whereabouts import location_of, name_of, title_of
from navigator.figures import shortened
from navigator.geometry.backdrops import backdrops_on
from navigator.play.mission_things import being_prepared, can_belong
from navigator.travel.fly.fleet.company import beside
from navigator.ui.forms.naming import caption
from navigator.ui.panels.palette import placing
from navigator.ui.shell.workspace import Workspace
from navigator.ui.tools import clipboard
from navigator.ui.tools.edit import Brush
from navigator.ui.tools.linking import reversed_lane
from navigator.ui.widgets import add_item

_REVEALS = {"chart": "charted", "detect": "detected", "hide": "hidden"}
_MOST_LISTED = 5


def context_menu(window: Workspace, under: list[Record], location: Location | None, point: Point | None) -> QMenu:
    """While editing it is about making things; otherwise about travel."""
    session = window.session
    record = next(
        (one for one in under if not isinstance(one, Backdrop) or not point or one.id in session.selection), None
    )
    if record and record.id not in session.selection:
        session.select([record.id])
    if not location and isinstance(record, System | Place | Ship | Pin):
        location = record.location if isinstance(record, Ship | Pin) else location_of(record)
    menu = QMenu(window)
    editing = window.tool_name == "edit"
    if editing:
        _making(menu, window, record, point)
    else:
        _plotting(menu, window, under, record, location)
    menu.addSeparator()
    _opening(menu, window, record)
    if location:
        _marking(menu, window, location, None if editing else point)
    known = getattr(record, "known", None) if len(session.selection) == 1 else ""
    reveals = [id for id, state in _REVEALS.items() if isinstance(record, Thing) and state != known]
    edits = ["rename", *(["cut"] if editing else []), "copy", "duplicate", "delete_selected"] if record else []
    for group in (reveals, edits):
        menu.addSeparator()
        menu.addActions([window.commands.actions[id] for id in group if window.commands.actions[id].isEnabled()])
    if point and not session.is_players_file and clipboard.copied():
        _add(menu, "Paste here", partial(window.edits.paste, point), "clipboard")
    return menu


def _add(menu: QMenu, text: str, run: Callable[[], object], symbol: str = "") -> None:
    add_item(menu, shortened(text, 60), run, symbol)


def _plotting(
    menu: QMenu, window: Workspace, under: list[Record], record: Record | None, location: Location | None
) -> None:
    plotter = window.plotter
    course = window.plotter.course
    campaign = window.session.campaign
    if isinstance(record, Ship) and campaign.ship and record is not campaign.ship:
        _add(menu, f"Intercept {title_of(record)}", partial(plotter.chase, record), "crosshair")
    if location:
        _add(menu, f"Plot to {name_of(campaign, location)}", partial(plotter.aim, location), "path")
        if isinstance(record, Place) and record.has_surface:
            _add(menu, "Plot a landing", partial(plotter.aim, replace(location, surface="")))
        if location in course.via:
            _add(menu, "Remove this waypoint", partial(window.plot_tool.remove_waypoint, course.via.index(location)))
        else:
            _add(menu, "Add a waypoint", partial(window.plot_tool.add_waypoint, location))
        _add(menu, "Start here, as a what-if", partial(plotter.amend, start=location))
    avoidable = System | Region if isinstance(record, System) else System | Lane | Region
    for one in [one for one in under if isinstance(one, avoidable)][:_MOST_LISTED]:
        avoided = one.id in course.avoid
        avoid = tuple(id for id in course.avoid if id != one.id) if avoided else (*course.avoid, one.id)
        verb = "Stop avoiding" if avoided else "Avoid"
        _add(menu, f"{verb} {caption(campaign, one)}", partial(plotter.amend, avoid=avoid), "prohibit")


def _making(menu: QMenu, window: Workspace, record: Record | None, point: Point | None) -> None:
    session = window.session
    edits = window.edits
    sheet = window.session.sheet
    if isinstance(record, System) or (isinstance(record, Place) and record.kind == "jump-point"):
        _add(menu, "Link it to another system", partial(edits.link_from, record), "link")
    if isinstance(record, Lane) and record.one_way:
        _add(menu, "Reverse it", partial(session.put, "Reverse lane", reversed_lane(record)), "arrows-left-right")
    if isinstance(record, Place) and record.kind in ("planet", "gas-giant") and point:
        _add(menu, "Add a moon", partial(edits.put, Brush("place", "moon"), point, record), "moon")
    if point and not isinstance(record, System | Place | Ship | Pin):
        adding = menu.addMenu("Add here") if record and sheet.system else menu
        for one in placing(sheet):
            if sheet.around or one.brush.kind != "moon":
                _add(adding, f"Add a {one.name.lower()}", partial(edits.put, one.brush, point, None), one.symbol)
    for picture in backdrops_on(session.campaign, sheet)[:_MOST_LISTED] if point else ():
        if picture != record:
            _add(menu, f"Arrange the picture {title_of(picture)}", partial(edits.arrange, picture), "image")


def _opening(menu: QMenu, window: Workspace, record: Record | None) -> None:
    session = window.session
    campaign = window.session.campaign
    gm = not window.session.is_players_file
    if isinstance(record, System) and (gm or record.known == "charted"):
        _add(menu, "Go inside", partial(session.enter, record.id))
    if isinstance(record, Lane) and (route := route_of(campaign, record)) and len(route.lanes) > 1:
        _add(menu, f"Select all of {the(route.name)}", partial(session.select, route.lanes))
    if isinstance(record, System) and gm:
        _add(menu, "Generate this system…", partial(window.files.generate_system, record.id), "sparkle")
    if isinstance(record, Place) and record.kind in ("planet", "gas-giant", "moon"):
        _add(menu, "Open its moons and rings", partial(session.enter, record.system, record.parent or record.id))
    if gm and isinstance(record, Ship) and record != campaign.ship:
        _add(menu, "Make it the active ship", partial(session.activate, record.id))
    if gm and isinstance(record, Ship):
        _grouping(menu, window, record)
    if gm and record:
        _belonging(menu, window, record)
    for encounter in [one for one in campaign.encounters.values() if _waits_at(one, record)][:_MOST_LISTED]:
        _add(menu, f"Open {title_of(encounter)}", partial(_inspect, window, encounter), "sword")
    if record and not window.inspector.isVisible():
        _add(menu, "Details", window.inspect, "info")


def _grouping(menu: QMenu, window: Workspace, ship: Ship) -> None:
    fleet = window.fleet
    ships = window.session.campaign.ships.values()
    if len(fleet.selected) > 1:
        _add(menu, "Form a wing", fleet.form_wing, "git-merge")
    for act in fleet.acts(ship):
        _add(menu, *act)
    # One that is alongside docks, and is offered above. Any other is put there by the GM's word.
    alongside = {one.id for one in beside(window.session.rulebook, window.session.campaign, ship)}
    for carrier in [one for one in ships if one.berths and one.id not in (ship.id, ship.aboard)][:_MOST_LISTED]:
        if carrier.id not in alongside or ship.leader or ship.aboard:
            _add(menu, f"Dock with {title_of(carrier)} at once", partial(fleet.put_aboard, ship, carrier), "anchor")
    _hunting(menu, window, ship)


def _hunting(menu: QMenu, window: Workspace, ship: Ship) -> None:
    campaign = window.session.campaign
    fleet = window.fleet
    active = campaign.ship and leader_of(campaign, campaign.ship)
    if quarry := campaign.ships.get(ship.hunts):
        _add(menu, f"Stop hunting {title_of(quarry)}", partial(fleet.set_hunt, ship, None), "target")
    elif active and active.id != leader_of(campaign, ship).id and "destroyed" not in (ship.status, active.status):
        if not (ship.leader or ship.aboard):
            _add(menu, f"Have it hunt {title_of(active)}", partial(fleet.set_hunt, ship, active), "target")
        if active.hunts != ship.id:
            _add(menu, f"Have {title_of(active)} hunt it", partial(fleet.set_hunt, active, ship), "target")


def _belonging(menu: QMenu, window: Workspace, record: Record) -> None:
    mission = being_prepared(window.session.campaign)
    if mission and can_belong(record) and record.id not in mission.things:
        _add(menu, f"Put it into {title_of(mission)}", partial(window.missions.take_in, mission, record), "flag-banner")


def _waits_at(encounter: Encounter, record: Record | None) -> bool:
    return encounter.state == "planned" and record is not None and record.id in (encounter.place, encounter.system)


def _inspect(window: Workspace, record: Record) -> None:
    window.session.select([record.id])
    window.inspect()


def _marking(menu: QMenu, window: Workspace, location: Location, point: Point | None) -> None:
    session = window.session
    edits = window.edits
    _add(menu, "Add a pin", partial(edits.add_pin, location), "map-pin")
    if session.is_players_file:
        return
    _add(menu, "Add a ship here", partial(edits.add_ship, location), "rocket")
    if window.tool_name == "edit":
        _add(menu, "Add ships from the library here…", partial(window.library.add_ships, location), "books")
    if (ship := session.campaign.ship) and ship.location != location:
        _add(menu, "Move the ship here", partial(window.runner.place, location))
    place = session.campaign.places.get(location.place)
    if ship and place and place.has_surface and (ship.location.place != place.id or ship.location.surface is None):
        _add(menu, "Put the ship on its surface", partial(window.runner.place, replace(location, surface="")))
    if location.place or (location.system and session.sheet.view == "galaxy"):
        _add(menu, "Plan an encounter here", partial(edits.plan_encounter, location), "sword")
    if point:
        _add(menu, "Ping", partial(window.broadcast.ping, point), "broadcast")
