"""A territory has its own holder's colour, whatever other factions are called."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.shapes import Polygon
from navigator.campaign.records import Faction, Region, Settings, System
from navigator.campaign.style.choices import MapStyle
from navigator.campaign.style.key import colour_key
from navigator.render.draw.theme import legible, theme
from navigator.render.layers.area_looks import look_of


def two_powers(small, large, *, as_detail=False):
    systems = [System(id=f"s{x}", x=x, y=1) for x in (1, 11, 12, 13)]
    if as_detail:
        systems = [replace(one, details=(("Faction", small.lower() if one.x < 9 else large),)) for one in systems]
    records = [Faction(id="red", name=small, colour="#ff4040"), Faction(id="blue", name=large, colour="#4080ff")]
    for faction, left in (("red", 0), ("blue", 10)):
        outline = Polygon(((left, 0), (left + 5, 0), (left + 5, 5), (left, 5)))
        records.append(Region(id=f"{faction} space", kind="territory", faction=faction, shape=outline))
    return Campaign(Settings(id="c", style=MapStyle(colour_by="Faction")), [*systems, *records])


def shades(campaign):
    canvas = SimpleNamespace(
        campaign=campaign, kept={}, theme=theme("dark"), is_contact=lambda _: False, secrecy=lambda _: ""
    )
    return [look_of(canvas, region).shade for region in campaign.regions.values()]


@pytest.mark.parametrize("names", [("Terran", "Terran Remnant"), ("1", "12"), ("None", "None Shall Pass")])
def test_a_faction_keeps_its_colour_beside_a_larger_one_whose_name_starts_the_same(names):
    assert shades(two_powers(*names)) == [legible(theme("dark"), colour) for colour in ("#ff4040", "#4080ff")]


def test_a_territory_takes_the_colour_of_its_holders_systems():
    campaign = two_powers("Terran", "Terran Remnant", as_detail=True)
    large, small = colour_key(campaign).classes
    assert shades(campaign) == [legible(theme("dark"), one.dark) for one in (small, large)]
