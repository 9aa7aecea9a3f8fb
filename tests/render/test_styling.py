"""Styling a galaxy by its details, and what of that reaches the players."""

import shutil
import subprocess
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Orbit
from navigator.campaign.parts.shapes import contains
from navigator.campaign.records import Place, Region, Settings, System
from navigator.campaign.space.importance import worths
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.style.choices import MapStyle
from navigator.campaign.style.key import key_for
from navigator.campaign.style.proposal import proposed_style
from navigator.cli import main
from navigator.files.saving import save
from navigator.generate.territories import territories_from
from navigator.geometry.scene import Sheet
from navigator.geometry.spread import spread_degrees
from navigator.players.campaign import players_campaign
from navigator.render.print.atlas import atlas
from navigator.render.print.pictures import png
from navigator.render.print.tiles import tiles_of
from navigator.rulesets import rulebook

pytestmark = pytest.mark.usefixtures("qapp")


def galaxy(side=8, cult=lambda x, y: "Ashen" if x < 2 else "None known", **style):
    """West and East are known to all. Where the cult is, and how many live there, are not."""
    random = Random(1)
    systems = [
        System(
            id=f"{x}-{y}",
            name=f"Star{x:02}x{y:02}",
            x=x * 4 + random.random(),
            y=y * 4 + random.random(),
            shared=(("Region", "West" if x < side / 2 else "East"),),
            details=(("Cult", cult(x, y)), ("Population", str(10 ** (len(cult(x, y)) + x % 3)))),
        )
        for x in range(side)
        for y in range(side)
    ]
    return Campaign(Settings(id="styled", style=MapStyle(**style)), systems)


def test_each_value_has_its_own_colour_and_shape():
    west, east = sorted(key_for(galaxy(), "Region").classes, key=lambda one: one.label, reverse=True)
    assert [(one.label, one.count) for one in (west, east)] == [("West", 32), ("East", 32)]
    assert west.dark != east.dark and west.shape != east.shape


def test_an_import_proposes_the_detail_that_divides_the_map():
    assert proposed_style(galaxy()).colour_by == "Region"


def test_the_players_map_is_styled_and_ranked_only_by_what_was_shared():
    def drawn(campaign):
        return png(players_campaign(rulebook(), campaign), Sheet(), (300, 300))

    secret = {"colour_by": "Cult", "size_by": "Population", "captions": ("Cult",), "filtered": (("Cult", "Ashen"),)}
    assert drawn(galaxy(**secret)) == drawn(galaxy(cult=lambda x, y: "Maybe" * (x == 1) or "No"))
    assert drawn(galaxy(colour_by="Region")) != drawn(galaxy())


def test_colouring_a_hand_out_by_a_secret_is_refused_and_names_the_flag(tmp_path, capsys):
    save(galaxy(), path := tmp_path / "a.starmap")
    export = ["export", str(path), "--out", str(tmp_path / "a.png"), "--size", "400x400", "--colour-by"]
    assert main([*export, "cult"]) == 2 and "--gm" in capsys.readouterr().err
    assert main([*export, "cult", "--gm"]) == main([*export, "REGION", "--force"]) == 0


def test_a_column_becomes_territories_that_hold_their_own_systems_and_no_others():
    campaign = galaxy()
    regions = [one for one in territories_from(campaign, "Region") if isinstance(one, Region)]
    for system in campaign.systems.values():
        assert [one.name for one in regions if contains(one.shape, [(system.x, system.y)])[0]] == [system.shared[0][1]]
    assert {one.known for one in territories_from(campaign, "Cult")} == {"hidden"}


def test_a_landmark_outranks_the_most_populous_world():
    campaign = galaxy()
    campaign.apply(campaign.edit("", [replace(campaign.systems["0-1"], landmark=True)]))
    assert campaign.index(Galaxy).ids[worths(campaign).argmax()] == "0-1"


def test_an_atlas_tiles_a_large_map_and_indexes_every_name(tmp_path):
    campaign = galaxy(side=30)
    tiles = tiles_of(campaign, (700, 900))
    assert len(tiles) > 1 and sorted(id for _, ids in tiles for id in ids) == sorted(campaign.systems)
    if not shutil.which("pdftotext"):
        pytest.skip("there is no pdftotext to read the atlas with")
    (tmp_path / "a.pdf").write_bytes(atlas(campaign))
    index = subprocess.check_output(["pdftotext", tmp_path / "a.pdf", "-"], text=True).partition("Index")[2]
    assert [one.name for one in campaign.systems.values() if one.name not in index] == []


def test_bodies_in_one_quadrant_are_spread_across_it():
    places = [Place(id=f"p{n}", system="s", kind="planet", orbit=Orbit(2, 1 + n / 50)) for n in range(4)]
    degrees = spread_degrees(Campaign(None, [System(id="s", x=0.0, y=0.0), *places]), Sheet("orbits", "s"))
    assert all(90 < angle < 180 for angle in degrees.values())
    assert min(abs(a - b) for a, b in combinations(degrees.values(), 2)) > 10
