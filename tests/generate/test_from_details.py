"""An interior agrees with what the map says of its system."""

import json
from collections import Counter

import pytest
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship, System
from navigator.campaign.space.ephemeris import ellipse_of
from navigator.campaign.space.whereabouts import anchored, location_of
from navigator.campaign.space.worlds import gas_giants, main_world, starport, water_worlds
from navigator.cli import main
from navigator.files.checks import check_edit
from navigator.files.format import decode, encode
from navigator.files.saving import load, save
from navigator.generate.galaxy import generate_galaxy
from navigator.generate.replacement import replace_interior
from navigator.players.campaign import players_campaign
from navigator.players.cards import card_of
from navigator.rulesets import rulebook


def sector(rules="cepheus", *, id="s", shared=True, star="yellow", **details):
    facts = {"shared" if shared else "details": tuple((key, str(value)) for key, value in details.items())}
    system = System(id=id, name="Tamsin", x=0.0, y=0.0, star=star, **facts)
    return Campaign(rulebook().settings_for(rules, "c"), [system, Ship(id="ship", location=Location(system=id))])


def built(campaign, seed=""):
    [system] = campaign.systems
    campaign.apply(check_edit(campaign, replace_interior(campaign, system, seed, rulebook().schemas)))
    return campaign


def census(campaign):
    return Counter(one.kind for one in (*campaign.places.values(), *campaign.terrain.values()))


@pytest.mark.parametrize("seed", range(8))
def test_a_traveller_world_with_no_starport_has_its_giants_and_belts_and_no_port(seed):
    campaign = built(sector(UWP="X559000-0", PBG="022", Stars="K5 V", Worlds=11, star="orange"), seed)
    kinds, world = census(campaign), main_world(campaign, "s")
    assert [kinds[kind] for kind in ("star", "gas-giant", "asteroid-belt", "planet", "base")] == [1, 2, 2, 7, 0]
    assert (world.name, world.diameter, world.atmosphere, world.water) == ("Tamsin", 8000, "thin", 90)
    assert starport(campaign, "s") is None and water_worlds(campaign, "s") == [world]
    assert {place.id for place in campaign.places.values() if place.has_fuel} == {
        giant.id for giant in gas_giants(campaign, "s")
    }
    assert campaign.systems["s"].model == "orbits" and not any(place.square for place in campaign.places.values())
    assert campaign.ships["ship"].location == anchored(campaign, Location(system="s")) == location_of(world)
    assert len({one.name for one in campaign.places.values()}) == len(campaign.places)


@pytest.mark.parametrize(
    ("uwp", "bases", "named", "sells"),
    [
        ("A788899-C", "NS", {"Highport", "Naval Base", "Scout Base"}, True),
        ("B000500-9", "A", {"Highport", "Naval Base", "Scout Base"}, True),
        ("c430698-9", "", {"Starport"}, True),
        ("E200100-5", "KM", {"Starport", "Naval Base", "Military Base"}, False),
    ],
)
def test_the_starport_and_bases_are_the_main_worlds(uwp, bases, named, sells):
    campaign = built(sector(UWP=uwp, Bases=bases, PBG="100"))
    world, found = main_world(campaign, "s"), [one for one in campaign.places.values() if one.kind == "base"]
    assert {base.name for base in found} == {f"Tamsin {name}" for name in named}
    assert {base.parent for base in found} == {world.id} and not gas_giants(campaign, "s")
    assert starport(campaign, "s") == (world if sells else None)
    belts = [one.band for one in campaign.terrain.values() if one.kind == "asteroid-belt"]
    assert [band.inner < world.orbit.radius < band.outer for band in belts] == [True] * (uwp[1] == "0")


def test_companions_have_their_colours_and_a_satellite_world_circles_a_listed_giant():
    campaign = built(sector(UWP="A788899-C", PBG="703", Stars="F7 V BD M3 V D", Remarks="Ri Sa", star="white"))
    stars = [place.star for place in campaign.places.values() if place.kind == "star"]
    assert stars == [None, "red", "red", "white-dwarf"] and 1.1 < campaign.systems["s"].mass < 1.3
    assert len(giants := gas_giants(campaign, "s")) == 3
    assert campaign.places[main_world(campaign, "s").parent] in giants


@pytest.mark.parametrize(
    "details", [{"UWP": "???????-?", "PBG": "???"}, {"UWP": "XZZZZZZ-Z", "PBG": "WWW"}, {"PBG": ""}]
)
def test_unknown_and_outlandish_digits_still_give_a_system(details):
    assert main_world(decode(encode(built(sector(Worlds="9999", Stars="?", **details)))), "s").name == "Tamsin"


def test_other_maps_give_whatever_their_details_do():
    details = {"Diameter (km)": "12,240", "gravity": "1.1 g", "moons": 4, "position": 6, "year": 368, "suns": 2}
    campaign = built(sector("ffg", sun="Old Lamp", Atmosphere="Very thin", gas_giants=1, **details))
    world = main_world(campaign, "s")
    assert (world.diameter, world.gravity, world.atmosphere) == (12_240, 1.1, "very-thin")
    assert ellipse_of(campaign, world).period == 368 * 24
    assert sum(one.kind == "moon" and one.parent == world.id for one in campaign.places.values()) == 4
    planets = [one for one in campaign.places.values() if one.kind in ("planet", "gas-giant")]
    assert sorted(planets, key=lambda one: one.orbit.radius).index(world) == 5
    assert [one.name for one in campaign.places.values() if one.kind == "star"] == ["Old Lamp", "Tamsin B"]
    assert census(campaign)["gas-giant"] == 1


def test_it_is_the_same_each_time_even_in_another_import_of_the_map():
    first, again, other = (built(sector(id=id, UWP="C559000-0", PBG="022")) for id in ("s", "s", "t"))
    assert first == again and not first.places.keys() & other.places.keys()
    assert [(one.name, one.orbit) for one in first.places.values()] == [
        (one.name, one.orbit) for one in other.places.values()
    ]


def test_bases_and_names_from_details_that_are_not_shared_stay_the_gms():
    campaign = built(sector(shared=False, UWP="A788899-C", Bases="P", sun="Traitor's Lamp"))
    text = encode(players_campaign(rulebook(), campaign)).decode()
    assert "Tamsin Pirate Base" in [one.name for one in campaign.places.values()]
    assert not any(secret in text for secret in ("Pirate", "Traitor", "A788899"))


def test_a_systems_card_shows_its_main_world_once_the_players_know_it():
    campaign = built(sector(UWP="X559000-0"))
    world = main_world(campaign, "s")
    card = card_of(campaign, players_campaign(rulebook(), campaign), "s")
    assert (card.title, card.subject.id, card.star) == ("Tamsin", world.id, "")
    assert {("Diameter", "8,000 km"), ("Water", "90%"), ("UWP", "X559000-0")} <= set(card.facts)
    campaign.apply(campaign.edit("", [replace(world, known="detected")]))
    assert card_of(campaign, players_campaign(rulebook(), campaign), "s").star == "yellow"


@pytest.mark.parametrize("rules", rulebook().names)
def test_only_a_game_with_a_nav_map_gets_one_and_new_campaigns_move(rules):
    campaign = generate_galaxy(rulebook(), 4, 1, rules, interiors=True)
    on_nav_map = rules in ("wcrpg", "jumps")
    assert {system.model for system in campaign.systems.values()} == {"nav" if on_nav_map else "orbits"}
    assert any(place.square for place in campaign.places.values()) == on_nav_map
    assert campaign.settings.planets_move


def test_a_system_that_format_2_generated_now_travels_by_its_orbits():
    campaign = built(sector("wcrpg"))
    campaign.apply(campaign.edit("", [replace(rulebook().settings_for("cepheus", "c"), planets_move=False)]))
    old = json.loads(encode(campaign)) | {"version": 2}
    assert decode(json.dumps(old).encode()).systems["s"].model == "orbits"
    old["settings"]["local"] = "wcrpg"
    assert decode(json.dumps(old).encode()).systems["s"].model == "nav"


def test_the_command_line_builds_one_system_and_will_not_build_over_it_unasked(tmp_path, capsys):
    first, second = tmp_path / "a.starmap", tmp_path / "b.starmap"
    save(sector(UWP="X559000-0", PBG="022"), first)
    assert main(["generate", "--into", str(first), "--system", "tamsin", "--out", str(second), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["systems"] == 1 and len(gas_giants(load(second), "s")) == 2
    again = ["generate", "--into", str(second), "--out", str(first), "--force"]
    for flags, cause in (
        (["--system", "Tamsin"], "--replace"),
        (["--system", "Nowhere"], "No system"),
        ([], "--system NAME"),
        (["--system", "Tamsin", "--systems", "5"], "--systems"),
    ):
        assert main([*again, *flags]) == 2 and cause in capsys.readouterr().err
    assert not load(first).places
