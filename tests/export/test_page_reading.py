"""What a player can see and find on the page, and that it agrees with the window."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtGui import QImage

from navigator.campaign import records as r
from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.dates import Closure
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.own_parts import Store
from navigator.export import fitting
from navigator.export.formats import FORMATS, Options, copy_for, exported
from navigator.export.page import page
from navigator.export.page.keys import key_of
from navigator.files.format import decode
from navigator.files.samples import load_sample
from navigator.files.saving import load
from navigator.geometry.camera import Camera
from navigator.geometry.markers import place_markers, ship_markers
from navigator.geometry.scene import Sheet
from navigator.players.campaign import players_campaign
from navigator.players.handouts import record_handout
from navigator.rulesets import rulebook
from tests.players.world import at, changed, world

RELEASED = Path(__file__).parents[1] / "fixtures" / "released-2"


def with_records(campaign, *records):
    campaign.apply(campaign.edit("", records))
    return campaign


def crowded():
    """A ship at the edge of 400 systems, some of them along a named route."""
    random = Random(1)
    systems = [
        r.System(id=f"s{n}", name=f"World {n}", x=random.random() * 40, y=random.random() * 40) for n in range(400)
    ]
    systems[0] = replace(
        systems[0], name="Home", x=40.0, y=40.0, shared=(("id", "77"), ("slug", "home"), ("Grid", "K-9"))
    )
    systems[1] = replace(systems[1], x=37.0, y=40.0, shared=(("wikiUrl", "x"), ("Liquid", "Water")))
    lane = r.Lane(id="run", name="The Long Run", a="s0", b="s1", kind="major")
    return Campaign(None, [*systems, lane, r.Ship(id="ship", name="Wren", crewed=True, location=Location(system="s0"))])


def test_the_date_the_place_and_the_fuel_stay_in_view_and_the_panels_buttons_cover_nothing(read):
    reader = read(world(), "small")
    reader.find("Veyra")
    reader.press("Enlarge the panel")
    reader.run("document.querySelector('#content').scrollTop = 150")
    whole = """const one = document.querySelector(arguments[0]), box = one.getBoundingClientRect();
        const top = document.elementFromPoint(box.right - 2, box.top + box.height / 2);
        return box.width > 0 && one.scrollWidth <= one.offsetWidth + 1 && top === one && one.textContent"""
    assert [reader.run(whole, part) for part in ("#date", "#ship-place", "#ship-fuel")] == [
        "2669.001 07:00",
        "Gate",
        "Fuel 140 of 140",
    ]
    title, buttons = reader.one("#content .title").rect, reader.one("#handles").rect
    assert title["y"] <= buttons["y"] and buttons["y"] + buttons["height"] <= title["y"] + title["height"]


def test_a_large_map_opens_at_the_ship_and_a_search_shows_and_names_its_place(read):
    reader = read(crowded(), "phone")
    assert {"Home", "The Long Run"} <= set(reader.labels()) and reader.chart("chart.camera.scale") > 20
    for name in ("World 1", "World 217", "World 399"):
        reader.find(name)
        assert name in reader.labels()
        (x, y), (width, height) = reader.chart("[chart.camera.pixel([chart.selected.x, chart.selected.y]), chart.room]")
        assert 0 < x < width and 0 < y < height
    reader.find("Home")
    assert "GridK-9" in reader.text() and not re.search("slug|id77", reader.text())
    reader.find("World 1")
    assert "LiquidWater" in reader.text() and "wikiUrl" not in reader.text()


def test_a_system_full_of_ships_keeps_its_name_and_seats_are_the_windows(read):
    campaign = world()
    kestrel = campaign.ships["kestrel"]
    others = [r.Ship(id=f"s{n}", name=f"Escort {n}", location=at("veyra", "harrow"), crewed=True) for n in range(6)]
    wing = [replace(kestrel, id=f"w{n}", name=f"Wing {n}", leader="kestrel", trip=None) for n in range(3)]
    with_records(campaign, *others, *wing, replace(kestrel, id="zz", name="Stowed", aboard="kestrel", trip=None))
    players = players_campaign(rulebook(), campaign)
    reader = read(campaign, "phone")
    assert "Veyra" in reader.labels()
    for sheet in (Sheet(), Sheet("nav", "veyra"), Sheet("orbits", "veyra"), Sheet("orbits", "veyra", "harrow")):
        address = "-".join(filter(None, [sheet.view, key_of(sheet.system), key_of(sheet.around)]))
        reader.run("location.hash = arguments[0]", address)
        reader.until(lambda: reader.chart("chart.sheet.key") == address)  # noqa: B023
        x, y, *rest = reader.chart("['x', 'y', 'scale', 'width', 'height'].map((part) => chart.camera[part])")
        camera = Camera((x, y), *rest)
        markers = [*place_markers(players, sheet, camera), *ship_markers(players, sheet, camera)]
        seats = reader.chart(
            "Object.fromEntries(chart.seats.map((one) => [one.thing.key, [...one.pixel, one.radius]]))"
        )
        assert seats == {key_of(one.record.id): pytest.approx([*one.pixel, one.radius], abs=0.6) for one in markers}


def test_search_forgives_a_slip_and_back_puts_the_ruler_away(read):
    reader = read(world(), "phone")
    for typed, found in (("Harorw", "Harrow"), ("veira", "Veyra"), ("the screee", "The Scree")):
        reader.find(typed)
        assert reader.text("#content h1") == found
    reader = read(world(), "phone")
    reader.press("Ruler")
    reader.run("history.back()")
    reader.until(lambda: not reader.one("#prompt").is_displayed())
    assert reader.text("#trail") == "The Veyra Run"


def test_a_link_in_a_description_leads_to_its_place_and_none_leads_to_a_secret(read):
    campaign = world()
    changed(campaign, "oss", description="Trades with [[Harrow]].\n\nFears [[Nyx]].")
    reader = read(campaign)
    reader.find("Oss")
    assert [one.text for one in reader.driver.find_elements("css selector", "#content a")] == ["Harrow"]
    reader.one("#content a").click()
    reader.until(lambda: reader.text("#content h1") == "Harrow")


def test_a_card_the_list_and_the_chat_line_all_say_that_food_runs_out(read):
    campaign = world()
    changed(campaign, "kestrel", stores=(Store(name="Food", left=0.01, per_day=5.0),))
    reader = read(campaign, "phone")
    reader.find("Tarn")
    reader.press("Copy for chat")
    assert "Food runs out" in reader.text(".way") and "Food runs out" in reader.text(".line")
    reader.press("Trips")
    assert re.search("Tarn.{1,60}Food runs out", reader.text())


def test_a_pasted_proposal_shows_its_own_ship(read):
    campaign = with_records(world(), r.Ship(id="wren", name="Wren", location=at("veyra", "harrow"), crewed=True))
    reader = read(campaign)
    reader.find("Oss")
    reader.press("Wren")
    reader.press("Copy for chat")
    line, card = reader.text(".line"), reader.text(".way")
    reader = read(campaign)
    reader.find(f"[21:04] Ann: {line}")
    assert (reader.text(".choices[aria-label=Ship] [aria-pressed=true]"), reader.text(".way")) == ("Wren", card)


def test_a_note_extended_in_one_tab_survives_typing_in_another(read):
    reader = read(world())
    reader.find("Tarn")
    reader.type("#content textarea", "They owe us")
    # The other tab writes without this one hearing of it, as happens while a phone has it asleep.
    reader.run("""const [place] = Object.keys(localStorage);
        localStorage.setItem(place, localStorage.getItem(place).replace("They owe us", "They owe us 500 credits"))""")
    reader.run("arguments[0].setSelectionRange(0, 0)", box := reader.one("#content textarea"))
    reader.run("document.execCommand('insertText', false, 'NB: ')")
    assert box.get_attribute("value") == "NB: They owe us 500 credits"
    assert "NB: They owe us 500 credits" in reader.run("return Object.values(localStorage)[0]")


def test_the_released_pages_notes_still_open_from_storage_and_from_a_file(read):
    campaign = load(RELEASED / "timetables.starmap")
    reader = read(campaign)
    reader.press("Notes")
    reader.run("document.querySelector('input[type=file]').hidden = false")
    reader.one("input[type=file]").send_keys(str(RELEASED / "page" / "notes.json"))
    reader.until(lambda: "Three crates." in reader.text())
    stored = json.loads((RELEASED / "page" / "local-storage.json").read_text(encoding="utf-8"))
    reader.run(
        "localStorage.clear(); for (const pair of Object.entries(arguments[0])) localStorage.setItem(...pair)", stored
    )
    reader = read(campaign)
    reader.find("A-nav")
    assert reader.one("#content textarea").get_attribute("value") == "The beacon lies. Åsk Mail."
    reader.find("Cache")
    assert "60x45" in reader.text()


def test_new_marks_a_closed_lane_a_rewritten_description_and_a_rename_but_no_secret_change():
    campaign = world()
    campaign.apply(record_handout(campaign))
    changed(campaign, "main", closed=Closure(start=0.0, reason="Blockade"))
    changed(campaign, "spur", closed=Closure(start=0.0, secret=True))
    changed(campaign, "veyra", description="A ruin.")
    changed(campaign, "tarn", name="New Tarn")
    changed(campaign, "oss", notes="The traitor is here")
    changed(campaign, "kestrel", fuel=3.0)
    shown = copy_for(rulebook(), campaign, everything=False)
    written = exported(rulebook(), shown.campaign, FORMATS["html"], Options(new=shown.new, changed=shown.changed))
    tables = json.loads(re.search(rb'id="data">(.*?)</script>', written, re.S)[1])["whole"]["put"]
    marked = {one["key"] for table in tables.values() for one in table if one.get("new")}
    assert marked == set(map(key_of, ("main", "veyra", "tarn")))


def test_a_page_that_would_be_too_large_scales_its_pictures_to_fit(monkeypatch):
    campaign = world()
    bare = len(page(rulebook(), players_campaign(rulebook(), campaign)))
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    QImage(pixels := Random(1).randbytes(900 * 600 * 3), 900, 600, QImage.Format.Format_RGB888).save(buffer, "PNG")
    players = players_campaign(
        rulebook(), with_records(campaign, r.Picture(id="chart", data=bytes(buffer.data().data())))
    )
    assert len(page(rulebook(), players)) > bare + len(pixels)
    monkeypatch.setattr(fitting, "MOST_BYTES", bare + 200_000)
    assert bare + 100_000 < len(page(rulebook(), players)) <= bare + 200_000
    posted = fitting.campaign_file(players)
    assert len(posted) <= bare + 200_000 and QImage.fromData(decode(posted).pictures["chart"].data).width() > 300


def test_a_search_on_a_phone_frames_the_whole_trip(read):
    reader = read(load_sample("psiwars"), "phone")
    reader.find("Perdita")
    width, height = reader.chart("chart.room")
    pixels = reader.chart("chart.trip.way.stops.map(({ x, y }) => chart.camera.pixel([x, y]))")
    assert len(pixels) > 1 and all(0 < x < width and 0 < y < height for x, y in pixels)


def test_the_ruler_counts_an_au_as_the_program_does(read):
    assert read(world(), "phone").chart("campaign.kilometres.AU") == 150_000_000
