"""Hundreds of ships on timetables, with the player window open: an edit among them, and a year's step."""

import time
from random import Random
from statistics import median

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from navigator.campaign.parts.fleet_state import Call, Timetable
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.document.document import Document
from navigator.document.home import home
from navigator.generate.galaxy import generate_galaxy
from navigator.rulesets import rulebook
from tests.benchmarks.window import desk_on, milliseconds

A_YEAR = 365 * 24


def with_traffic(count):
    """Traders loop among three systems each, and stay a week at every one. The players know half of the timetables."""
    campaign = generate_galaxy(rulebook(), 100, 1, "ffg")
    random = Random(1)
    stops = [Location(system=id) for id in campaign.systems if id != campaign.ship.location.system]
    ships = []
    for n in range(count):
        calls = tuple(Call(at=stop, wait=168) for stop in random.sample(stops, 3))
        timetable = Timetable(calls=calls, loop=True, announced=bool(n % 2))
        ships.append(Ship(id=f"s{n}", name=f"Trader {n}", location=calls[-1].at, timetable=timetable))
    campaign.apply(campaign.edit("", ships))
    desk = desk_on(Document(campaign))
    desk.window.screens.open_window()
    desk.runner.advance("hour")
    desk.settle()
    assert sum(ship.status == "under-way" for ship in desk.campaign.ships.values()) == count
    return desk


def edit_among(count):
    """The slower of a system's note and a ship's, each the median of nine."""
    desk = with_traffic(count)

    def edit(id, text):
        desk.session.put("Change notes", replace(desk.campaign.get(id), notes=text))
        desk.settle()

    ids = (next(iter(desk.campaign.systems)), "s1")
    times = [median(milliseconds(lambda id=id, n=n: edit(id, f"Note {n}")) for n in range(9)) for id in ids]
    desk.close()
    return times


def a_year():
    desk = with_traffic(500)
    until = desk.campaign.settings.clock + A_YEAR
    began = time.perf_counter()
    desk.runner.advance_to(until)
    desk.settle()
    seconds = time.perf_counter() - began
    assert desk.campaign.settings.clock == until
    desk.close()
    return seconds


def measure():
    application = QApplication([])
    home().mkdir(parents=True, exist_ok=True)
    few = edit_among(50)
    many = edit_among(500)
    figures = {"edit_ships": max(b / a for a, b in zip(few, many, strict=True)), "edit_ships_500_ms": max(many)}
    figures["year_for_500_ships_s"] = a_year()
    application.quit()
    return figures
