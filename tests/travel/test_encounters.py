from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Encounter
from navigator.files.format import encode
from navigator.travel.fly import encounters, logbook
from tests.travel.test_flights import GATE, HOURS, ON_TIME
from tests.travel.voyages import Game


@pytest.fixture
def game():
    """The sample, with nothing planned and nobody to meet by chance."""
    game = Game()
    game.apply(game.campaign.edit("Clear", drop=list(game.campaign.encounters.values())))
    settings = game.campaign.settings
    game.put(settings, rules=settings.rules | {"wcrpg": settings.rules.get("wcrpg", {}) | {"encounter_cap": 0}})
    return game


def plan(game, where="", hour=None):
    at = game.at(where) if where else None
    game.put(
        Encounter(id="planned", name="Ambush", hour=hour, system=at.system if at else "", place=at.place if at else "")
    )


@pytest.mark.parametrize("name", ["wcrpg", "psiwars", "ffg", "moo3", "brp"])
def test_groups_are_within_100_si_of_the_ship(name):
    game = Game(name)
    for seed in range(20):
        group = [game.campaign.roster[id] for id in encounters.compose(game.campaign, game.ship, Random(seed))]
        assert abs(sum(craft.si for craft in group) - game.ship.si) <= 100


def sides_met(game, draws=400):
    groups = (encounters.compose(game.campaign, game.ship, Random(seed)) for seed in range(draws))
    return Counter(one for group in groups for one in {game.campaign.roster[id].faction for id in group})


def test_groups_are_mostly_the_territorys_own_but_also_traders_and_raiders(game):
    territory = next(one for one in game.campaign.regions.values() if one.kind == "territory")
    game.apply(game.campaign.edit("Clear", drop=[one for one in game.campaign.regions.values() if one != territory]))
    home = game.campaign.systems[game.ship.location.system]
    holder, raider = game.ship.faction, game.named("Ashen Reavers").id
    game.put(territory, shape=Circle((home.x, home.y), 1.0), faction=holder)
    assert sides_met(game) == pytest.approx({holder: 240, "": 100, raider: 60}, abs=30)
    game.put(game.campaign.settings, traders=0, raiders=0)
    assert sides_met(game, 20) == {holder: 20}


def test_groups_match_the_si_that_damage_has_left(game):
    game.put(game.ship, si=900, shields=0, armor=50, hull=1)  # of 300 and 250; the hull does not count
    assert encounters.current_si(game.ship) == 400
    for seed in range(20):
        group = encounters.compose(game.campaign, game.ship, Random(seed))
        assert 300 <= sum(game.campaign.roster[id].si for id in group) <= 500


@pytest.mark.parametrize(("shown_as", "read"), [("", "Unidentified craft"), ("A distress call", "A distress call")])
def test_using_an_encounter_keeps_the_gms_label_private(game, shown_as, read):
    game.put(met := Encounter(id="met", name="Ambush at Nav 3", shown_as=shown_as, state="met", ship=game.ship.id))
    game.apply(encounters.used(game.campaign, met))
    assert (game.entry.truth.outcome, game.entry.told.outcome) == ("Ambush at Nav 3", read)
    assert b"Ambush" not in encode(game.players)


@pytest.mark.parametrize(("until", "fires"), [(14 + HOURS - 0.01, False), (14 + HOURS + 0.01, True)])
def test_a_planned_encounter_lies_in_wait_only_until_its_date(game, until, fires):
    plan(game, GATE)
    game.put(game.campaign.encounters["planned"], until=until)
    game.set_out(GATE, ON_TIME)
    game.finish()
    assert bool(game.waiting) == fires


def test_a_random_encounter_pauses_a_trip_that_is_played_out(game):
    game.set_out(GATE, "99")  # lost: twice as long, with an encounter halfway
    assert game.advance().paused
    assert (game.flight.flown, len(game.waiting)) == (pytest.approx(HOURS), 1)
    assert not game.advance().paused
    assert game.ship.location == game.at(GATE)


def test_an_encounter_is_the_gms_alone_until_it_is_used(game):
    game.set_out(GATE, "99")
    game.advance()
    first = game.waiting[0]
    game.apply(encounters.rerolled(game.campaign, first, Random(1)))
    met = game.waiting[0]
    assert sorted(met.group) != sorted(first.group)
    craft = game.campaign.roster[met.group[0]].name
    assert craft.encode() not in encode(game.players)
    assert b"ncounter:" not in encode(game.players)
    game.apply(encounters.used(game.campaign, met))
    assert craft in logbook.latest(game.players).told.outcome
    assert not game.campaign.encounters
    game.finish()
    assert logbook.latest(game.players).told.title == "Transit"


def test_a_used_encounter_does_not_name_the_craft_of_a_hidden_faction(game):
    craft = next(one for one in game.campaign.roster.values() if one.faction)
    game.put(game.campaign.factions[craft.faction], known="hidden")
    game.put(met := Encounter(id="met", state="met", ship=game.ship.id, group=(craft.id, craft.id), notes="A trap"))
    game.apply(encounters.used(game.campaign, met))
    assert (game.entry.truth.outcome, game.entry.told.outcome) == (f"2 × {craft.name}", "2 × Unidentified craft")
    assert game.campaign.encounters["met"] == replace(met, state="over")


@pytest.mark.parametrize(
    ("where", "hour", "fires"),
    [
        (GATE, None, HOURS),
        ("Nav 1", None, HOURS / 3),
        ("Nav 1", 14.1, HOURS / 3),
        ("Nav 1", 16, None),  # the ship has passed by then
        ("Nav 2", None, None),
        ("Tithe", None, None),  # a moon of the planet that it leaves
        ("Veyra", None, HOURS / 2),
        ("Oss", None, None),
        ("", 15.25, 1.25),
        ("Veyra", 16, 2),
        ("", 40, None),
    ],
)
def test_a_planned_encounter_fires_at_its_place_or_hour(game, where, hour, fires):
    game.put(game.named("Nav 1"), square=(73.0, 67.0))  # a third of the way
    plan(game, where, hour)
    game.set_out(GATE, ON_TIME)
    passing = game.advance(halting=False)
    assert (passing.paused, len(game.waiting)) == (fires is not None, fires is not None)
    assert passing.hours == pytest.approx(fires or HOURS)


def test_one_planned_for_a_place_and_an_hour_finds_a_ship_waiting_there(game):
    plan(game, "Harrow", 17)
    game.act("wait", 8)
    assert game.advance(halting=False).paused
    assert game.clock == 17


def test_one_planned_in_a_system_on_the_way_fires_there():
    game = Game("moo3")
    game.set_out("The Loom")
    passed = game.flight.step.hops[0].target
    game.put(Encounter(id="planned", system=passed))
    game.advance(halting=False)
    assert (game.ship.location.system, [one.id for one in game.waiting]) == (passed, ["planned"])


def test_a_lost_ship_does_not_meet_what_waits_where_it_was_bound():
    game = Game("brp")
    game.put(Encounter(id="planned", system=game.named("Plowshare").id))
    game.put(game.ship, rules={"brp": {"navigation": 1}})
    game.set_out("Plowshare", "100")
    game.finish()
    assert (game.ship.status, game.waiting) == ("lost", [])


def test_another_ship_does_not_spring_what_is_planned_for_the_players(game):
    plan(game, "Nav 2")
    game.put(game.campaign.settings, active_ship=game.named("Magpie").id)
    game.set_out("Nav 2", ON_TIME)
    game.finish()
    assert (game.ship.location, game.waiting) == (game.at("Nav 2"), [])
