"""Ships together and apart. One at 100 kps flies 36 squares an hour, and burns a point of fuel in 5."""

import math

import pytest
from msgspec.structs import replace

from navigator.campaign.parts.fleet_state import Call, Sensors, Timetable
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Lane, Ship, Terrain
from navigator.campaign.trips import Order
from navigator.play.discoveries import on_offer
from navigator.play.fleet import Fleet
from navigator.play.postings import postings
from navigator.rulesets import rulebook
from navigator.travel.fly import encounters
from navigator.travel.fly.fleet.contacts import card_text
from navigator.travel.plan.supplies import outlook
from navigator.travel.stages.upkeep import offered
from navigator.travel.words.entries import account_of
from tests.play.table import Table
from tests.travel.sectors import at, lane, place, row, sector

ACE = {"wcrpg": {"piloting": 80, "stealth": 200}}


def square(x, y):
    return Location(system="A", square=(float(x), float(y)))


def other(id, where, **fields):
    return Ship(**{"id": id, "name": id, "location": where, "rules": ACE, **fields})


def schedule(*stops, **fields):
    return Timetable(calls=tuple(Call(at=stop, wait=wait) for stop, wait in stops), **fields)


def game(*records, **ship):
    ship = {"location": square(0, 50), "crewed": True, "rules": ACE, **ship}
    campaign = sector(row("AB"), place("A-nav", 72, 50), *records, **ship)
    campaign.apply(campaign.edit("", [replace(campaign.settings, active_ship="ship")]))
    return Table(campaign)


def act(table, label):
    next(one for one in Fleet(table.plotter).acts(table.ship) if one.label.startswith(label)).run()


def players(table):
    return table.on_air.shown().campaign


def clock(table):
    return table.campaign.settings.clock


def contacts(table):
    return [card_text(table.campaign, one) for one in encounters.waiting(table.campaign) if one.other]


def wing(**lark):
    return game(other("Lark", square(0, 50), crewed=True, leader="ship", **lark))


def test_a_wing_flies_at_its_slowest_on_one_roll_and_each_burns_its_own_fuel():
    table = wing(speed=50.0, rules={"wcrpg": {"piloting": 0, "squares_a_point": 2.0}})
    table.plot_to("A-nav")
    table.roll("50")
    lark = table.named("Lark")
    assert clock(table) == pytest.approx(4)
    assert (lark.location, lark.leader, lark.status) == (table.ship.location, "ship", "ready")
    assert (table.ship.fuel, lark.fuel) == (140 - 14, 140 - 36)
    assert [entry.account.roll for entry in table.campaign.log.values()] == ["50"]


def test_where_each_rolls_the_wing_arrives_with_its_latest_ship():
    table = wing()
    Fleet(table.plotter).set_each_rolls(table.ship, True)
    table.plot_to("A-nav")
    table.roll("50", "93")  # DC 90 less 2 hours: failed by 5
    assert clock(table) == pytest.approx(2 + 5 / 60)
    assert table.named("Lark").location == table.ship.location == at("A-nav")


def test_each_ship_of_a_wing_takes_its_own_damage():
    dust = Terrain(id="dust", system="A", kind="dense-dust", shape=Circle((70.0, 50.0), 1.0))
    table = game(
        dust, other("Lark", square(0, 50), crewed=True, leader="ship", shields=0, full_shields=0, armor=0, hull=4)
    )
    table.plot_to("A-nav")
    table.plotter.choose(0)  # the way round the dust is offered first
    table.roll("50", "30")
    assert table.ship.status == "under-way"  # the loss halts the trip where it happens
    table.runner.advance("arrival")
    assert (table.ship.shields, table.ship.status) == (170, "ready")
    assert (table.named("Lark").status, table.named("Lark").leader) == ("destroyed", "")  # 5d10 is at least 5


def test_a_ship_without_the_fuel_stays_behind_and_the_plan_says_so():
    table = wing(fuel=3.0)
    table.plot_to("A-nav")
    assert "Lark stays behind" in [line.text for line in table.plotter.option.truth.stages[0].plan.warnings]
    table.roll("50")
    assert (table.named("Lark").location, table.named("Lark").leader) == (square(0, 50), "")


def test_a_wingman_peels_off_in_mid_flight_and_the_leader_flies_on():
    table = wing()
    table.runner.set_play_out(True)
    table.plot_to("A-nav")
    table.roll("50")
    table.runner.advance("hour")
    table.reopen()
    table.take("Lark")
    table.plotter.aim(square(36, 86))
    table.roll("50")
    table.runner.advance("arrival")
    assert (table.ship.location, table.ship.leader) == (square(36, 86), "")
    assert table.named("Kestrel").location == at("A-nav")


def test_ships_that_are_apart_cannot_form_a_wing():
    table = game(other("Lark", square(3, 54), crewed=True))
    table.session.select(["ship", "Lark"])
    Fleet(table.plotter).form_wing()
    assert table.said == ["Lark is 5 squares from Kestrel. Plot to it first, or move it there."]


def carrier_game(**ship):
    carrier = other("Vigil", square(0, 50), speed=25.0, berths=2, timetable=schedule((square(90, 50), 0)))
    return game(carrier, aboard="Vigil", **ship)


def test_a_ship_rides_its_carrier_launches_with_one_roll_and_comes_home_to_where_it_has_got():
    table = carrier_game()
    table.runner.advance("hour")
    assert table.ship.location == table.named("Vigil").location == square(9, 50)
    table.plotter.aim(square(9, 86))
    table.roll("50")
    assert (table.ship.aboard, table.named("Vigil").location) == ("", square(18, 50))
    table.plotter.chase(table.named("Vigil"))
    table.roll("50")
    # 36² + (9 + 9t)² = (36t)² gives t = 1.1333
    assert clock(table) == pytest.approx(3.1333, abs=0.03)
    assert contacts(table) == ["Kestrel meets Vigil"]
    act(table, "Dock")
    assert not contacts(table)
    table.plotter.take_action(
        *next(way for way in offered(rulebook(), table.campaign, table.ship) if way[1].kind == "refuel")
    )
    table.roll()
    assert (table.ship.fuel, table.ship.location) == (140, table.named("Vigil").location)


@pytest.mark.parametrize("roll", ["00", "50", "93"])
def test_an_intercept_ends_beside_its_quarry_whether_it_runs_early_or_late(roll):
    table = game(other("Convoy", square(50, 0), speed=40.0, timetable=schedule((square(50, 99), 0), announced=True)))
    table.plotter.chase(table.named("Convoy"))
    table.roll(roll)
    assert contacts(table) == ["Kestrel meets Convoy"]
    assert math.dist(table.ship.location.square, table.named("Convoy").location.square) < 0.76


def test_a_ship_that_no_lane_leads_to_says_why_it_cannot_be_caught():
    table = game(lane("AB", one_way=True), other("Runner", at("B")), location=at("B"))
    table.session.put("Move", replace(table.named("Runner"), location=at("A-nav")))
    table.plotter.chase(table.named("Runner"))
    assert table.plotter.problem.startswith("Runner cannot be caught. ")


def test_the_crew_plans_on_a_heading_and_only_the_gm_knows_of_the_turn():
    stops = schedule((square(50, 20), 0), (square(99, 20), 0))
    table = game(other("Convoy", square(50, 0), speed=40.0, timetable=stops))
    table.runner.advance("hour")
    table.plotter.chase(table.named("Convoy"))
    theirs, gms = table.plotter.options
    assert theirs.truth.course.end.square[0] == pytest.approx(50) and not theirs.secret
    assert gms.truth.course.end.square[1] == pytest.approx(20) and gms.secret
    assert players(table).ships["Convoy"].timetable is None


def test_between_the_stars_a_ship_is_met_at_the_first_system_that_can_be_reached_in_time():
    lanes = [lane(ends, hours=10.0) for ends in ("AB", "BC", "CD")]
    stops = schedule((at("C"), 2.0), (at("B"), 2.0), (at("A"), 0), announced=True)
    campaign = sector(row("ABCD"), *lanes, other("Mail", at("D"), timetable=stops), crewed=True)
    table = Table(campaign)
    table.plotter.chase(table.named("Mail"))
    table.runner.go("all")
    assert (table.ship.location, table.named("Mail").location, clock(table)) == (at("B"), at("B"), 22)


@pytest.mark.parametrize(("verb", "hours"), [("Escort", 2), ("Follow", 1)])
def test_a_convoy_waits_for_its_escort_and_not_for_a_shadow(verb, hours):
    table = game(other("Convoy", square(0, 50), timetable=schedule((square(36, 50), 0))), speed=50.0)
    act(table, verb)
    table.runner.advance_to(hours)
    assert table.named("Convoy").location == square(36, 50)
    assert (table.ship.location, table.ship.fuel) == (
        (square(36, 50), 133) if verb == "Escort" else (square(0, 50), 140)
    )


@pytest.mark.parametrize("steps", [1, 7])
def test_a_timetable_keeps_its_date_its_waits_and_its_loop_however_the_time_is_split(steps):
    stops = schedule((square(36, 0), 2.0), (square(0, 0), 1.0), departs=3.0, loop=True)
    table = game(other("Mail", square(0, 0), timetable=stops))
    for step in range(1, steps + 1):  # it leaves at 3, 8, 13…
        table.runner.advance_to(103.5 * step / steps)
    mail = table.named("Mail")
    assert mail.location.square == pytest.approx((18, 0)) and mail.fuel == 140 and not table.campaign.log
    assert postings(rulebook(), table.campaign)[1][3:] == ("Due at A 36x00", pytest.approx(104))


def test_a_timetable_that_goes_nowhere_does_not_hang_the_clock():
    table = game(other("Mail", square(0, 0), timetable=schedule((square(0, 0), 0), loop=True)))
    table.runner.advance_to(50)
    assert clock(table) == 50


def passing(known="hidden"):
    raider = other("Raider", square(72, 56), known=known, timetable=schedule((square(0, 56), 0), (square(0, 99), 0)))
    return game(raider, location=square(36, 50), sensors=Sensors(nav=10.0))


@pytest.mark.parametrize("step", [0.1, 1000])
def test_the_clock_halts_at_the_moment_of_contact_however_large_the_step(step):
    table = passing()
    while not contacts(table):
        table.runner.advance_to(clock(table) + step)
    assert clock(table) == pytest.approx(28 / 36)  # 6 squares to one side, so 8 ahead
    assert contacts(table) == ["Kestrel detects Raider"] and "Raider" not in players(table).ships


def test_time_does_not_run_past_an_unanswered_contact_without_asking():
    table = passing()
    table.runner.advance_to(9)
    table.runner.advance_to(9)
    assert table.runner.held_up and clock(table) < 1
    table.runner.pass_by()
    assert clock(table) == 9


def test_a_contact_out_of_range_stays_where_it_was_last_seen():
    table = passing()
    table.runner.advance_to(9)
    Fleet(table.plotter).answer(encounters.waiting(table.campaign)[0], "detected")
    table.runner.advance_to(9)
    seen = players(table).ships["Raider"]
    assert seen.location.square == pytest.approx((28, 56)) and seen.last_seen.hour == pytest.approx(44 / 36)
    assert (seen.name, seen.foreseen, table.named("Raider").location) == ("", (), square(0, 99))


def test_without_sensors_ships_pass_unseen():
    table = passing()
    table.session.put("Off", replace(table.ship, sensors=None))
    table.runner.advance_to(9)
    assert clock(table) == 9


@pytest.mark.parametrize(("ruleset", "meets"), [("moo3", True), ("ffg", False)])
def test_fleets_meet_head_on_in_normal_space_and_never_in_hyperspace(ruleset, meets):
    rival = other("Rival", at("B"), rules={}, timetable=schedule((at("A"), 0)))
    campaign = sector(row("AB", 44.0), Lane(id="AB", a="A", b="B"), rival, ruleset=ruleset, local="plain", crewed=True)
    table = Table(campaign)
    table.plotter.aim(at("B"))
    table.roll(*([] if meets else ["ss"]))
    assert bool(contacts(table)) == meets
    assert table.ship.location.point == (pytest.approx((22, 0)) if meets else None)


def test_a_ship_that_is_met_is_asked_about_once_and_one_that_is_not_is_still_offered():
    gate, way = at("B-gate"), Lane(id="AB", a="A", b="B", b_point="B-gate")
    ships = other("Rival", gate, known="hidden"), other("Mate", gate, known="hidden", leader="Rival")
    lurker = other("Lurker", Location(system="B", square=(90.0, 90.0)), known="hidden")
    table = Table(sector(row("AB"), place("B-gate", 10, 10), way, *ships, lurker, crewed=True))
    table.plotter.aim(at("B"))
    table.roll()
    assert contacts(table) == ["Kestrel meets Rival's wing"]
    Fleet(table.plotter).answer(encounters.waiting(table.campaign)[0], None)
    assert [thing.name for thing, _ in on_offer(table.campaign, table.ship)] == ["Lurker"]


def mission(**ship):
    table = game(place("A-one", 36, 50), place("A-two", 36, 86), **ship)
    table.plot_to("A-two")
    for name in ("A-one", "A-nav"):
        table.plotter.go_on_to(at(name))
    table.plotter.move_stop(0, 1)
    return table


def test_stops_are_flown_in_order_named_in_the_log_and_can_halt_the_trip():
    table = mission()
    table.plotter.give_order(Order(at=at("A-two"), halt=True, note="Mines here."))
    table.roll("50")
    assert clock(table) == pytest.approx(2, abs=0.02) and table.said == ["Kestrel: Reaches A-two. Mines here."]
    table.runner.advance("arrival")
    (entry,) = players(table).log.values()
    assert [line.text for line in account_of(players(table), entry).lines[1:]] == ["Reaches A-one.", "Reaches A-two."]


def test_the_point_of_no_return_is_where_half_the_fuel_is_gone():
    table = game(place("A-one", 36, 50), fuel=20.0)  # 100 squares: 50 out, give or take the rounding
    table.plot_to("A-one")
    table.plotter.go_on_to(at("A-nav"))
    assert outlook(table.plotter.option.truth).no_return == (0, pytest.approx(50 / 72, abs=0.04))


@pytest.mark.parametrize(("known", "asked"), [("charted", 2), ("hidden", 1)])
def test_the_table_is_not_asked_to_roll_for_a_hidden_hazard(known, asked):
    table = game(Terrain(id="dust", system="A", kind="dense-dust", known=known, shape=Circle((70.0, 50.0), 1.0)))
    table.plot_to("A-nav")
    table.runner.go("type")
    labels = []
    while run := table.runner.run:
        labels.append(run.ask.label)
        run.roll()
        table.runner.answered()
    assert len(labels) == asked and table.ship.shields < 200


def test_a_lost_crew_is_shown_where_it_believes_it_is_until_it_finds_its_bearings():
    stars = {"A": (0.0, 0.0), "B": (30.0, 0.0), "Vigil": (31.0, 4.0)}
    table = Table(sector(stars, Lane(id="AB", a="A", b="B"), ruleset="psiwars", local="plain", crewed=True))
    table.plotter.aim(at("B"))
    table.roll("16")
    assert (table.ship.status, table.ship.location.system) == ("lost", "Vigil")
    table.reopen()
    table.roll("16")
    told = players(table)
    assert told.ship.location == at("B") and "Vigil" not in str([entry.account for entry in told.log.values()])
    assert table.on_air.camera.handling_a_secret()
    table.plotter.aim(at("A"))
    assert table.on_air.for_chat().startswith("**B → A")
    table.roll("8")
    assert players(table).ship.location == table.ship.location and table.ship.believed is None
