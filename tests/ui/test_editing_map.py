"""Placing, dragging, reshaping, linking and deleting on the three maps."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QImage

from navigator.campaign.parts.locations import Location, Orbit
from navigator.campaign.parts.shapes import Circle, Polygon
from navigator.campaign.records import Band
from navigator.campaign.space.grids import hex_centre
from navigator.files import limits, saving
from navigator.geometry.backdrops import box_of
from navigator.geometry.projection import orbit_point
from navigator.geometry.scene import Sheet
from tests.ui.bench import MOONS, NAV, ORBITS, grove
from tests.ui.bench import bench as bench
from tests.ui.bench import benches as benches
from tests.ui.desk import SHIFT


def test_a_drag_is_one_named_step_and_keeps_to_whole_squares(bench):
    bench.hold("Hearth", (25, 25), (30.3, 40.2))
    bench.let_go((30.3, 40.2))
    assert (bench.named("Hearth").square, bench.step) == ((30, 40), "Move Hearth")
    bench.drag("Hearth", (-9, 40))
    assert bench.named("Hearth").square == (0, 40)
    bench.key("Ctrl+Z")
    bench.key("Ctrl+Z")
    assert (bench.campaign, bench.step) == (grove(), "")


@pytest.mark.parametrize("key", ["Esc", "Ctrl+Z"])
def test_a_drag_given_up_leaves_no_trace(bench, key):
    bench.hold("Hearth", (30, 30))
    bench.key(key)
    bench.hover((40, 40), Qt.MouseButton.LeftButton)
    bench.let_go((40, 40))
    assert (bench.campaign, bench.step) == (grove(), "")


def test_what_is_deleted_in_mid_drag_stays_deleted(bench):
    bench.hold("Frost", (30, 30))
    bench.key("Del")
    bench.let_go((40, 40))
    assert "Frost" not in bench.campaign.places


def test_systems_snap_to_round_numbers_or_hexes_unless_snapping_is_off(bench):
    bench.show(Sheet())
    bench.drag("Cedar", (12.3, 14.2))
    assert (bench.chosen.x, bench.chosen.y) == (12, 14)
    bench.session.put("Hexes", replace(bench.campaign.settings, grid="hex", grid_size=5.0))
    x, y = (5 * axis for axis in hex_centre(3, 2))
    bench.drag("Cedar", (x + 1, y - 1))
    assert (bench.chosen.x, bench.chosen.y) == pytest.approx((x, y))
    bench.key("Ctrl+D")
    assert abs(bench.chosen.x - x) > 4
    bench.press("Snap")
    bench.drag("Cedar", (5.4, 10.4))
    assert (bench.chosen.x, bench.chosen.y) == pytest.approx((5.4, 10.4), abs=0.1)


def test_a_box_selects_and_the_selection_moves_together(bench):
    bench.drag((5, 5), (90, 30))
    assert set(bench.session.selection) == {"Hearth", "Cinder", "Frost", "Acorn"}
    bench.click("Gate", SHIFT)
    bench.drag("Frost", (75, 30))
    squares = [bench.named(name).square for name in ("Hearth", "Cinder", "Frost", "Gate")]
    assert squares == [(25, 30), None, (75, 30), (85, 90)]
    assert (bench.ship, bench.step) == (grove().ship, "Move 5 things")
    bench.press("Only the 4 places")
    bench.set("known", "Hidden")
    assert [one.name for one in bench.campaign.places.values() if one.known == "charted"] == ["Sun"]


def test_clicking_a_selected_system_does_not_slip_to_its_lane(bench):
    bench.show(Sheet())
    bench.click("Ash")
    bench.click("Ash")
    assert bench.chosen.name == "Ash"
    bench.click((15, 0))
    assert bench.chosen.id == "lane"


def test_among_orbits_bodies_turn_by_quadrants_and_belts_move_outward(bench):
    bench.show(ORBITS)
    bench.drag("Hearth", orbit_point(ORBITS, 200, 1.5))
    assert (bench.chosen.orbit, bench.chosen.square) == (Orbit(3, 1.5), (20, 20))
    bench.click("Frost", SHIFT)
    bench.drag("Hearth", orbit_point(ORBITS, 315, 1.5))
    assert [bench.named(name).orbit for name in ("Hearth", "Frost")] == [Orbit(4, 1.5), Orbit(3, 5)]
    bench.drag("Sun", (10, 10))
    assert (bench.named("Sun").orbit, bench.said[-1]) == (None, "Sun is what the orbits circle.")
    bench.click(orbit_point(ORBITS, 45, 2.5))
    bench.drag(orbit_point(ORBITS, 90, 3), orbit_point(ORBITS, 90, 4))
    assert bench.chosen.band == Band(2, 4)
    bench.drag(orbit_point(ORBITS, 45, 3), orbit_point(ORBITS, 45, 1.5))
    assert bench.chosen.band.inner < 1.5 < bench.chosen.band.outer < 3


def test_a_moon_moves_only_among_its_planets_moons(bench):
    bench.pull(bench.glyph("Cinder"), (60, 60))
    assert bench.campaign == grove()
    assert "Double-click Hearth" in bench.said[-1]
    bench.show(MOONS)
    bench.drag("Cinder", orbit_point(MOONS, 130, 100_000))
    assert bench.chosen.orbit.quadrant == 2
    assert bench.chosen.orbit.radius == pytest.approx(100_000, rel=0.03)
    assert bench.add("Moon", orbit_point(MOONS, 300, 250_000), "Ember").orbit == Orbit(4, 250_000)
    bench.brush("Belt", "Dense dust")
    bench.drag(orbit_point(MOONS, 0, 20_000), orbit_point(MOONS, 0, 40_000))
    assert (bench.chosen.parent, bench.chosen.band.outer) == ("Hearth", 40_000)


def test_brushes_refuse_what_makes_no_sense_and_never_stack(bench):
    bench.brush("Moon")
    bench.click((40, 70))
    bench.brush("Planet")
    bench.click((-10, 50))
    bench.click("Frost")
    assert bench.said == ["Click the planet that the moon circles.", "That is off the nav map."]
    assert (bench.campaign, bench.chosen.name) == (grove(), "Frost")
    dock = bench.add("Base", "Hearth", "Dock")
    assert (dock.parent, dock.square, dock.orbit) == ("Hearth", None, Orbit(2, 600_000))


def test_a_ship_goes_where_it_is_dropped_and_a_slip_does_not_launch_it(bench):
    bench.pull(bench.glyph("Acorn"), "Hearth")
    bench.show(Sheet())
    bench.pull(bench.glyph("Acorn"), "Ash")
    assert bench.campaign == grove()
    bench.pull(bench.glyph("Acorn"), "Cedar")
    assert (bench.ship.location, bench.step) == (Location(system="Cedar"), "Move Acorn")


@pytest.mark.parametrize("how", ["dragged", "its destination deleted", "its system deleted"])
def test_a_ship_in_flight_stops_and_its_log_entry_is_closed(bench, how):
    bench.session.put("Launch", replace(bench.ship, location=Location(system="Ash", place="Hearth")))
    bench.key("P")
    bench.runner.set_play_out(True)
    bench.plot_to("Gate")
    bench.roll("30")
    bench.key("H")
    bench.key("E")
    assert bench.ship.status == "under-way"
    flying = bench.campaign.copy()
    if how == "dragged":
        bench.pull(bench.glyph("Acorn"), "Frost")
    else:
        bench.select("Gate" if "destination" in how else "Ash")
        bench.key("Del")
    if "destination" in how:  # it flies on, to the square where that was
        assert bench.ship.trip.flight.step.end == Location(system="Ash", square=(80, 80))
    else:
        assert (bench.ship.trip, bench.ship.status) == (None, "ready")
        assert "stopped short" in bench.log[0].outcome.lower()
    bench.key("Ctrl+Z")
    assert bench.campaign == flying


def test_deleting_says_what_went_with_it(bench):
    bench.show(Sheet())
    bench.click("Ash")
    bench.key("Del")
    assert bench.said == ["Deleted Ash, with 5 places, 1 hazard, 1 lane. Undo brings it all back."]
    assert (bench.ship.location, bench.step) == (Location(point=(0, 0)), "Delete Ash")


def test_a_circle_is_drawn_moved_and_resized(bench):
    bench.brush("Circle", "Nebula")
    bench.drag((30, 70), (40, 70))
    assert (bench.chosen.kind, bench.chosen.shape, bench.step) == ("nebula", Circle((30, 70), 10), "Add Nebula 1")
    bench.drag((40, 70), (45, 70))
    bench.drag((28, 68), (38, 63))
    assert bench.chosen.shape == Circle((40, 65), 15)


def test_a_polygon_is_drawn_and_its_corners_moved_added_and_removed(bench):
    bench.show(Sheet())
    bench.brush("Polygon", "Territory")
    for corner in [(2, 4), (20, 4), (9, 9)]:
        bench.click(corner)
    bench.key("Del")
    bench.key("Return")
    assert (bench.said, bench.campaign) == (["A polygon needs three corners or more."], grove())
    bench.click((20, 18))
    bench.key("Return")
    assert bench.chosen.shape == Polygon(((2, 4), (20, 4), (20, 18)))
    bench.drag((20, 4), (24, 6))
    bench.drag((11, 11), (3, 18))
    assert bench.chosen.shape == Polygon(((3, 18), (2, 4), (24, 6), (20, 18)))
    for corner in [(2, 4), (24, 6)]:  # the second would leave only two
        bench.double_click(corner)
    assert bench.chosen.shape == Polygon(((3, 18), (24, 6), (20, 18)))


def test_lanes_are_drawn_in_a_run_or_by_dragging_and_never_twice(bench):
    bench.show(Sheet())
    bench.brush("Lane")
    for name in ("Ash", "Birch", "Cedar"):
        bench.click(name)
    assert (bench.said, bench.step) == (["A lane already joins those two systems."], "Link Birch and Cedar")
    bench.key("Esc")
    bench.drag("Cedar", "Ash")
    assert (bench.chosen.a, bench.chosen.a_point, bench.chosen.b_point) == (
        "Cedar",
        "",
        bench.named("Jump to Cedar").id,
    )
    bench.select("Cedar")
    bench.set("name", "Yew")
    assert bench.named("Jump to Yew").system == "Ash"


def test_a_way_to_a_secret_is_a_secret(bench):
    bench.session.put("Hide", replace(bench.named("Cedar"), known="hidden"))
    bench.show(Sheet())
    bench.brush("Lane")
    bench.drag("Ash", "Cedar")
    point = bench.campaign.places[bench.chosen.a_point]
    assert (point.known, point.name) == ("hidden", "Jump point")


def test_a_jump_point_is_led_elsewhere_from_its_menu_or_the_inspector(bench):
    bench.click("Gate")
    combo = bench.inspector.link.editors["to"].combo
    assert combo.currentText() == "Birch"
    bench.choose(combo, "Ash")
    assert ("two different systems" in bench.problem, bench.campaign) == (True, grove())
    bench.choose(combo, "None")
    assert bench.campaign.lanes["lane"].a_point == ""
    bench.right_click("Gate", "Link it")
    bench.click("Cedar")
    assert (bench.chosen.a_point, bench.chosen.b) == ("Gate", "Cedar")


def test_the_menu_adds_things_where_it_was_opened(bench):
    bench.right_click((40, 70), "Add a nav point")
    bench.type("Nav 9")
    bench.right_click("Frost", "Add a moon")
    assert (bench.named("Nav 9").square, bench.chosen.parent) == ((40, 70), "Frost")


def picture(path, width=200, height=100):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.darkCyan)
    assert image.save(str(path))
    return path


def test_a_picture_is_scaled_and_aligned_and_travels_in_the_file(bench, choose_file, tmp_path):
    bench.key("P")
    choose_file(picture(tmp_path / "survey.png"))
    bench.window.trigger("add_picture")
    bench.settle()
    assert (bench.window.tool_name, bench.chosen.known) == ("edit", "hidden")
    assert box_of(bench.campaign, bench.chosen) == (-0.5, 24.5, 99.5, 74.5)
    bench.drag((99.5, 74.5), (59.5, 54.5))
    assert box_of(bench.campaign, bench.chosen) == pytest.approx((-0.5, 24.5, 59.5, 54.5), abs=0.3)
    # Landmarks 10 squares apart on the picture go onto places that are 50 apart.
    bench.pull((30, 40), "Hearth")
    bench.pull((30, 20), "Frost", SHIFT)
    assert bench.chosen.width == pytest.approx(300, rel=0.04)
    assert (20 - bench.chosen.x) / bench.chosen.width == pytest.approx(30.5 / 60, abs=0.01)
    bench.key("Esc")
    aligned = bench.campaign.copy()
    bench.click((40, 40))
    bench.drag((40, 40), (60, 60))
    assert (bench.campaign, bench.session.selection) == (aligned, ("Sun",))
    saving.save(bench.campaign, tmp_path / "grove.starmap")
    assert saving.load(tmp_path / "grove.starmap") == aligned
    bench.right_click((40, 70), "Arrange the picture")
    bench.key("Del")
    assert bench.campaign == grove()


@pytest.mark.parametrize(
    ("name", "kind", "exact"),
    [
        ("chart.png", QImage.Format.Format_ARGB32, True),
        ("chart.png", QImage.Format.Format_Indexed8, True),
        ("chart.png", QImage.Format.Format_Mono, True),
        ("chart.jpg", QImage.Format.Format_RGB32, False),
    ],
)
def test_a_backdrop_keeps_its_size_and_colours_and_loses_its_metadata(bench, tmp_path, name, kind, exact):
    image = QImage(1501, 33, QImage.Format.Format_ARGB32)
    image.fill(QColor(200, 40, 40, 128))
    image.setPixelColor(1500, 32, QColor("white"))
    image = image.convertToFormat(kind, Qt.ImageConversionFlag.ThresholdDither)
    image.setText("Comment", "The traitor's house")
    path = tmp_path / name
    assert image.save(str(path)) and b"traitor" in path.read_bytes()
    bench.window.edits.add_picture(path)
    (kept,) = bench.campaign.pictures.values()
    stored = QImage.fromData(kept.data)
    assert (b"traitor" in kept.data, stored.textKeys(), stored.size()) == (False, [], image.size())
    for at in [(0, 0), (1500, 32)] if exact else [(0, 0)]:
        assert stored.pixelColor(*at).getRgb() == pytest.approx(image.pixelColor(*at).getRgb(), abs=0 if exact else 3)


def test_bad_and_oversized_pictures_are_refused(bench, boxes, tmp_path, monkeypatch):
    (tmp_path / "notes.png").write_text("not a picture")
    with (tmp_path / "vast.png").open("wb") as file:
        file.truncate(limits.MAX_PICTURE_BYTES + 10_000_000)
    monkeypatch.setattr(limits, "MAX_PICTURE_PIXELS", 30_000)
    picture(tmp_path / "wide.png", 400, 100)
    reasons = {"notes": "not a picture", "vast": "limit is 50 MB", "wide": "40,000 pixels", "gone": "gone.png"}
    for name, reason in reasons.items():
        boxes.answer("OK")
        bench.window.edits.add_picture(tmp_path / f"{name}.png")
        assert reason in boxes.said[-1]
    assert bench.campaign == grove()


@pytest.mark.parametrize(
    ("sheet", "ends", "text"),
    [
        (Sheet(), ("Ash", "Birch"), "30 pc\n97.8 light-years"),
        (NAV, ("Hearth", (50, 60)), "50 squares\n70 by the grid"),
        (ORBITS, ("Hearth", "Frost"), "50 squares\n50 by the grid"),  # this system's nav map measures trips
        (MOONS, ("Hearth", "Cinder"), "400,000 km"),
    ],
)
def test_the_ruler_measures_in_each_view(bench, sheet, ends, text):
    bench.show(sheet)
    bench.key("M")
    for end in ends:
        bench.click(end)
    bench.hover(QPoint(50, 50))
    assert bench.window.map.overlay.callout[1] == text


def test_the_ruler_measures_in_au_where_travel_is_by_orbits(bench):
    bench.session.put("Travel by orbits", replace(bench.campaign.systems[ORBITS.system], model="orbits"))
    test_the_ruler_measures_in_each_view(bench, ORBITS, ("Hearth", "Frost"), "5.099 AU")
