"""Whole waits in the real window: from choosing a file to its map, and an edit in a crowded system."""

import json
import subprocess
import sys
import time
from random import Random
from statistics import median

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from navigator.campaign.parts.fleet_state import Call, Timetable
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Place, Ship
from navigator.collector import collector_paused
from navigator.document.document import Document
from navigator.document.home import home
from navigator.files.samples import load_sample
from tests.benchmarks.window import desk_on, milliseconds


def open_to_frame():
    path = home() / "large.starmap"
    generate = ["-m", "navigator", "generate", "--systems", "100000", "--seed", "1", "--out", path]
    subprocess.run([sys.executable, *generate], check=True, capture_output=True)
    desk, rounds = desk_on(Document(load_sample("wcrpg"))), []

    def until_painted():
        renderer = desk.window.map.renderer
        desk.window.files.open(path)
        painted = renderer.paints
        while renderer.paints == painted:
            QApplication.processEvents()

    for _ in range(11):
        ours = milliseconds(until_painted)
        desk.window.files.open_sample("wcrpg")
        desk.settle()  # or the sample's first frame would count in the next round
        with collector_paused():
            began = time.perf_counter()
            parsed = json.loads(path.read_bytes())
            rounds.append((ours, (time.perf_counter() - began) * 1000))
        del parsed
    desk.close()
    return {"open_to_frame": median(a / b for a, b in rounds), "open_to_frame_ms": median(a for a, _ in rounds)}


def edit_among(count):
    campaign, random = load_sample("wcrpg"), Random(1)
    squares = [(random.uniform(0, 99), random.uniform(0, 99)) for _ in range(count)]
    system = campaign.ship.location.system
    places = [Place(id=f"p{n}", name=f"Point {n}", system=system, square=at) for n, at in enumerate(squares)]
    campaign.apply(campaign.edit("", places))
    desk = desk_on(Document(campaign))
    times = [
        milliseconds(lambda one=one: desk.session.put("Move", replace(one, square=(1.0, 1.0)))) for one in places[:9]
    ]
    desk.close()
    return median(times)


def an_hour_for_fifty(speed):
    """Fifty ships fly looping timetables in the sample's first system, with the players watching.

    At 5 kps a leg takes about a day; at 100, most of them end one and begin another within the hour.
    """
    campaign, random = load_sample("wcrpg"), Random(1)

    def somewhere():
        return Location(
            system=campaign.ship.location.system, square=(random.randrange(100) + 0.0, random.randrange(100) + 0.0)
        )

    rounds = (Timetable(calls=tuple(Call(at=somewhere()) for _ in range(3)), loop=True) for _ in range(50))
    ships = [
        Ship(id=f"s{n}", name=f"Ship {n}", location=somewhere(), speed=speed, timetable=one)
        for n, one in enumerate(rounds)
    ]
    landed = replace(campaign.ship.location, surface="")  # a contact with the players would cut the hour short
    crew = [replace(one, crewed=False) for one in campaign.ships.values() if one.crewed]
    campaign.apply(campaign.edit("", [*ships, *crew[1:], replace(campaign.ship, location=landed, sensors=None)]))
    desk, start = desk_on(Document(campaign)), campaign.settings.clock
    desk.window.screens.open_window()
    times = [milliseconds(lambda: desk.runner.advance("hour")) for _ in range(9)]
    assert desk.campaign.settings.clock == start + 9
    assert sum(ship.status == "under-way" for ship in desk.campaign.ships.values()) >= 45
    desk.close()
    return median(times)


def measure():
    application = QApplication([])
    home().mkdir(parents=True, exist_ok=True)
    few, many = edit_among(500), edit_among(5000)
    figures = {"edit_places": many / few, "edit_places_5000_ms": many} | open_to_frame()
    figures["hour_for_50_ships_ms"] = an_hour_for_fifty(5.0)
    figures["hour_for_50_ships_most_turning_ms"] = an_hour_for_fifty(100.0)
    application.quit()
    return figures
