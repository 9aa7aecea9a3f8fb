"""Copy, paste and duplicate."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Faction, Region, System
from navigator.campaign.space.indexes import places_in
from navigator.document.document import Document
from navigator.geometry.scene import Sheet
from navigator.ui.tools.clipboard import MIME
from tests.ui.bench import MOONS, NAV, ORBITS, grove
from tests.ui.bench import bench as bench
from tests.ui.bench import benches as benches


def names_in(bench, system):
    return sorted(place.name for place in places_in(bench.campaign, system))


def paste_at(bench, where):
    bench.hover(where)
    bench.key("Ctrl+V")


def test_a_planet_is_pasted_under_the_pointer_with_its_moon(bench):
    bench.click("Hearth")
    bench.key("Ctrl+C")
    paste_at(bench, (40, 70))
    assert (bench.chosen.name, bench.chosen.square, bench.step) == ("Hearth copy", (40, 70), "Paste Hearth")
    assert [one.parent for one in bench.campaign.places.values() if one.kind == "moon"] == ["Hearth", bench.chosen.id]
    bench.right_click((60, 90), "Paste here")
    assert (bench.chosen.name, bench.chosen.square) == ("Hearth copy 2", (60, 90))


def test_cut_and_paste_moves_it_to_another_system_under_its_own_name(bench):
    bench.click("Hearth")
    bench.key("Ctrl+X")
    bench.show(Sheet())
    paste_at(bench, (5, 5))
    assert bench.said[-1] == "Open a system to paste Hearth into."
    bench.show(Sheet("orbits", "Birch"))
    paste_at(bench, (-20, 20))
    assert (names_in(bench, "Birch"), names_in(bench, "Ash")) == (["Cinder", "Hearth"], ["Frost", "Gate", "Sun"])
    assert (bench.chosen.orbit.quadrant, bench.named("Birch").model) == (3, "orbits")


@pytest.mark.parametrize(
    ("sheet", "name", "field"),
    [
        (NAV, "Frost", "square"),
        (ORBITS, "Frost", "orbit"),
        (ORBITS, "Grit", "band"),
        (NAV, "Cinder", "orbit"),
        (MOONS, "Cinder", "orbit"),
        (Sheet(), "Frost", "square"),
        (NAV, "Birch", "x"),
    ],
)
def test_a_duplicate_stands_aside_from_its_original_and_is_as_secret(bench, sheet, name, field):
    bench.session.put("Hide", original := replace(bench.named(name), known="hidden"))
    bench.show(sheet)
    bench.select(name)
    bench.key("Ctrl+D")
    assert (bench.chosen.name, bench.chosen.known, bench.step) == (f"{name} copy", "hidden", f"Duplicate {name}")
    assert getattr(bench.chosen, field) != getattr(original, field)


def test_what_a_hidden_system_holds_stays_hidden_when_pasted_elsewhere(bench):
    bench.session.put("Hide", replace(bench.named("Ash"), known="hidden"))
    bench.select("Frost")
    bench.key("Ctrl+C")
    assert not QGuiApplication.clipboard().text()
    bench.show(Sheet("nav", "Birch"))
    paste_at(bench, (10, 10))
    assert (bench.chosen.system, bench.chosen.known) == ("Birch", "hidden")


def test_a_moon_is_pasted_round_the_selected_planet(bench):
    bench.select("Cinder")
    bench.key("Ctrl+C")
    bench.click("Frost")
    paste_at(bench, "Frost")
    assert bench.chosen.parent == "Frost"
    bench.show(Sheet("nav", "Birch"))
    paste_at(bench, (10, 10))
    assert bench.said == ["Select the planet that Cinder is to circle, and paste again."]


def test_a_ships_copy_is_neither_the_players_nor_the_active_one(bench):
    bench.select("Acorn")
    bench.key("Ctrl+C")
    for point in [(60, 60), (10, 90), (90, 10)]:
        paste_at(bench, point)
        assert (bench.chosen.location, bench.chosen.crewed) == (Location(system="Ash", square=point), False)
    assert bench.ship.id == "Acorn"


def test_a_whole_map_goes_into_another_campaign_with_its_factions(bench):
    factions = [Faction(id="league", name="League", hostile_to=("foes",)), Faction(id="foes", name="Foes")]
    march = Region(id="march", name="March", kind="territory", faction="league", shape=Circle((30.0, 10.0), 4.0))
    bench.session.put("Add", march, *factions)
    bench.show(Sheet())
    bench.key("Ctrl+A")
    bench.key("Ctrl+C")
    bench.session.open(Document(Campaign(records=[System(id="far", name="Far", x=50.0, y=50.0)])))
    paste_at(bench, (45, 45))
    ash, birch, (lane,) = bench.named("Ash"), bench.named("Birch"), bench.campaign.lanes.values()
    assert (birch.x - ash.x, birch.y - ash.y, bench.named("March").shape.centre) == (30, 0, (ash.x + 30, ash.y + 10))
    assert (lane.a, lane.b, lane.a_point) == (ash.id, birch.id, bench.named("Gate").id)
    assert bench.ship.location == Location(system=ash.id, place=bench.named("Hearth").id, surface="Pad")
    paste_at(bench, (55, 55))
    assert list(bench.campaign.factions.values()) == [replace(factions[0], hostile_to=())]
    assert bench.named("March copy").faction == "league"


def test_a_lone_lane_and_a_damaged_clipboard_are_refused(bench):
    bench.session.select(["lane"])
    bench.key("Ctrl+X")
    data = QMimeData()
    data.setData(MIME, b'[[["systems", {"id": "x", "x": "far"}]], []]')
    QGuiApplication.clipboard().setMimeData(data)
    bench.key("Ctrl+V")
    assert ["Select those too" in bench.said[0], "cannot be pasted" in bench.said[1]] == [True, True]
    assert bench.campaign == grove()
