"""Linked notes, Foundry scenes and GeoJSON."""

import json
import math
import re

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage

from navigator.campaign.campaign import Campaign
from navigator.campaign.mission_records import Mission, Objective
from navigator.campaign.naming.links import links_in
from navigator.campaign.parts.dates import Closure
from navigator.campaign.parts.facts import Spot
from navigator.campaign.parts.shapes import Belt, Circle, Polygon
from navigator.campaign.records import Faction, Lane, LogEntry, Place, Region, Settings, System
from navigator.campaign.space.grids import cell_centre
from navigator.campaign.trips import Account
from navigator.cli import main
from navigator.files.importers.notes.folder import open_folder
from navigator.files.importers.notes.merging import Wishes, merge_notes
from navigator.files.samples import SAMPLES
from navigator.files.saving import load, save
from tests.files.importers.maps import MAPS, imported


def reach(grid="hex"):
    settings = Settings(id="c", name="The Reach", grid=grid, grid_size=2.0, grid_origin=(0.5, -1.0), clock=90.0)

    def system(id, name, column, row, **more):
        x, y = cell_centre(settings, column, row)
        return System(id=id, name=name, x=x, y=y, **more)

    def entry(id, when, system, **more):
        told = Account(title="Jump", hours=2.0, start=Spot(system="harrow"), end=Spot(system=system), ending="arrived")
        return LogEntry(id=id, when=when, told=told, truth=told, **more)

    prose = "Near [[Old Harbour]]. <img src=x>\n\n## Trade\n```dataviewjs\nrun()\n```"
    return Campaign(
        settings,
        [
            system("harrow", "Harrow", 3, 2, description=prose, notes="SECRET: see [[Lair]].", landmark=True),
            system(
                "oss", "Oss: B/C", 4, 5, aliases=("Old Harbour",), shared=(("x", "1"),), details=(("Ruler", "SECRET"),)
            ),
            system("con", "con", 8, 3, star="red", port=False),
            system("twin", "HARROW", -1, 7, known="detected"),
            system("lair", "Lair", 6, 6, known="hidden", description="SECRET"),
            Place(id="a", name="Nav 1", system="harrow", square=(27.0, 63.0)),
            Place(id="b", name="Nav 1", system="oss", square=(5.0, 5.0)),
            Lane(id="one", a="harrow", b="oss", name="Salt Run", kind="major", closed=Closure()),
            Lane(id="two", a="lair", b="oss", one_way=True, known="hidden"),
            Faction(id="crown", name="Crown", colour="#aa3311"),
            Region(id="r1", name="March", kind="territory", faction="crown", shape=Polygon(((0, 0), (4.5, 0), (0, 4)))),
            Region(id="r2", name="Veil", kind="storm", shape=Circle((3.0, 3.0), 2.0)),
            Region(id="r3", name="Ring", shape=Belt((9.0, 3.0), 1.0, 2.0)),
            Mission(id="m", name="Patrol", destination="oss", objectives=(Objective(text="Get there", state="met"),)),
            entry("e1", 1.0, "oss"),
            LogEntry(id="e2", when=3.0, kind="note", story="A quiet night.", told=Account()),
            entry("e3", 50.0, "con"),
        ],
    )


@pytest.fixture
def export(tmp_path, qapp):
    def export(campaign, name, *flags, status=0):
        save(campaign, path := tmp_path / "game.starmap")
        out = tmp_path / name
        assert main(["export", str(path), "--out", str(out), *flags]) == status
        return out

    return export


def notes_in(folder):
    return {path.relative_to(folder).as_posix()[:-3]: path.read_text("utf-8") for path in folder.rglob("*.md")}


@pytest.mark.parametrize("flags", [(), ("--gm",)])
def test_each_link_leads_to_exactly_one_note(export, flags):
    notes = notes_in(export(reach(), "notes", "--what", "notes", *flags))
    assert {"Systems/Oss B C", "Systems/_con", "Places/Harrow/Nav 1", "Missions/Patrol"} <= set(notes)
    links = [link.target for text in notes.values() for link in links_in(text)]
    assert len(links) > 20
    for target in links:
        assert len([path for path in notes if target in (path, path.rpartition("/")[2])]) == 1, target
    harrow = next(text for text in notes.values() if "Trade" in text)
    assert "[[Oss B C|Old Harbour]]" in harrow and not re.search(r"(?<!\\)(<img|```)", harrow)
    assert "- [x] Get there" in notes["Missions/Patrol"]


def test_each_evening_has_its_own_story_and_places(export):
    notes = notes_in(export(reach(), "notes", "--what", "notes"))
    first, second = (notes[path] for path in sorted(notes) if path.startswith("Evenings/"))
    assert "A quiet night" in first and "[[Oss B C" in first and "_con" not in first
    assert "A quiet night" not in second and "[[_con" in second
    assert "[[Evening 02" in notes["Systems/_con"]


def test_the_gms_notes_come_back_unchanged_and_an_edit_comes_in(export):
    campaign = reach()
    folder = export(campaign, "notes", "--what", "notes", "--gm")
    merged = merge_notes(campaign, open_folder(folder), Wishes())
    assert (merged.changes, merged.clashes, merged.matched) == ([], [], 12)
    campaign.apply(merged.edit)
    note = folder / "Systems" / "Lair.md"
    note.write_text(note.read_text().replace("> SECRET", "> A cave."))
    campaign.apply(merge_notes(campaign, open_folder(folder), Wishes()).edit)
    assert campaign.systems["lair"].description == "A cave."


def test_no_note_is_replaced_unasked_and_the_players_are_kept_apart_from_the_gms(export, capsys):
    folder = export(reach(), "notes", "--what", "notes", "--gm")
    (mine := folder / "Systems" / "Lair.md").write_text("Mine.")
    export(reach(), "notes", "--what", "notes", "--gm", status=2)
    export(reach(), "notes", "--what", "notes", "--force", status=2)
    assert mine.read_text() == "Mine." and "holds the GM's notes" in capsys.readouterr().err


@pytest.mark.parametrize("how", [("out", "--what", "notes"), ("out.json", "--what", "foundry"), ("out.geojson",)])
def test_the_players_copy_is_the_same_without_the_secrets(export, tmp_path, how):
    def written(campaign):
        export(campaign, *how, "--force")
        files = (path for path in tmp_path.rglob("*") if path.is_file() and "out" in str(path.relative_to(tmp_path)))
        return {path: path.read_bytes() for path in files}

    twin = reach()
    bare = [replace(one, notes="", details=()) for one in twin.systems.values()]
    twin.apply(twin.edit("", bare, drop=[twin.systems["lair"], twin.lanes["two"]]))
    assert written(reach()) == written(twin) != {}


def test_text_that_names_a_secret_is_refused_unless_it_is_meant(export, capsys):
    campaign = reach()
    campaign.apply(campaign.edit("", [replace(campaign.systems["con"], description="Ask about [[Lair|the cave]].")]))
    export(campaign, "notes", "--what", "notes", status=2)
    assert "con: Description names Lair" in capsys.readouterr().err
    notes = notes_in(export(campaign, "notes", "--what", "notes", "--anyway"))
    assert "Ask about the cave." in notes["Systems/_con"] and "Lair" not in str(notes)


def foundry_centre(grid, x, y):
    """The centre of the cell that a pixel is in, as Foundry lays its grids."""
    size = grid["size"]
    if grid["type"] == 1:
        return (x // size + 0.5) * size, (y // size + 0.5) * size
    width = size * 2 / math.sqrt(3)
    column = round((x / width - 0.5) / 0.75)
    lower = column % 2 / 2
    return (0.75 * column + 0.5) * width, (round(y / size - lower) + lower) * size


@pytest.mark.parametrize(
    ("grid", "kind", "flags"), [("hex", 4, ()), ("square", 1, ()), ("none", 1, ("--system", "Harrow"))]
)
def test_a_scenes_pins_and_picture_lie_on_foundrys_grid(export, capsys, grid, kind, flags):
    campaign = reach(grid)
    campaign.apply(campaign.edit("", drop=[*campaign.regions.values(), campaign.systems["twin"]]))
    scene = json.loads((out := export(campaign, "a scene.json", "--what", "foundry", *flags)).read_text())
    assert "has not been opened in Foundry" in capsys.readouterr().out
    picture = QImage(str(out.with_suffix(".png")))
    assert (scene["background"]["src"], scene["width"], scene["height"]) == ("a%20scene.png", *picture.size().toTuple())
    assert (scene["grid"]["type"], scene["padding"]) == (kind, 0) and scene["grid"]["size"] >= 20
    assert {pin["text"] for pin in scene["notes"]} == ({"Nav 1"} if flags else {"Harrow", "Oss: B/C", "con"})
    for pin in scene["notes"]:
        assert math.dist((pin["x"], pin["y"]), foundry_centre(scene["grid"], pin["x"], pin["y"])) < 1
        near = range(-6, 7)
        assert max(picture.pixelColor(pin["x"] + dx, pin["y"] + dy).value() for dx in near for dy in near) > 150


def test_a_picture_beside_the_scene_is_not_replaced_unasked(export, tmp_path):
    (tmp_path / "scene.png").write_text("Mine.")
    assert not export(reach(), "scene.json", "--what", "foundry", status=2).exists()


def galaxy_of(campaign):
    """Lanes lose their jump points and regions get new factions, since neither is a feature."""
    factions = {id: (one.name, one.colour) for id, one in campaign.factions.items()}
    regions = {id: (replace(one, faction=""), factions.get(one.faction)) for id, one in campaign.regions.items()}
    lanes = {id: replace(one, a_point="", b_point="") for id, one in campaign.lanes.items()}
    systems = {id: replace(one, portrait="") for id, one in campaign.systems.items()}
    settings = campaign.settings
    return (
        systems,
        lanes,
        regions,
        settings.grid != "none" and (settings.grid, settings.grid_size, settings.grid_origin),
    )


def test_geojson_imports_again_unchanged(export):
    out = export(campaign := reach(), "galaxy.geojson", "--gm")
    again = imported(out)
    assert (galaxy_of(again.campaign), again.doubts, again.notices) == (galaxy_of(campaign), [], [])
    assert not imported(out, into=campaign).edit.changes
    for feature in json.loads(out.read_text())["features"]:
        if feature["geometry"]["type"] == "Polygon":
            assert all(ring[0] == ring[-1] for ring in feature["geometry"]["coordinates"])


def test_a_sector_keeps_its_name_and_its_rules_through_geojson(export, tmp_path):
    campaign = imported(MAPS / "shapes" / "unsurveyed.tab", ruleset="cepheus").campaign
    again = imported(export(campaign, "galaxy.geojson", "--gm"), fit_rules=True).campaign
    assert (again.settings.name, again.settings.own_rule) == (campaign.settings.name, campaign.settings.own_rule)
    assert galaxy_of(again) == galaxy_of(campaign)


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_samples_galaxy_survives_geojson(export, tmp_path, sample):
    path = tmp_path / "sample.starmap"
    assert main(["sample", sample, "--out", str(path)]) == 0
    campaign = load(path)
    before, after = galaxy_of(campaign), galaxy_of(imported(export(campaign, "galaxy.geojson", "--gm")).campaign)
    # A ruleset's data may name a faction or a place, and is cleared where it does.
    for old, new in zip(before[:2], after[:2], strict=True):
        assert {id: replace(one, rules={}) for id, one in old.items()} == {
            id: replace(one, rules={}) for id, one in new.items()
        }
    assert before[2:] == after[2:]
