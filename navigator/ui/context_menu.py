"""What can be done with the thing or the point that was right-clicked."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from navigator.campaign.fields import Point
from navigator.campaign.locations import Location
from navigator.campaign.records import Lane, Pin, Place, Record, Region, Ship, System, Thing
from navigator.campaign.whereabouts import location_of, name_of
from navigator.ui.forms.naming import caption
from navigator.ui.widgets import icon, literal

if TYPE_CHECKING:
    from navigator.ui.window import MainWindow


def context_menu(window: "MainWindow", under: list[Record], location: Location | None, point: Point | None) -> QMenu:
    session, plotter, shop, campaign = window.session, window.plotter, window.workshop, window.session.campaign
    record, course, gm = next(iter(under), None), plotter.course, not session.exploring
    if record and record.id not in session.selection:
        session.select([record.id])
    if not location and isinstance(record, System | Place | Ship | Pin):
        location = record.location if isinstance(record, Ship | Pin) else location_of(record)
    menu = QMenu(window)

    def add(text: str, run: Callable[[], object], symbol: str = "") -> None:
        action = menu.addAction(literal(text if len(text) < 60 else text[:59] + "…"))
        action.triggered.connect(lambda: run())
        if symbol:
            action.setIcon(icon(symbol))

    if location:
        add(f"Plot to {name_of(campaign, location)}", partial(plotter.aim, location), "path")
        if isinstance(record, Place) and record.has_surface:
            add("Plot a landing", partial(plotter.aim, replace(location, surface="")))
        if location in course.via:
            add("Remove this waypoint", partial(window.plot_tool.remove_waypoint, course.via.index(location)))
        else:
            add("Add a waypoint", partial(window.plot_tool.add_waypoint, location))
        add("Start here, as a what-if", partial(plotter.amend, start=location))
    for one in (one for one in under if isinstance(one, System | Lane | Region)):
        avoided = one.id in course.avoid
        avoid = tuple(id for id in course.avoid if id != one.id) if avoided else (*course.avoid, one.id)
        if not (isinstance(one, Lane) and isinstance(record, System)):
            verb = "Stop avoiding" if avoided else "Avoid"
            add(f"{verb} {caption(campaign, one)}", partial(plotter.amend, avoid=avoid), "prohibit")
    menu.addSeparator()
    if isinstance(record, System) and (gm or record.known == "charted"):
        add("Go inside", partial(session.enter, record.id))
    if isinstance(record, Place) and record.kind in ("planet", "gas-giant", "moon"):
        add("Open its moons and rings", partial(session.enter, record.system, record.parent or record.id))
    if record:
        add("Details", window.inspect, "info")
    if location:
        add("Add a pin", partial(shop.add_pin, location), "map-pin")
    if gm and location:
        if campaign.ship:
            add("Move the ship here", partial(window.helm.place, location))
        add("Add a ship here", partial(shop.add_ship, location))
        if location.place or (location.system and session.sheet.view == "galaxy"):
            add("Plan an encounter here", partial(shop.plan_encounter, location))
    if gm and isinstance(record, Ship) and record != campaign.ship:
        add(
            "Make it the active ship",
            partial(session.put, "Change active ship", replace(campaign.settings, active_ship=record.id)),
        )
    if gm and point:
        add("Ping", partial(window.broadcast.ping, point), "broadcast")
    reveals = ["chart", "detect", "hide"] if isinstance(record, Thing) else []
    edits = ["rename", "copy", "duplicate", "delete_selected"] if record else ["paste"]
    system = ["generate_system"] if isinstance(record, System) else []
    for group in (reveals, [*edits, *system]):
        menu.addSeparator()
        menu.addActions([window.menus.actions[id] for id in group if window.menus.actions[id].isEnabled()])
    return menu
