import pytest
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.editing.copies import packed, parcel_of, renewed, unpacked, with_contents
from navigator.campaign.editing.references import own_fields, references
from navigator.campaign.parts.locations import Location
from navigator.errors import NavigatorError
from navigator.files.format import decode, encode
from navigator.files.samples import SAMPLES, load_sample
from navigator.rulesets import rulebook
from tests.files.everything import everything

SCHEMAS = rulebook().schemas


@pytest.mark.parametrize(
    ("chosen", "contents"),
    [
        ("harrow", "tithe ring"),
        ("oss", "door"),
        ("veyra", "harrow tithe gate belt ring poster"),
        ("veyra oss", "harrow tithe gate belt ring poster door run"),
    ],
)
def test_a_thing_is_copied_with_what_it_holds(chosen, contents):
    campaign = everything()
    records = with_contents(campaign, map(campaign.get, chosen.split()))
    assert sorted(one.id for one in records) == sorted(f"{chosen} {contents}".split())


def test_a_lane_is_not_copied_without_its_ends():
    campaign = everything()
    assert with_contents(campaign, [campaign.lanes["run"]]) == []


def test_a_parcel_brings_what_its_records_share_and_survives_the_clipboard():
    campaign = everything()
    parcel = parcel_of(campaign, [campaign.get("ambush"), campaign.get("poster")], SCHEMAS)
    assert {one.id for one in parcel.shared} == {"dart", "raiders", "hash"}
    assert unpacked(packed(parcel)) == parcel


def test_only_references_are_renewed_even_where_text_looks_like_an_id():
    campaign = everything()
    moon = replace(campaign.places["tithe"], details=(("Circles", "harrow"),))
    planet, moon, ship = renewed(
        [replace(campaign.places["harrow"], id="planet"), replace(moon, parent="planet"), campaign.ship], SCHEMAS
    )
    assert (planet.kind, moon.parent, moon.details) == ("planet", planet.id, (("Circles", "harrow"),))
    assert (ship.trip, ship.status, ship.faction) == (None, "ready", "league")
    assert ship.location == Location(system="veyra", square=(39.6, 29.6))


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_whole_sample_renewed_refers_to_nothing_of_the_old(sample):
    campaign = load_sample(sample)
    copies = renewed(list(campaign), SCHEMAS)
    held = {id for one in copies for value in (one, *own_fields(one, SCHEMAS)) for _, id in references(value)}
    assert held and held <= {one.id for one in copies}
    twin = Campaign(replace(campaign.settings, active_ship=""), copies)
    assert decode(encode(twin)) == twin


@pytest.mark.parametrize("data", [b"", b"\xff", b"[]", b'[[["moons", {}]], []]', b'[[["pins", {"id": 1}]], []]'])
def test_anything_else_on_the_clipboard_is_refused(data):
    with pytest.raises(NavigatorError, match="cannot be pasted"):
        unpacked(data)
