"""Answers that were once false for wings, dates and the GM's own hazards. Each figure is worked out from the rules.

A standard ship flies 36 squares an hour, burns a point of fuel in 5, and has a Piloting DC of 35 less its whole hours.
"""

import json

import pytest

from navigator.campaign.parts.dates import Closure, Dates
from navigator.campaign.parts.fleet_state import Call, Timetable
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.own_parts import Hazard, Store
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Region, Ship, System, Terrain
from navigator.campaign.trips import Course
from navigator.cli import main
from navigator.files.saving import save
from navigator.players.advice import first_choice, options
from navigator.rulesets import rulebook
from navigator.travel.fly.fleet.intercepts import intercept
from tests.travel.flown import assert_as_flown
from tests.travel.sectors import at, chain, changed, kinds, lane, passed, place, plan, row, sector, three_systems

ACE = {"wcrpg": {"piloting": 200, "stealth": 200}}
BARE = {"shields": 0, "full_shields": 0, "armor": 0}
FIVE_D10_UNDER_20 = 0.10998  # 10,998 of the 100,000 ways


def add(campaign, *records):
    campaign.apply(campaign.edit("", records))
    return campaign


def wingman(campaign, id="Lark", **fields):
    return Ship(id=id, name=id, location=campaign.ship.location, leader="ship", crewed=True, **fields)


def closed(**dates):
    return Closure(announced=True, **dates)


def dusty_wing():
    dust = Terrain(id="dust", system="B", kind="dense-dust", shape=Circle((35.0, 50.0), 3.0))
    campaign = three_systems(location=at("A-world"), rules=ACE, crewed=True)
    return add(campaign, dust, wingman(campaign, hull=20, **BARE))


def to_the_jump(closure):
    """Two hours to the jump point, at DC 33."""
    places = place("A-world", 10, 10, "planet"), place("A-out", 82, 10, "jump-point")
    return sector(row("AB"), *places, lane("AB", a_point="A-out", closed=closure), location=at("A-world"))


def command(tmp_path, capsys, campaign, *words):
    save(campaign, tmp_path / "game.starmap")
    assert main([words[0], str(tmp_path / "game.starmap"), *words[1:], "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_wing_is_destroyed_if_any_ship_is_and_each_has_its_own_endings():
    endings = plan(dusty_wing(), "C-world").endings
    assert (endings.arrives, endings.destroyed) == pytest.approx((FIVE_D10_UNDER_20, 1 - FIVE_D10_UNDER_20))
    assert [one.arrives for one in endings.ships] == pytest.approx([1, FIVE_D10_UNDER_20])
    assert endings.exact


def test_two_frail_ships_each_roll_their_own_damage():
    campaign = dusty_wing()
    add(campaign, wingman(campaign, "Merlin", hull=20, **BARE))
    assert plan(campaign, "C-world").endings.arrives == pytest.approx(FIVE_D10_UNDER_20**2, abs=0.001)


def test_the_wing_flies_on_when_its_leader_is_lost():
    campaign = changed(changed(dusty_wing(), "ship", hull=4, **BARE), "Lark", hull=200, rules=ACE)
    journey = plan(campaign, "C-world")
    assert [(one.arrives, one.destroyed) for one in journey.endings.ships] == [(0, 1), (1, 0)]
    assert_as_flown(campaign, journey, 5)


def test_route_and_fly_take_the_route_offered_first_and_report_each_ship(tmp_path, capsys):
    campaign = dusty_wing()
    assert command(tmp_path, capsys, campaign, "route", "--to", "C-world")["odds"]["arrives"] == 1
    fastest = command(tmp_path, capsys, campaign, "route", "--to", "C-world", "--by", "time")
    assert fastest["ships"]["Lark"]["destroyed"] == pytest.approx(1 - FIVE_D10_UNDER_20)
    changed(campaign, "Lark", hull=4)
    flown = command(tmp_path, capsys, campaign, "fly", "--to", "C-world", "--by", "time", "--seed", "1")
    assert (flown["arrived"], flown["status"]) == (False, "destroyed")
    assert [(one["arrived"], one["status"]) for one in flown["ships"].values()] == [
        (True, "ready"),
        (False, "destroyed"),
    ]
    assert command(tmp_path, capsys, campaign, "fly", "--to", "C-world", "--seed", "1")["arrived"]


@pytest.mark.parametrize(("hull", "first"), [(39, "Safest route"), (46, "Direct")])
def test_a_route_is_offered_first_if_it_saves_half_a_point_of_losses(hull, first):
    """5d10 reaches 39 in 4.3% of throws, and 46 in 0.13%."""
    dust = Terrain(id="dust", system="A", kind="dense-dust", shape=Circle((40.0, 50.0), 1.0))
    start = Location(system="A", square=(0.0, 50.0))
    campaign = sector(row("AB"), place("A-nav", 80, 50), dust, location=start, hull=hull, **BARE)
    found = options(rulebook(), campaign, None, campaign.ship, Course(end=at("A-nav")))
    assert found[first_choice(found)].label == first


@pytest.mark.parametrize(("closes", "arrives"), [(2.4, 0.57), (2.25, 0.48)])
def test_a_closure_is_judged_against_every_time_of_arrival(closes, arrives):
    """A roll of 33 + n is n minutes late, so the rolls up to 56 are in time for 2 h 24 min."""
    endings = plan(to_the_jump(closed(start=closes)), "B").endings
    assert (endings.arrives, endings.astray, endings.missed) == pytest.approx((arrives, 1 - arrives, 1 - arrives))
    assert endings.exact


def test_the_safest_route_guards_against_coming_to_a_lane_before_it_opens():
    """A critical success, 00 to 03, is at least half an hour early."""
    campaign = to_the_jump(closed(end=1.9))
    assert plan(campaign, "B").endings.arrives == pytest.approx(0.96)
    safest = plan(campaign, "B", goal="safety")
    assert (safest.endings.arrives, safest.hours) == (1, 3)
    assert_as_flown(campaign, safest, 60)


def hypernova(**dates):
    places = place("B-in", 0, 50, "jump-point"), place("B-out", 90, 50, "jump-point")
    lanes = lane("AB", b_point="B-in"), lane("BC", a_point="B-out")
    star = Terrain(id="star", system="B", kind="hypernova", erupting=True, dates=Dates(announced=True, **dates))
    return sector(row("ABCD"), *places, *lanes, star, rules=ACE)


def test_a_hypernova_on_the_way_is_in_the_odds_and_the_safest_route_goes_round_it():
    """Only a critical success, 00 to 20 at DC 208, takes enough off the 2½ hours across B."""
    campaign = add(hypernova(start=2.0), lane("AD", hours=3.0), lane("DC", hours=3.0))
    assert plan(campaign, "C").endings.destroyed == pytest.approx(0.79)
    safest = plan(campaign, "C", goal="safety")
    assert (passed(safest), safest.hours, safest.endings.arrives) == ("DC", 6, 1)


def test_the_safest_route_waits_for_a_hazard_to_end():
    safest = plan(hypernova(end=10.0), "C", goal="safety")
    assert (kinds(safest)[0], safest.endings.arrives) == ("wait-until", 1)
    assert safest.hours == pytest.approx(10 + 2.5 + 1)


def test_a_supernova_that_erupts_on_the_way_uses_the_check_already_rolled():
    """DC 33 fails 66 times in 100. The shockwave is at most 2,000, which this hull outlasts."""
    star = Terrain(id="star", system="A", kind="supernova", erupting=True, dates=Dates(start=0.5))
    campaign = changed(add(to_the_jump(None), star), "ship", hull=5000)
    journey = plan(campaign, "A-out")
    assert journey.endings.destroyed == pytest.approx(0.66)
    assert_as_flown(campaign, journey, 80)


@pytest.mark.parametrize("way_round", [False, True])
def test_a_route_waits_for_a_lane_to_open(way_round):
    lanes = lane("AB", hours=10.0), lane("BC", hours=10.0, closed=closed(end=11.0))
    campaign = sector(row("ABCD"), *lanes, *(chain("ADC", hours=200.0) if way_round else ()))
    journey = plan(campaign, "C")
    assert (journey.hours, journey.refusal, kinds(journey)) == (21, "", ["jump", "wait-until", "jump"])
    assert_as_flown(campaign, journey, 2)


def test_a_route_goes_round_where_waiting_is_slower_with_one_note_for_all_the_lanes():
    lanes = [*chain("ABCD", hours=1.0, closed=closed(end=500.0)), *chain("AED", hours=20.0)]
    journey = plan(sector(row("ABCDE"), *lanes), "D")
    assert (passed(journey), [note.text for note in journey.notes]) == ("ED", ["Goes round 3 closed lanes"])


def test_the_plan_and_the_flight_come_to_a_system_on_an_ffg_jump_at_the_same_hour():
    """Three squares of minor route at class 2 are 108 hours, and B is halfway."""
    lanes = lane("AB"), lane("BC", closed=closed(end=65.0))
    campaign = sector(row("ABC", 1600.0), *lanes, ruleset="ffg", local="plain")
    journey = plan(campaign, "C", lanes_only=True)
    assert journey.hours == pytest.approx(65 - 54 + 108)
    assert 0 < journey.endings.arrives < 1
    assert_as_flown(campaign, journey, 150)


def test_the_safest_wait_lasts_only_until_the_luckiest_ship_would_find_the_lane_open():
    """B is 54 hours out by the plan. A good roll gets there sooner, but none in a quarter of that time."""
    lanes = lane("AB"), lane("BC", closed=closed(end=65.0))
    campaign = sector(row("ABC", 1600.0), *lanes, ruleset="ffg", local="plain")
    journey = plan(campaign, "C", lanes_only=True, goal="safety")
    assert journey.endings.arrives == 1
    assert 65 - 54 < journey.stages[0].plan.hours < 65 - 54 / 4
    assert_as_flown(campaign, journey, 100)


def test_the_safest_route_finds_the_one_clear_way_among_many_deadly_ones():
    stars = {"A": (0.0, 0.0), "Z": (20.0, 0.0)} | {name: (10.0, 3.0 * n) for n, name in enumerate("BCDEFGHIJ")}
    deadly = Hazard(damage="9000", always=True)
    regions = [Region(id=f"over {name}", shape=Circle(stars[name], 0.5), hazard=deadly) for name in "BCDEFGHI"]
    lanes = [one for name in "BCDEFGHIJ" for one in chain(f"A{name}Z", hours=9.0 if name == "J" else 1.0)]
    safest = plan(sector(stars, *lanes, *regions), "Z", goal="safety")
    assert (passed(safest), safest.endings.arrives, safest.notes) == ("JZ", 1, ())


def test_the_safest_route_steers_round_hazards_however_many_systems_have_them():
    campaign = three_systems(location=at("A-world"), rules=ACE)
    others = [System(id=f"z{n}", x=50.0 + n, y=50.0) for n in range(40)]
    mines = Hazard(damage="900", always=True)
    fields = [
        Terrain(id=f"in {one}", system=one, hazard=mines, shape=Circle((35.0, 50.0), 5.0))
        for one in ("B", *(z.id for z in others))
    ]
    assert plan(add(campaign, *others, *fields), "C-world", goal="safety").endings.arrives == 1


@pytest.mark.parametrize("lark", [{"fuel": 12.0}, {"fuel": 30.0, "rules": {"wcrpg": {"squares_a_point": 2}}}])
def test_fuel_stops_serve_the_whole_wing(lark):
    campaign = three_systems(location=at("A-world"), rules=ACE)
    journey = plan(add(campaign, wingman(campaign, **lark)), "C-world")
    assert "refuel" in kinds(journey)
    assert journey.endings.arrives == 1 and all(one.arrives == 1 for one in journey.endings.ships)


def test_a_slower_drive_in_the_wing_does_not_empty_the_leaders_tank():
    rules = {"psiwars": {"rating": 3, "burnt": 1}}
    campaign = sector(row("AB", 30.0), lane("AB"), ruleset="psiwars", local="plain", rules=rules)
    journey = plan(add(campaign, wingman(campaign, rules={"psiwars": {"rating": 1}})), "B")
    assert (kinds(journey), journey.hours) == (["skip"], 3.5)


def test_with_one_roll_the_worst_engine_damage_counts():
    campaign = to_the_jump(None)
    add(campaign, wingman(campaign, rules={"wcrpg": {"engine_damage": 10}}))
    assert plan(campaign, "A-out").stages[0].plan.values["dc"] == 35 - 2 - 10


def test_a_failed_landing_has_not_arrived(tmp_path, capsys):
    campaign = changed(to_the_jump(None), "ship", location=at("A-out"))
    flown = command(tmp_path, capsys, campaign, "fly", "--to", "A-world", "--land", "--roll", "20", "--roll", "99")
    assert (flown["arrived"], flown["status"]) == (False, "ready")


def test_a_ship_adrift_limps_in_before_it_goes_anywhere():
    adrift = {
        "status": "adrift",
        "location": Location(system="A", square=(0.0, 50.0)),
        "rules": {"brp": {"drifted": 2}},
    }
    journey = plan(
        sector(row("AB"), place("A-world", 50, 50, "planet"), ruleset="brp", local="plain", **adrift), "A-world"
    )
    assert (kinds(journey), journey.hours) == (["limp"], 48)


def test_an_intercept_finds_a_narrow_first_chance():
    """The quarry passes 5 squares off at 52 minutes, and the hunter needs 42 for those."""
    table = Timetable(calls=(Call(at=Location(system="B")),))
    quarry = Ship(id="quarry", location=Location(system="A", square=(0.0, 50.0)), timetable=table)
    start = Location(system="A", square=(31.0, 55.0))
    gate = place("A-out", 99, 50, "jump-point"), lane("AB", a_point="A-out", one_way=True)
    campaign = sector(row("AB"), *gate, quarry, location=start, speed=20.0, rules=ACE, crewed=True)
    _, hour = intercept(rulebook(), campaign, campaign.ship, Course(end=start, quarry="quarry"))
    assert 42 / 60 < hour < 51 / 60


def test_stores_that_may_run_out_are_part_of_the_answer():
    """Air for 2 h 30 min is too little from 31 minutes late, which is a roll of 64 or more."""
    campaign = changed(to_the_jump(None), "ship", stores=(Store(name="Air", left=2.5, per_day=24.0),))
    (short,) = plan(campaign, "A-out").endings.shortages
    assert (short.store, short.chance, short.lasts) == ("Air", pytest.approx(0.36), 2.5)


def test_the_last_ship_flies_on_when_the_leader_and_its_heir_are_lost_to_one_blow():
    """The mines do 50 damage to each ship, and only Merlin has more hull than that."""
    mines = Terrain(id="mines", system="B", hazard=Hazard(damage="50", always=True), shape=Circle((35.0, 50.0), 5.0))
    campaign = three_systems(location=at("A-world"), rules=ACE, crewed=True, hull=30, **BARE)
    add(campaign, mines, wingman(campaign, hull=30, **BARE), wingman(campaign, "Merlin", hull=200, **BARE))
    journey = plan(campaign, "C-world")
    assert [(one.destroyed, one.arrives) for one in journey.endings.ships] == [(1, 0), (1, 0), (0, 1)]
    assert_as_flown(campaign, journey, 3)
