import weakref
from dataclasses import replace as changed
from itertools import combinations
from typing import get_args

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtGui import QColor, QImage, QPainter

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location, Track
from navigator.campaign.parts.own_parts import Hazard
from navigator.campaign.parts.shapes import Belt, Circle, Polygon
from navigator.campaign.records import (
    Backdrop,
    Lane,
    Picture,
    Place,
    PlaceKind,
    Region,
    Settings,
    Ship,
    StarClass,
    System,
    Terrain,
    TerrainKind,
)
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.trips import Status
from navigator.collector import collector_paused
from navigator.geometry.camera import Camera
from navigator.geometry.projection import framing
from navigator.geometry.scene import DrawnRoute, Overlay, Sheet
from navigator.render.draw.canvas import pixels_of
from navigator.render.draw.theme import THEMES, theme
from navigator.render.labels.placement import Traces
from navigator.render.layers import galaxy
from navigator.render.layers.legend import entries
from navigator.render.live.renderer import LiveRenderer
from navigator.render.paint import margins, paint
from navigator.travel.passage import Mark
from navigator.travel.ruleset import Badge
from tests.render.charts import GALAXY, NAV, ORBITS, SHEETS, busy, crowd, picture, sector

pytestmark = pytest.mark.usefixtures("qapp")
DARK, BARE = theme("dark"), Overlay()


class Shot:
    def __init__(self, campaign, sheet, overlay=BARE, camera=None, renderer=None, colours=DARK, ratio=1, **options):
        self.camera = camera or Camera.fitting(framing(campaign, sheet), 900, 700, margins(campaign, sheet, 900))
        image = QImage(int(self.camera.width * ratio), int(self.camera.height * ratio), QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        with QPainter(image) as painter:
            frame = (renderer.paint if renderer else paint)(
                painter, campaign, sheet, self.camera, colours, overlay, **options
            )
        self.frame, self.rgb = (
            frame or renderer.frame,
            pixels_of(image)[..., None].view(np.uint8)[..., 2::-1].astype(int),
        )
        self.boxes = {placed.label.key: placed.box for placed in self.frame.labels}
        self.labels = {placed.label.key: placed.label for placed in self.frame.labels}

    def near(self, point, reach=4):
        x, y = map(round, self.camera.to_pixel(point))
        return self.rgb[y - reach : y + reach + 1, x - reach : x + reach + 1]

    def shows(self, colour, point, reach=4):
        return (np.abs(self.near(point, reach) - QColor(colour).getRgb()[:3]).sum(axis=2) < 40).any()


def edited(campaign, *records):
    campaign.apply(campaign.edit("Edit", records))
    return campaign


def collisions(shot):
    pairs = combinations(shot.boxes.items(), 2)
    return [(i, j) for (i, a), (j, b) in pairs if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]]


@pytest.mark.parametrize("sheet", SHEETS)
@pytest.mark.parametrize("name", THEMES)
def test_every_sheet_paints_a_full_overlay_with_no_labels_colliding(sheet, name):
    shot = Shot(sector(grid="hex", grid_size=4), sheet, busy(sheet), colours=theme(name))
    assert len(shot.labels) >= 6 and not collisions(shot)


def test_everything_on_a_roomy_map_is_named():
    campaign = sector()
    assert set(Shot(campaign, GALAXY).labels) >= {*campaign.systems, *campaign.regions, "kestrel", "raider"}
    assert set(Shot(campaign, NAV).labels) >= {"harrow", "tithe", "the scree", "shroud", "kestrel", "hulk", "pin"}
    assert not any("AU" in label.text for label in Shot(campaign, ORBITS).labels.values())  # its nav map measures
    campaign.apply(campaign.edit("", [replace(campaign.systems[ORBITS.system], model="orbits")]))
    texts = {label.text for label in Shot(campaign, ORBITS).labels.values()}
    assert texts >= {"0.177 AU", "1.009 AU", "32.056 AU", "Q1", "Q2", "Q3", "Q4"}


@pytest.mark.parametrize("scale", [6, 20, 45, 90, 200])
def test_labels_never_collide_and_hold_still_in_a_pan(scale):
    campaign, renderer, camera = crowd(2_500), LiveRenderer(), Camera((25, 25), scale, 900, 700)
    before = Shot(campaign, GALAXY, camera=camera, renderer=renderer)
    for _ in range(4):
        after = Shot(campaign, GALAXY, camera=(camera := camera.panned(17.3, -11.1)), renderer=renderer)
        # The scale bar at the bottom left may take a label's room.
        inner = {key: box for key, box in before.boxes.items() if 0 < box[0] < 800 and 50 < box[1] < 600}
        assert inner and not collisions(after)
        for key, box in inner.items():
            assert after.boxes[key][:2] == pytest.approx((box[0] + 17.3, box[1] - 11.1))
        before = after


def test_the_middle_distance_shows_every_lane_and_150_names_and_the_far_one_fewer():
    campaign, camera = crowd(10_000), Camera((50, 50), 55, 1920, 1080)
    middle, far = Shot(campaign, GALAXY, camera=camera), Shot(campaign, GALAXY, camera=changed(camera, scale=8))
    seen = {id for id, system in campaign.systems.items() if camera.sees(camera.to_pixel((system.x, system.y)))}
    assert middle.frame.stars.lanes >= sum(lane.a in seen or lane.b in seen for lane in campaign.lanes.values())
    assert len(middle.labels) >= 150 > len(far.labels) > 5 and far.frame.stars.lanes == 0


def test_the_ship_the_route_s_end_and_the_selection_are_named_in_any_crowd():
    campaign = edited(crowd(2_500), Ship(id="ship", name="Kestrel", location=Location(system="s510")))
    shot = Shot(campaign, GALAXY, Overlay(end=Location(system="s1234"), selected=frozenset({"s1800"}), hovered="s777"))
    assert set(shot.labels) >= {"ship", "s510", "s1234", "s1800", "s777"} and not collisions(shot)


def test_an_overlay_or_a_pin_leaves_the_ground_alone_and_an_edit_does_not():
    campaign, renderer = sector(), LiveRenderer()
    camera = Shot(campaign, GALAXY, renderer=renderer).camera
    edited(campaign, replace(campaign.pins["pin"], location=Location(system="oss")))
    Shot(campaign, GALAXY, busy(GALAXY), camera, renderer)
    assert renderer.grounds == 1
    edited(campaign, replace(campaign.systems["oss"], name="Ossuary"))
    assert Shot(campaign, GALAXY, BARE, camera, renderer).labels["oss"].text == "Ossuary"
    Shot(sector(audience="players"), GALAXY, BARE, camera, renderer)
    assert renderer.grounds == 3


@pytest.mark.parametrize(("count", "scale", "ratio"), [(0, 20, 1), (0, 20, 2), (2_500, 40, 1), (10_000, 4, 1.5)])
def test_a_pan_slides_the_ground_and_it_looks_as_if_painted_afresh(count, scale, ratio):
    campaign, slid, fresh = sector(grid="hex", grid_size=3), LiveRenderer(), LiveRenderer()
    edited(campaign, *crowd(count))
    camera = Camera((30, 30), scale, 640, 480)
    for step in [(0, 0), (40, 0), (-6, 30), (-52, -18), (0, -44)]:
        Shot(campaign, GALAXY, camera=(camera := camera.panned(*step)), renderer=slid, ratio=ratio)
    assert (slid.slides, slid.grounds) == (4, 1)
    Shot(campaign, GALAXY, camera=camera, renderer=fresh, ratio=ratio)
    grounds = [pixels_of(renderer.ground.image).view(np.uint8).astype(int) for renderer in (slid, fresh)]
    assert (np.abs(grounds[0] - grounds[1]) > 40).mean() < 0.002


@pytest.mark.parametrize("sheet", [NAV, ORBITS])
@pytest.mark.parametrize("ratio", [1, 1.5])
def test_a_system_s_map_slides_too(sheet, ratio):
    campaign, slid, fresh = sector(), LiveRenderer(), LiveRenderer()
    camera = Shot(campaign, sheet).camera
    camera = camera.zoomed(camera.scale * 1.4, (450, 350))
    for step in [(0, 0), (140, 0), (-6, 130), (-152, -18), (0, -144)]:
        Shot(campaign, sheet, camera=(camera := camera.panned(*step)), renderer=slid, ratio=ratio)
    Shot(campaign, sheet, camera=camera, renderer=fresh, ratio=ratio)
    grounds = [pixels_of(renderer.ground.image).view(np.uint8).astype(int) for renderer in (slid, fresh)]
    assert (slid.slides, slid.grounds) == (4, 1) and (np.abs(grounds[0] - grounds[1]) > 12).mean() < 0.002


@pytest.mark.parametrize(("sheet", "scale"), [(NAV, 6), (NAV, 23.7), (GALAXY, 15)])
@pytest.mark.parametrize(("ratio", "text_scale"), [(1, 1), (1, 1.3), (1.5, 1), (2, 1)])
def test_a_live_view_s_grid_is_the_one_that_a_picture_has(sheet, scale, ratio, text_scale):
    bare = Campaign(Settings(id="bare", grid="square", grid_size=2), [System(id="veyra", name="Veyra", x=500, y=500)])
    view = {"camera": Camera((40.3, 52.8), scale, 900, 700), "ratio": ratio, "text_scale": text_scale}
    live, still = Shot(bare, sheet, renderer=LiveRenderer(), **view), Shot(bare, sheet, **view)
    assert len(np.unique(live.rgb[300, 300:600], axis=0)) > 1
    assert np.abs(live.rgb - still.rgb).max() <= 2


def test_a_drag_across_many_screens_never_repaints_the_whole_ground():
    campaign, slid, fresh, camera = crowd(10_000), LiveRenderer(), LiveRenderer(), Camera((50, 80), 40, 400, 300)
    for step in [(0, 0)] + [(7, 90)] * 9 + [(-20, -95)] * 5:
        Shot(campaign, GALAXY, camera=(camera := camera.panned(*step)), renderer=slid)
    Shot(campaign, GALAXY, camera=camera, renderer=fresh)
    grounds = [pixels_of(renderer.ground.image).view(np.uint8).astype(int) for renderer in (slid, fresh)]
    assert slid.grounds == 1 and (np.abs(grounds[0] - grounds[1]) > 40).mean() < 0.002


def test_a_crowd_s_names_are_chosen_again_only_after_a_long_pan_or_an_edit():
    campaign, renderer, camera = crowd(10_000), LiveRenderer(), Camera((50, 50), 45, 900, 700)
    first = Shot(campaign, GALAXY, camera=camera, renderer=renderer)
    chosen = renderer.frame.stars.crowd
    Shot(campaign, GALAXY, camera=camera.panned(20, 10), renderer=renderer)
    assert renderer.frame.stars.crowd is chosen
    far = Shot(campaign, GALAXY, camera=camera.panned(200, 10), renderer=renderer)
    assert any(box[2] < 200 for id, box in far.boxes.items() if id not in first.boxes)
    id = next(id for id, box in far.boxes.items() if 400 < box[0] < 500 and 300 < box[1] < 400)
    edited(campaign, replace(campaign.systems[id], name="Io"))
    assert Shot(campaign, GALAXY, camera=far.camera, renderer=renderer).labels[id].text == "Io"


@pytest.mark.parametrize(
    ("line", "crosses"),
    [
        ((0, 15, 100, 15), True),
        ((30, -50, 30, 50), True),
        ((0, 0, 60, 30), True),
        ((30, 15, 30, 15), True),
        ((0, 30, 100, 30), False),
        ((0, 15, 10, 15), False),
        ((0, 20, 30, -10), False),  # past a corner
    ],
)
def test_a_label_knows_which_lines_run_under_it(line, crosses):
    traces, box = Traces().and_also(np.array([line], float)), (20, 10, 40, 20)
    assert traces.cross(box) is crosses
    assert traces.crossed(np.array([(500, 500, 540, 510), box])) == [1] * crosses


@pytest.mark.parametrize(("scale", "shown"), [(8, range(12, 85, 5)), (300, [50])])
def test_the_stages_of_a_way_across_a_large_galaxy_are_one_unbroken_line_until_the_fuel_ends(scale, shown):
    stages = [
        DrawnRoute(Track(view="galaxy", points=tuple((x + n / 4, 50.5) for n in range(9)))) for x in range(10, 90, 2)
    ]
    stages.append(DrawnRoute(Track(view="galaxy", points=((90, 50.5), (90, 80))), marks=(Mark(0.5, "", "dry"),)))
    campaign = crowd(10_000)
    edited(campaign, *(replace(system, name="") for system in campaign.systems.values()))  # names would lie on it
    shot = Shot(campaign, GALAXY, Overlay(routes=tuple(stages)), Camera((50, 50.5), scale, 900, 700))
    assert all(shot.shows(DARK.accent, (x, 50.5), 2) for x in shown)
    if scale == 8:
        assert shot.shows(DARK.accent, (90, 58)) and not shot.shows(DARK.accent, (90, 75))
        assert shot.shows(DARK.danger, (90, 75), 6)


@pytest.mark.parametrize("scale", [4, 40, 200])
def test_a_painted_campaign_is_freed_without_the_garbage_collector(scale):
    campaign = edited(sector(), *crowd(2_500))
    with collector_paused():
        for sheet in SHEETS:
            Shot(campaign, sheet, busy(sheet), Camera((25, 25), scale, 900, 700), LiveRenderer())
        watched = weakref.ref(campaign)
        del campaign
        assert watched() is None


def test_a_route_changes_colour_where_the_fuel_ends():
    track = Track(view="nav", system="veyra", points=((5, 5), (55, 5)))
    shot = Shot(sector(), NAV, Overlay(routes=(DrawnRoute(track, marks=(Mark(0.5, "", "dry"),)),)))
    assert shot.shows(DARK.accent, (15, 5)) and not shot.shows(DARK.danger, (15, 5))
    assert shot.shows(DARK.danger, (45, 5)) and not shot.shows(DARK.accent, (45, 5))


TRACK = Track(view="nav", system="veyra", points=((5, 5), (40, 5), (40, 12)))
SPOT = Location(system="veyra", square=(10, 10))


@pytest.mark.parametrize(
    "parts",
    [{"routes": (DrawnRoute(TRACK, style),)} for style in get_args(DrawnRoute.__annotations__["style"])]
    + [
        {"routes": (DrawnRoute(TRACK, marks=(Mark(0.3, "x", kind),)),)}
        for kind in get_args(Mark.__annotations__["kind"])
    ]
    + [{key: frozenset({id})} for key in ("avoided", "selected") for id in ("cinder", "shroud", "hulk", "pin")]
    + [{"start": SPOT}, {"end": SPOT}, {"waypoints": (SPOT,)}, {"hovered": "cinder"}, {"ships": {"kestrel": SPOT}}]
    + [{"callout": ((9, 9), "a\nb")}, {"ping": ((9, 9), 0.4)}, {"handles": ((9, 9),)}, {"cursor": (9, 9)}]
    + [{"sketch": Circle((9, 9), 4)}, {"sketch_line": ((1, 1), (9, 9))}],
)
def test_each_part_of_an_overlay_shows(parts):
    campaign, renderer = sector(), LiveRenderer()
    assert (
        Shot(campaign, NAV, renderer=renderer).rgb != Shot(campaign, NAV, Overlay(**parts), renderer=renderer).rgb
    ).any()


def test_what_is_out_of_reach_is_dimmed():
    campaign = sector()
    reachable = np.array(
        [id == "oss" for id in campaign.index(Galaxy).ids[:-1]]
    )  # worked out before the last was added
    plain, dimmed = Shot(campaign, GALAXY), Shot(campaign, GALAXY, Overlay(reachable=reachable))
    assert dimmed.near((25, 12), 1).sum() == pytest.approx(plain.near((25, 12), 1).sum(), rel=0.02)
    assert dimmed.near((22, 26), 1).sum() < plain.near((22, 26), 1).sum() / 2


def outlines(records, sheet, reach=40, **settings):
    """Each record alone at the same spot, in black and white."""
    shapes = []
    for record in records:
        campaign = Campaign(Settings(id="c", **settings), [System(id="s", x=-500, y=0), record])
        shot = Shot(campaign, sheet, camera=Camera((50, 50), 6, 200, 200), furniture=False)
        grey = shot.near((50, 50), reach).sum(axis=2)
        shapes.append((grey > (grey.min() + grey.max()) / 2).tobytes())
    return shapes


def test_kinds_are_told_apart_without_colour():
    inside, here = Sheet("nav", "s"), {"id": "it", "system": "s"}
    spot = Location(system="s", square=(50, 50))
    for records, sheet in (
        ([Place(**here, kind=kind, square=(50, 50)) for kind in get_args(PlaceKind)], inside),
        ([Place(**here, known=known, square=(50, 50)) for known in ("hidden", "detected", "charted")], inside),
        ([Terrain(**here, name=" ", kind=kind, shape=Circle((50, 70), 60)) for kind in get_args(TerrainKind)], inside),
        ([System(id="it", x=50, y=50, star=star) for star in get_args(StarClass) if star != "orange"], GALAXY),
        ([Ship(id="it", location=spot, status=status) for status in ("ready", "adrift", "destroyed")], inside),
    ):
        assert len(set(outlines(records, sheet))) == len(records)


@pytest.mark.parametrize("status", [one for one in get_args(Status) if one not in ("ready", "under-way")])
def test_a_ship_s_trouble_is_written_beside_it(status):
    campaign = sector()
    edited(campaign, replace(campaign.ships["hulk"], status=status))
    assert Shot(campaign, NAV).labels["hulk"].note[0] == status.upper()


def test_players_see_every_detected_thing_as_the_same_unnamed_contact():
    kinds = get_args(PlaceKind)
    places = [Place(id="it", system="s", name=kind, kind=kind, known="detected", square=(50, 50)) for kind in kinds]
    assert len(set(outlines(places, Sheet("nav", "s"), 90, audience="players"))) == 1
    assert Shot(sector(audience="players"), GALAXY).labels["sarn"].text == "Unknown contact"


def test_the_legend_lists_only_what_the_sheet_holds():
    def listed(campaign, sheet):
        return {name for _, name in entries(campaign, sheet)}

    assert listed(crowd(9), GALAXY) == {"Yellow", "Minor lane"}
    assert listed(sector(), SHEETS[3]) == {"Gas giant", "Moon", "Base", "Diffuse dust"}
    assert listed(sector(), GALAXY) >= {"Wormhole", "One way", "Nebula", "Hidden from players", "Only detected"}
    assert not listed(sector(audience="players"), GALAXY) & {"Neutron star", "Storm", "Hidden from players"}
    mined = crowd(9)
    mined.apply(mined.edit("", [Region(id="r", hazard=Hazard(name="Minefield"), shape=Circle((1.0, 1.0), 1.0))]))
    assert listed(mined, GALAXY) == {"Yellow", "Minor lane", "Minefield"}


def test_badges_are_asked_for_only_near_by_and_in_view(monkeypatch):
    asked = []
    rules = type(galaxy.rulebook().interstellar(sector()))
    monkeypatch.setattr(rules, "badge", lambda self, campaign, record: asked.append(record.id) or Badge("+2"))
    campaign = crowd(2_500)
    Shot(campaign, GALAXY)
    assert not asked
    shot = Shot(campaign, GALAXY, camera=Camera((25, 25), 220, 900, 700))
    assert 0 < len(asked) < 100
    assert any(label.text == "+2" for label in shot.labels.values())
    assert any(label.note and label.note[0] == "+2" for label in shot.labels.values())


def test_a_long_name_is_cut_short_and_stays_on_one_line():
    campaign = sector()
    edited(campaign, replace(campaign.systems["maw"], name="<b>Far\n\x00" + "away " * 90))
    left, top, right, bottom = Shot(campaign, GALAXY).boxes["maw"]
    assert 100 < right - left <= 190 and bottom - top < 20


def test_a_backdrop_lies_where_it_is_put_and_only_on_its_own_sheet():
    backdrop = Backdrop(id="back", picture="p", system="veyra", view="nav", x=2, y=2, width=10, opacity=1)
    campaign = edited(sector(), Picture(id="p", data=picture(600, 300)), backdrop)
    shot = Shot(campaign, NAV)
    assert shot.shows("#ff0000", (11, 6), 1) and not shot.shows("#ff0000", (11, 9), 1)
    assert not Shot(campaign, GALAXY).shows("#ff0000", (11, 6))


def test_terrain_with_no_outline_is_still_shown():
    nebula = Terrain(id="murk", system="veyra", kind="nebula")
    for sheet in (NAV, ORBITS):
        assert (Shot(sector(), sheet).rgb != Shot(edited(sector(), nebula), sheet).rgb).any(axis=2).mean() > 0.3


def test_an_empty_map_gets_a_hint_and_a_vanished_system_does_no_harm():
    empty = Shot(Campaign(), GALAXY)
    assert empty.shows(DARK.muted, empty.camera.to_world((450, 350)), 30)
    assert not Shot(Campaign(), NAV, busy(NAV)).labels.keys() & sector().places.keys()


@pytest.mark.parametrize("scale", [1e-10, 1e-3, 50, 1e5])
def test_extreme_maps_paint_at_any_scale(scale):
    far = [System(id=f"s{n}", name="x", x=x, y=0) for n, x in enumerate((-1e12, 0, 0, 1e-9, 1e12))]
    lanes = [Lane(id=kind, a="s0", b="s4", kind=kind, known="hidden", one_way=True) for kind in ("minor", "wormhole")]
    shapes = [Circle((0, 0), 1e12), Circle((0, 0), 1e-9), Belt((0, 0), 3, 3), Polygon(((0, 0), (1, 1), (2, 2)))]
    regions = [Region(id=f"r{n}", kind="storm", known="hidden", shape=shape) for n, shape in enumerate(shapes)]
    campaign = Campaign(Settings(id="c", grid="hex"), [*far, *lanes, Lane(id="nil", a="s1", b="s2"), *regions])
    track = Track(view="galaxy", points=((-1e12, 0), (1e12, 5)))
    overlay = Overlay(
        routes=(DrawnRoute(track), DrawnRoute(track, "live")), selected=frozenset(one.id for one in campaign)
    )
    assert Shot(campaign, GALAXY, overlay, Camera((0, 0), scale, 400, 300)).frame.stars.systems >= 3
