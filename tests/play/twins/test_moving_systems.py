"""Where planets move, a secret still changes nothing that the players are given."""

import pytest
from msgspec.structs import replace

from navigator.campaign.parts.locations import Orbit
from navigator.campaign.parts.motion import Motion
from navigator.campaign.records import Place, Terrain
from tests.play.twins import test_games
from tests.play.twins.secrets import declared_secrets
from tests.play.twins.test_one_secret import leaks
from tests.play.twins.world import crowded_world
from tests.travel.sectors import at


def moving_world(rules):
    """The crowded world, among planets that have been moving for a while and go round within a day or two."""
    campaign = crowded_world(rules)
    local = "thrust" if rules == "psiwars" else campaign.settings.local
    quick = Motion(period=1.5, eccentricity=0.3)
    records = [
        replace(campaign.settings, planets_move=True, orbit_offset=100.0, local=local),
        *(replace(campaign.systems[id], model="orbits") for id in "AC"),
        *(replace(place, motion=quick) for place in campaign.places.values() if place.orbit),
        replace(campaign.places["C-world"], motion=quick, main=True),
        replace(campaign.places["A-den"], orbit=Orbit(2, 1.5)),
        Place(id="A-dark", name="Dark", system="A", kind="planet", orbit=Orbit(3, 2.5), motion=quick, known="hidden"),
        Place(id="A-moon", name="Pale", system="A", kind="moon", parent="A-dark", orbit=Orbit(1, 2e5)),
        replace(campaign.ships["friend"], location=at("A-dark")),
    ]
    campaign.apply(campaign.edit("", records))
    return campaign


def test_no_secret_place_or_hazard_changes_a_byte(tmp_path):
    secrets = [one for one in declared_secrets() if one.kind in (Place, Terrain) and one.how != "field"]
    assert leaks(moving_world("psiwars"), secrets, tmp_path) == {}


@pytest.mark.parametrize("rules", ["jumps", "psiwars"])
def test_twins_give_the_same_bytes_through_a_random_game(rules, monkeypatch, tmp_path, qapp):
    for world in ("open_world", "crowded_world"):
        monkeypatch.setattr(test_games, world, moving_world)
    turns = [test_games.play(rules, seed, monkeypatch, tmp_path) for seed in range(2)]
    assert test_games.TURNS in turns, "Every game met its secret, so little was tried."
