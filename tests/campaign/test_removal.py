import pytest

from navigator.campaign.editing.removal import removal
from navigator.campaign.parts.locations import Location, Orbit
from navigator.files.format import decode, encode
from navigator.files.samples import SAMPLES, load_sample
from navigator.rulesets import rulebook
from tests.files.everything import everything


def remove(campaign, *ids):
    edit = removal(campaign, "Delete", map(campaign.get, ids), rulebook().schemas)
    campaign.apply(edit)
    return edit


@pytest.mark.parametrize("sample", [*SAMPLES, None])
def test_whatever_is_deleted_the_campaign_still_opens_and_undoes(sample):
    campaign = load_sample(sample) if sample else everything()
    before = campaign.copy()
    for id in [id for name, table in before.tables.items() if name != "pictures" for id in list(table)[:25]]:
        edit = remove(campaign, id)
        assert not campaign.get(id)
        assert decode(encode(campaign)) == campaign
        campaign.apply(edit.reversed())
        assert campaign == before


def test_a_system_takes_its_interior_and_lanes_but_leaves_ships_and_the_log():
    campaign = everything()
    remove(campaign, "veyra")
    assert (list(campaign.places), campaign.terrain, campaign.lanes, campaign.pictures) == (["door"], {}, {}, {})
    assert {ship.location for ship in campaign.ships.values()} == {Location(point=(0, 0))}
    assert (campaign.ship.trip, campaign.ship.status) == (None, "ready")
    assert (campaign.log["first"].truth.title, campaign.log["first"].truth.track) == ("Transit", None)
    assert campaign.journeys["errand"].course.via == (Location(point=(0, 0)),)


def test_a_ship_stays_where_its_moon_or_planet_was():
    campaign = everything()
    remove(campaign, "tithe")
    assert campaign.ships["tender"].location == Location(system="veyra", around="harrow", orbit=Orbit(1, 4e5))
    remove(campaign, "harrow")
    assert campaign.ships["tender"].location == Location(system="veyra", square=(27, 27))
    assert list(campaign.terrain) == ["belt"]


def test_without_a_lane_ahead_a_ship_stops_where_it_is():
    campaign = everything()
    remove(campaign, "run")
    assert (campaign.ship.trip, campaign.ship.status, campaign.ship.location.square) == (None, "ready", (39.6, 29.6))


def test_a_jump_point_leaves_its_lane_and_a_faction_what_it_held():
    campaign = everything()
    remove(campaign, "gate", "raiders", "dart")
    assert (campaign.lanes["run"].a_point, campaign.lanes["run"].b_point) == ("", "door")
    assert (campaign.factions["league"].hostile_to, campaign.encounters["ambush"].group) == ((), ())
