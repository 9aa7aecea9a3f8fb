"""The web page in a real browser, opened from a file with the network off."""

import math
import re
import shutil
from functools import cache
from itertools import combinations

import pytest
from playwright.sync_api import expect, sync_playwright

from navigator.campaign.campaign import Campaign
from navigator.campaign.grids import cell_name
from navigator.campaign.locations import Location
from navigator.campaign.whereabouts import location_of
from navigator.export.page import page
from navigator.generate.galaxy import generate_galaxy
from navigator.geometry.projection import position
from navigator.geometry.scene import Sheet
from navigator.players.campaign import players_campaign
from navigator.rulesets import rulebook
from tests.players.world import changed, world

QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
QUIET += ["--disable-component-update", "--disable-sync"]
DEVICES = {
    "desktop": {"viewport": {"width": 1280, "height": 720}},
    "phone": {
        "viewport": {"width": 375, "height": 667},
        "has_touch": True,
        "is_mobile": True,
        "device_scale_factor": 2,
    },
}
HOSTILE = "</script><b>"
on_both = pytest.mark.parametrize("device", DEVICES)


@pytest.fixture(scope="module")
def tabs():
    """One for each device, kept for all tests, since opening one is slow."""
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("there is no chromium on PATH to open the page in")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield cache(lambda device: browser.new_page(offline=True, **DEVICES[device]))


class Reader:
    def __init__(self, tab, touch):
        self.tab, self.touch = tab, touch
        self.panel, self.trail = tab.locator("#panel"), tab.locator("#trail")

    def chart(self, expression):
        """Once the map has been drawn as it now is."""
        return self.tab.evaluate(f"(({{ chart, campaign }}) => (chart.draw(), {expression}))(starmap)")

    def labels(self):
        return self.chart("chart.labels.placed.map(({ text }) => text)")

    def pixel(self, world):
        (x, y), box = self.chart(f"chart.camera.pixel({list(world)})"), self.tab.locator("#map").bounding_box()
        return x + box["x"], y + box["y"]

    def tap(self, world):
        (self.tab.touchscreen.tap if self.touch else self.tab.mouse.click)(*self.pixel(world))

    def press(self, name):
        self.tab.get_by_role("button", name=name).first.click()

    def find(self, text):
        self.tab.fill("#search", text)
        self.tab.get_by_role("option").first.click()


@pytest.fixture
def read(tabs, tmp_path):
    faults = []

    def open_page(campaign, device="desktop", gm=False):
        path, tab = tmp_path / f"{campaign.settings.id}.html", tabs(device)
        path.write_bytes(page(rulebook(), campaign if gm else players_campaign(rulebook(), campaign)))
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("console", lambda message: faults.append(message.text))
        tab.on("request", lambda sent: sent.url.startswith((tmp_path.as_uri(), "data:")) or faults.append(sent.url))
        tab.goto(path.as_uri())
        return Reader(tab, device == "phone")

    yield open_page
    assert faults == []


def test_the_page_names_nothing_outside_itself_and_no_name_can_end_its_data():
    campaign = world()
    changed(campaign, "campaign", name=HOSTILE, description="<!-- $style")
    text = page(rulebook(), campaign).decode()
    assert not re.search(r"https?:|(src|href)=\"(?!data:)|url\((?!data:)", text)
    assert text.count("</script>") == 2 and "<b>" not in text and "<!--" not in text


@on_both
def test_search_open_a_system_and_its_moons_and_come_back(read, device):
    reader = read(world(), device)
    assert {"Veyra", "Oss", "Tarn", "Kestrel", "Unknown contact"} <= set(reader.labels())
    reader.find(" VEY")
    expect(reader.panel).to_contain_text(re.compile("A busy port.*LawStrict"))
    reader.press("Open nav map")
    assert {"Harrow", "Gate", "The Scree"} <= set(reader.labels())
    reader.tap((96, 87))
    expect(reader.panel).to_contain_text("96x87")
    reader.press("Open moons")
    expect(reader.trail).to_have_text("Galaxy›Veyra›Harrow")
    assert "Tithe" in reader.labels()
    reader.tab.go_back()
    reader.press("Orbits")
    assert reader.chart("chart.sheet.view") == "orbits"
    reader.press("Galaxy")
    expect(reader.trail).to_have_text("The Veyra Run")
    assert reader.tab.evaluate("document.documentElement.scrollWidth") == DEVICES[device]["viewport"]["width"]


def test_a_mouse_pans_zooms_and_opens_a_system(read):
    reader = read(world())
    mouse, (x, y), scale = reader.tab.mouse, reader.pixel((0, 0)), reader.chart("chart.camera.scale")
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 60, y - 30, steps=3)
    mouse.up()
    reader.tab.dispatch_event("#map", "wheel", {"deltaY": -200, "clientX": round(x + 60), "clientY": round(y - 30)})
    assert reader.pixel((0, 0)) == pytest.approx((x + 60, y - 30), abs=1)
    assert reader.chart("chart.camera.scale") > scale * 1.2
    expect(reader.panel).to_be_hidden()
    mouse.dblclick(x + 60, y - 30)
    expect(reader.trail).to_have_text("Galaxy›Veyra")


def test_two_fingers_pinch(read):
    reader = read(world(), "phone")
    scale, (x, y) = reader.chart("chart.camera.scale"), reader.pixel((4, 0))
    fingers = reader.tab.context.new_cdp_session(reader.tab)
    for kind, reach in (("touchStart", 30), ("touchMove", 60), ("touchMove", 90), ("touchEnd", 0)):
        points = [{"x": x + way * reach, "y": y} for way in (-1, 1) if reach]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert reader.chart("chart.camera.scale") == pytest.approx(3 * scale, rel=0.05)
    assert reader.pixel((4, 0)) == pytest.approx((x, y), abs=5)


@on_both
def test_the_ship_the_ruler_and_the_log(read, device):
    reader = read(world(), device)
    reader.press("Ruler")
    reader.tap((0, 0))
    reader.tap((10, 2))
    expect(reader.tab.locator("#readout")).to_have_text(f"{math.hypot(10, 2):.1f} pc in a straight line")
    reader.press("Ruler")
    reader.press("Ship")
    expect(reader.panel).to_contain_text(re.compile("Kestrel.*AtGate.*Fuel140 of 140"))
    assert reader.chart("chart.sheet.tracks.map(({ points }) => points)") == [[[96, 87], [27, 27]]]
    reader.press("Log")
    expect(reader.panel.locator("summary")).to_have_count(3)
    reader.panel.get_by_text("Jump: Oss → Veyra").click()
    assert reader.chart("[chart.sheet.view, chart.selected.outcome]") == ["galaxy", "Arrived"]
    reader.press("Legend")
    expect(reader.panel).to_contain_text(re.compile("Track travelled.*Red star.*The League"))


def test_names_stay_text_and_a_contact_says_nothing(read):
    campaign, names = world(), {"veyra": HOSTILE, "oss": "=1+1", "tarn": "a|b"}
    for id, name in names.items():
        changed(campaign, id, name=name, description="<i>x</i>")
    reader = read(campaign)
    assert set(names.values()) <= set(reader.labels())
    reader.tap((5, 8))
    expect(reader.panel).to_have_text(re.compile(r"^\s*Unknown contactNot yet charted · 5; 8 pcLanes=1\+17.81 pc\s*$"))
    reader.find("</scr")
    expect(reader.panel.locator("h1")).to_have_text(HOSTILE)
    reader.press("Open orbits")
    expect(reader.trail).to_contain_text(HOSTILE)
    assert reader.tab.locator("b, i").count() == 0


def test_the_gms_page_is_marked_and_shows_secrets_as_such(read):
    campaign = world()
    changed(campaign, "lair", notes="The duke hides here", known="hidden")
    reader = read(campaign, gm=True)
    expect(reader.tab.locator("#copy")).to_be_visible()
    reader.find("lair")
    expect(reader.panel).to_contain_text(re.compile("hidden from players.*GM onlyThe duke hides here"))


def test_a_backdrop_is_drawn(read):
    campaign = world()
    reader = read(campaign)
    probe = "[...chart.pen.getImageData(...chart.camera.pixel([-1.5, -1.5]), 1, 1).data]"
    shown = reader.chart(probe)
    changed(campaign, "sky", known="hidden")
    assert read(campaign).chart(probe) != shown


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_it_places_and_names_things_as_the_program_does(read, grid):
    campaign = world()
    changed(campaign, "campaign", grid=grid, grid_size=1.5, grid_origin=(-2.0, -7.0))
    reader = read(campaign, gm=True)
    points = [[x * 1.3, y * 0.7] for x in range(-3, 40, 3) for y in range(-3, 5)]
    named = reader.chart(f"{points}.map((point) => chart.sheet.describe(point))")
    assert named == [cell_name(campaign.settings, point) for point in points]
    for key, sheet in {"orbits-0": Sheet("orbits", "veyra"), "orbits-0-1": Sheet("orbits", "veyra", "harrow")}.items():
        reader.tab.goto(f"{reader.tab.url.partition('#')[0]}#{key}")
        expect(reader.trail).to_contain_text("Harrow" if sheet.around else "Veyra")
        for place in campaign.places.values():
            drawn = reader.chart(f"chart.sheet.markers.find((one) => one.thing.name === '{place.name}')?.point")
            assert drawn == pytest.approx(position(campaign, sheet, location_of(place)))


def test_an_empty_map_and_a_lone_ship_open_too(read):
    empty = read(Campaign())
    assert empty.labels() == [] and empty.tab.get_by_text("No systems charted yet").is_visible()
    campaign = world()
    changed(campaign, "kestrel", location=Location(point=(3.0, 3.0)), faction="", trip=None)
    assert read(Campaign(None, [campaign.ships["kestrel"]])).labels() == ["Kestrel"]
    assert empty.tab.locator("#nothing").is_hidden()


@on_both
def test_labels_never_collide_among_five_thousand_systems(read, device):
    reader, most = read(generate_galaxy(rulebook(), 5000, seed=1), device), 0
    for _ in range(7):
        boxes = reader.chart("chart.labels.placed.map(({ box }) => box)")
        assert not [
            (a, b) for a, b in combinations(boxes, 2) if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
        ]
        most = max(most, len(boxes))
        reader.tab.keyboard.type("++")
    assert most > 15
