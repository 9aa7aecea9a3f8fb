"""The web page's map, in real browsers, opened from a file."""

import math
import re
from itertools import combinations

import pytest
from selenium.webdriver import Keys

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.space.grids import cell_name
from navigator.campaign.space.whereabouts import location_of
from navigator.export.page import page
from navigator.export.page.keys import key_of
from navigator.files.samples import load_sample
from navigator.generate.galaxy import generate_galaxy
from navigator.geometry.projection import position
from navigator.geometry.scene import Sheet
from navigator.rulesets import rulebook
from tests.players.world import changed, world

HOSTILE = "</script><u>"
on_both = pytest.mark.parametrize("device", ["desktop", "phone"])


def test_the_page_names_nothing_outside_itself_and_no_name_can_end_its_data():
    campaign = world()
    changed(campaign, "campaign", name=HOSTILE, description="<!-- $style ![x](//x.example/a.png)")
    changed(campaign, "veyra", name=HOSTILE)
    text = page(rulebook(), campaign).decode()
    assert not re.search(r"https?://|(src|href)=\\?\"(?!data:)|url\((?!data:)", text)
    assert text.count("</script>") == 2 and "<u>" not in text and "<!--" not in text


@on_both
def test_search_open_a_system_and_its_moons_and_come_back(read, device):
    reader = read(world(), device)
    assert {"Veyra", "Oss", "Tarn", "Kestrel", "Unknown contact"} <= set(reader.labels())
    reader.find(" VEY")
    assert re.search("A busy port.*LawStrict", reader.text())
    reader.press("Open nav map")
    assert {"Harrow", "Gate", "The Scree"} <= set(reader.labels())
    reader.tap((96, 87))
    assert "96x87" in reader.text()
    reader.press("Open moons")
    assert reader.text("#trail") == "Galaxy›Veyra›Harrow" and "Tithe" in reader.labels()
    reader.run("history.back()")
    reader.until(lambda: reader.text("#trail") == "Galaxy›Veyra")
    reader.press("Orbits")
    assert reader.chart("chart.sheet.view") == "orbits"
    reader.press("Galaxy")
    assert reader.text("#trail") == "The Veyra Run"
    assert reader.run("return document.documentElement.scrollWidth") == reader.width


def test_a_mouse_pans_zooms_and_opens_a_system(read):
    reader = read(world())
    (x, y), scale = reader.pixel((0, 0)), reader.chart("chart.camera.scale")
    drag = reader.mouse((x, y))
    drag.pointer_action.pointer_down().move_to_location(round(x + 30), round(y - 15))
    drag.pointer_action.move_to_location(round(x + 60), round(y - 30)).pointer_up()
    drag.perform()
    wheel = {"deltaY": -200, "clientX": round(x + 60), "clientY": round(y - 30), "cancelable": True}
    reader.run("starmap.chart.canvas.dispatchEvent(new WheelEvent('wheel', arguments[0]))", wheel)
    assert reader.pixel((0, 0)) == pytest.approx((x + 60, y - 30), abs=1.5)
    assert reader.chart("chart.camera.scale") > scale * 1.2
    assert not reader.one("#panel").is_displayed()
    twice = reader.mouse((x + 60, y - 30))
    twice.pointer_action.double_click()
    twice.perform()
    reader.until(lambda: reader.text("#trail") == "Galaxy›Veyra")


def test_two_fingers_pinch(read):
    reader = read(world(), "phone")
    scale, (x, y) = reader.chart("chart.camera.scale"), reader.pixel((4, 0))
    reader.run("starmap.chart.canvas.setPointerCapture = () => {}")  # a browser captures only real fingers
    send = "starmap.chart.canvas.dispatchEvent(new PointerEvent(arguments[0], arguments[1]))"
    for kind, reach in (("down", 30), ("move", 60), ("move", 90), ("up", 90)):
        for way in (-1, 1):
            finger = {"pointerId": 5 + way, "pointerType": "touch", "clientX": x + way * reach, "clientY": y}
            reader.run(send, f"pointer{kind}", finger)
    assert reader.chart("chart.camera.scale") == pytest.approx(3 * scale, rel=0.05)
    assert reader.pixel((4, 0)) == pytest.approx((x, y), abs=5)


@on_both
def test_the_ship_the_ruler_and_the_log(read, device):
    reader = read(world(), device)
    reader.press("Ruler")
    reader.tap((0, 0))
    reader.tap((10, 2))
    assert reader.text("#readout") == f"Veyra to Oss: {math.hypot(10, 2):.1f} pc in a straight line"
    reader.press("Clear")
    assert reader.text("#readout") == "Choose where to measure from"
    reader.press("Done")
    reader.one("#ship").click()
    assert re.search("Kestrel.*AtGate.*Fuel140 of 140", reader.text())
    assert reader.chart("chart.sheet.tracks.map(({ points }) => points)") == [[[96, 87], [27, 27]]]
    reader.press("Log")
    rows = reader.driver.find_elements("css selector", "#panel summary")
    assert len(rows) == 3
    next(row for row in rows if "Jump: Oss → Veyra" in row.get_attribute("textContent")).click()
    reader.until(lambda: reader.chart("[chart.sheet.view, chart.selected?.outcome]") == ["galaxy", "Arrived"])
    reader.press("Legend")
    assert re.search("Track travelled.*Red star.*The League", reader.text())


def test_the_keyboard_alone_chooses_places_and_measures(read):
    reader = read(world())
    reader.press("Whole map")  # which gives the frame the keys
    reader.run("starmap.chart.canvas.focus()")
    reader.keys("n" + Keys.ENTER)
    assert reader.text("#content h1") in {"Veyra", "Oss", "Tarn", "Kestrel", "Unknown contact"}
    reader.keys(Keys.ESCAPE)
    assert reader.run("return document.activeElement.id") == "map"
    reader.run("document.querySelector('#ruler').focus()")
    reader.keys(Keys.ENTER)
    reader.keys("n" + Keys.ENTER + "nn" + Keys.ENTER)
    assert reader.text("#readout").endswith("pc in a straight line")


@pytest.mark.parametrize(("typed", "found"), [("27x27", "Gate"), ("scree", "The Scree"), ("HARRÓW", "Harrow")])
def test_search_finds_squares_and_any_spelling_and_goes_inside(read, typed, found):
    reader = read(world(), "phone")
    reader.find(typed)
    assert (reader.text("#content h1"), reader.text("#trail")) == (found, "Galaxy›Veyra")


def test_a_phone_on_its_side_is_mostly_map(read):
    reader = read(world(), "sideways")
    reader.find("Oss")
    assert reader.one("#map").rect["height"] > 200


def test_names_stay_text_and_a_contact_says_nothing(read):
    campaign, names = world(), {"veyra": HOSTILE, "oss": "=1+1", "tarn": "a|b"}
    for id, name in names.items():
        changed(campaign, id, name=name, description="<u>x</u> **bold**")
    reader = read(campaign)
    assert set(names.values()) <= set(reader.labels())
    reader.tap((5, 8))
    assert reader.text().startswith("Unknown contactNot yet charted · 5; 8 pc")
    reader.find("</scr")
    assert (reader.text("#content h1"), reader.text("#content strong")) == (HOSTILE, "bold")
    assert not reader.driver.find_elements("css selector", "u")
    reader.press("Open orbits")
    assert HOSTILE in reader.text("#trail")


def test_the_gms_page_is_marked_and_shows_secrets_as_such(read):
    campaign = world()
    changed(campaign, "lair", notes="The duke hides here", known="hidden")
    reader = read(campaign, gm=True)
    assert reader.one("#copy").is_displayed()
    reader.find("lair")
    assert re.search("hidden from players.*GM onlyThe duke hides here", reader.text())


def test_a_backdrop_is_drawn(read):
    campaign = world()
    probe = "[...chart.pen.getImageData(...chart.camera.pixel([-1.5, -1.5]), 1, 1).data]"
    changed(campaign, "sky", known="hidden")
    bare, reader = read(campaign).chart(probe), read(world())
    assert reader.until(lambda: reader.chart(probe) != bare)


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_it_places_and_names_things_as_the_program_does(read, grid):
    campaign = world()
    changed(campaign, "campaign", grid=grid, grid_size=1.5, grid_origin=(-2.0, -7.0))
    points = [[x * 1.3, y * 0.7] for x in range(-3, 40, 3) for y in range(-3, 5)]
    for sheet in (Sheet("orbits", "veyra"), Sheet("orbits", "veyra", "harrow")):
        address = "-".join(["#orbits", *(key_of(id) for id in (sheet.system, sheet.around) if id)])
        reader = read(campaign, gm=True, address=address)
        for place in campaign.places.values():
            drawn = reader.chart(f"chart.sheet.markers.find((one) => one.thing.name === '{place.name}')?.point")
            assert drawn == pytest.approx(position(campaign, sheet, location_of(place)), abs=1e-3)
    reader.press("Galaxy")
    named = reader.chart(f"{points}.map((point) => chart.sheet.describe(point))")
    assert named == [cell_name(campaign.settings, point) for point in points]


def test_an_empty_map_and_a_lone_ship_open_too(read):
    empty = read(Campaign())
    assert empty.labels() == [] and empty.one("#nothing").is_displayed()
    campaign = world()
    changed(campaign, "kestrel", location=Location(point=(3.0, 3.0)), faction="", trip=None)
    lone = read(Campaign(None, [campaign.ships["kestrel"]]))
    assert lone.labels() == ["Kestrel"] and not lone.one("#nothing").is_displayed()


def test_labels_never_collide_among_five_thousand_systems(read):
    galaxy = generate_galaxy(rulebook(), 5000, seed=1)
    reader, most = read(Campaign(galaxy.settings, [*galaxy.systems.values(), *galaxy.factions.values()]), "phone"), 0
    assert reader.labels()
    for _ in range(7):
        boxes = reader.chart("chart.labels.placed.map(({ box }) => box)")
        assert not [
            (a, b) for a, b in combinations(boxes, 2) if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
        ]
        most = max(most, len(boxes))
        reader.chart("chart.zoom(2)")
    assert most > 15


def test_a_campaign_of_one_system_opens_inside_it_and_its_cards_give_a_worlds_size_and_water(read):
    reader = read(load_sample("sol"), "desktop")
    assert {"Mars", "Jupiter"} <= set(reader.labels())
    reader.find("Earth")
    assert re.search(r"Diameter12,7\d\d km.*Water71%", reader.text())
    reader.find("Sol")
    assert "Main worldEarth" in reader.text()
