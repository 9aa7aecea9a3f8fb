"""What the players' campaign holds of other ships. One at 100 kps flies 36 squares an hour."""

from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from navigator.campaign.parts.dates import Closure
from navigator.campaign.parts.fleet_state import Sensors, Sighting
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.own_parts import Store
from navigator.campaign.records import Faction, Lane, Place, Ship, System
from navigator.files.format import decode, encode
from navigator.generate.galaxy import generate_galaxy
from navigator.play.gate import for_players
from navigator.players import ships
from navigator.rulesets import rulebook
from navigator.travel.fly.reveals import revealing
from navigator.travel.fly.sightings import sighted
from tests.play.table import Table
from tests.play.test_fleet import game, other, players, schedule, square
from tests.travel.sectors import at, lane, row, sector


@pytest.mark.parametrize("announced", [False, True])
def test_even_a_friends_timetable_is_known_only_if_it_is_announced(announced):
    table = schedule((square(46, 10), 5), departs=100.0, announced=announced)
    played = game(Faction(id="F"), other("Friend", square(10, 10), faction="F", timetable=table), faction="F")
    hours = [fix.hour for fix in players(played).ships["Friend"].foreseen]
    assert hours == ([100, pytest.approx(101)] if announced else [])


def liner_across(closed):
    lanes = [lane("AB"), lane("AD", hours=50), lane("DC")]
    systems = row("ABC") | {"D": (10.0, 30.0)}
    liner = other("Liner", at("A"), rules={}, timetable=schedule((at("C"), 0), departs=100.0, announced=True))
    return Table(sector(systems, *lanes, Lane(id="BC", a="B", b="C", closed=closed), liner, crewed=True))


def test_an_announced_timetable_goes_the_way_that_they_expect():
    open_way, secretly_shut, shut = (
        players(liner_across(closed)).ships["Liner"].foreseen for closed in (None, Closure(secret=True), Closure())
    )
    assert secretly_shut == open_way
    assert {fix.at.system for fix in open_way} == {"A", "B", "C"}
    assert {fix.at.system for fix in shut} == {"A", "D", "C"}


def out_of_sight(whole):
    carrier = other("Raider", square(45, 54), berths=2, stores=(Store(name="Air", left=50.0),))
    seen = sighted(carrier, 0.0) if whole else Sighting(hour=0.0, at=carrier.location)
    gone = replace(carrier, location=square(99, 99), last_seen=seen)
    fighter = other("Fighter", square(99, 99), aboard="Raider", home="Raider")
    return game(gone, fighter, location=square(36, 50), sensors=Sensors(nav=10.0))


@pytest.mark.parametrize("whole", [True, False])
def test_nothing_changes_about_a_ship_out_of_sight_or_those_that_launch_from_it(whole):
    table = out_of_sight(whole)
    before = encode(players(table))
    worn = replace(table.named("Raider"), stores=(Store(name="Air", left=3.0),), rules={"wcrpg": {"engine_damage": 40}})
    table.session.put("Unseen", worn, replace(table.named("Fighter"), aboard="", fuel=7.0))
    assert encode(players(table)) == before
    table.reopen()
    assert decode(encode(players(table))) == decode(before)
    assert players(table).ships["Fighter"].location == square(45, 54)


def test_a_ship_is_kept_whole_as_it_was_last_seen():
    table = out_of_sight(whole=True)
    table.session.put("Taken", replace(table.named("Raider"), name="Prize", speed=5.0, stores=()))
    seen = players(table).ships["Raider"]
    assert (seen.name, seen.speed, seen.stores[0].left, seen.last_seen.whole) == ("Raider", 100, 50, None)


@pytest.mark.parametrize(
    "since",
    [{"aboard": "Lair"}, {"status": "lost", "believed": square(1, 1)}, {"name": "Cabal Prize", "faction": "cabal"}],
)
def test_a_ship_out_of_sight_stays_as_it_was_though_it_is_taken_or_lost(since):
    table = out_of_sight(whole=True)
    secrets = Faction(id="cabal", name="Cabal", known="hidden"), other("Lair", square(99, 99), known="hidden", berths=1)
    table.session.put("Prepare", *secrets)
    before = players(table).ships["Raider"]
    table.session.put("Unseen", replace(table.named("Raider"), **since))
    assert players(table).ships["Raider"] == before == for_players(rulebook(), table.campaign).campaign.ships["Raider"]


def test_a_fighter_is_placed_once_it_is_in_range_or_the_gm_reveals_it():
    table = out_of_sight(whole=True)
    table.session.put("Near", replace(table.named("Fighter"), aboard="", location=square(40, 50)))
    assert players(table).ships["Fighter"].location == square(40, 50)
    table.session.put("Far", replace(table.named("Fighter"), location=square(90, 90)))
    table.session.apply(revealing(table.campaign, [table.named("Fighter")], "charted"))
    assert players(table).ships["Fighter"].location == square(90, 90)


def test_a_place_that_is_revealed_replans_only_the_timetables_that_pass_through_its_system(monkeypatch):
    campaign = generate_galaxy(rulebook(), 6, 1, "ffg")
    start, end, *_ = campaign.systems
    calls = schedule((Location(system=end), 0), departs=100.0, announced=True)
    liner = Ship(id="Liner", location=Location(system=start), timetable=calls)
    buoys = [Place(id=f"buoy at {id}", system=id, kind="nav-point", known="hidden") for id in (end, "Far")]
    campaign.apply(campaign.edit("", [liner, System(id="Far", x=9e4, y=9e4), *buoys]))
    table = Table(campaign)
    assert table.session.players().ships["Liner"].foreseen
    monkeypatch.setattr(ships, "_way", planning := Mock(wraps=ships._way))
    for buoy, plans in zip(reversed(buoys), (0, 1), strict=True):
        table.session.put("Reveal", replace(buoy, known="charted"))
        assert planning.call_count == plans
