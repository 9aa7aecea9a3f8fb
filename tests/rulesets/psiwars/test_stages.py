import pytest
from msgspec.structs import replace

from navigator.campaign.parts.locations import Location, Orbit
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Faction, Place, Region, Ship, System
from navigator.campaign.trips import Event
from navigator.errors import NavigatorError
from navigator.files.format import decode, encode
from navigator.players.campaign import players_campaign
from navigator.rulesets import rulebook
from navigator.rulesets.psiwars import RULESET
from navigator.rulesets.psiwars.actions import Gain
from navigator.rulesets.psiwars.fields import Approach, Chart, Crew, Current, Options, Storm, SystemPair
from navigator.rulesets.psiwars.lost import Whereabouts
from navigator.rulesets.psiwars.ways import Ways
from navigator.travel.fly import flights
from navigator.travel.fly.edit_builder import EditBuilder
from navigator.travel.words.entries import account_of
from tests.rulesets.psiwars.maps import action, advance, begin, chain, fly, plan, targets, unavailable

WORLD = Place(id="world", name="World", system="b", kind="planet", square=(20.0, 20.0))
BUOY = Place(id="buoy", name="Buoy", system="b", square=(30.0, 20.0))


def put(campaign, *records):
    campaign.apply(campaign.edit("Change", records))


def test_a_map_without_its_fields_is_playable():
    campaign = chain([0, 50], [0])
    assert not any(record.rules for record in (*campaign.lanes.values(), campaign.ship))
    journey = plan(campaign, "b")
    assert (targets(journey), journey.hours, journey.fuel) == ([12], 3, 1)


def test_a_skip_through_several_systems_takes_the_worst_leg():
    journey = plan(chain([0, 20, 40, 60], [1, 4, 2]), "d")
    assert (targets(journey), len(journey.hops), journey.hours) == ([8], 3, 3.5)


def test_a_long_leg_is_split_in_deep_space_and_listed_once():
    journey = plan(chain([0, 30, 150], [0, 3]), "c")
    assert [stage.step.end for stage in journey.stages] == [Location(point=(80, 0)), Location(system="c")]
    assert (targets(journey), [hop.lane for hop in journey.hops]) == ([9, 9], ["ab", "bc"])


def test_the_safest_route_drops_out_before_a_hard_leg_rather_than_roll_it_twice():
    assert targets(plan(chain([0, 60, 120], [0, 5]), "c", "safety")) == [12, 7]


def test_skips_and_refuels_are_steps_and_the_tank_follows_them():
    campaign = chain([0, 130, 200], [0, 0], ports="b")
    journey = plan(campaign, "c")
    assert [stage.step.kind for stage in journey.stages] == ["skip", "skip", "refuel", "skip"]
    assert [mark.label for stage in journey.stages for mark in stage.plan.marks] == ["New skip", "Refuel"]
    levels = []
    for stage in journey.stages:
        fly(campaign, stage.step, *[10][: stage.step.kind == "skip"])
        levels.append(RULESET.tank(campaign, campaign.ship).level)
    assert (levels, campaign.settings.clock, campaign.ship.location) == ([1, 0, 2, 1], 35.5, Location(system="c"))
    assert campaign.ship.fuel == 140  # the tank for travel inside a system is another


def test_one_roll_makes_one_stage():
    campaign = chain([0, 130, 200], [0, 2], ports="b", options=Options(one_roll=True))
    (stage,) = plan(campaign, "c", precision=1).stages
    assert (stage.plan.values["target"], stage.plan.hours, stage.odds.success) == (9, 35.5, pytest.approx(81 / 216))
    fly(campaign, stage.step, 9)
    assert (campaign.ship.location.system, Crew.of(campaign.ship).fuel) == ("c", 1)


def test_without_a_port_the_route_runs_dry_unless_fuel_is_ignored():
    journey = plan(chain([0, 100, 200], [0, 0]), "c")
    assert "fuel" in journey.refusal
    assert [mark.kind for mark in journey.stages[2].plan.marks] == ["dry"]
    free = chain([0, 100, 200], [0, 0], options=Options(ignore_fuel=True))
    assert (plan(free, "c").refusal, plan(free, "c").hours, RULESET.tank(free, free.ship)) == ("", 11.5, None)


def test_a_skip_cut_short_burns_its_whole_unit_and_can_go_on_along_the_lane():
    campaign = chain([0, 60], [2])
    begin(campaign, plan(campaign, "b").stages[0].step, 5)
    advance(campaign, 1.5)
    assert decode(encode(campaign)) == campaign
    campaign.apply(flights.stop(rulebook(), campaign, campaign.ship))
    assert (campaign.ship.location.point, Crew.of(campaign.ship).fuel) == (pytest.approx((20, 0)), 1)
    assert targets(plan(campaign, "b", lanes_only=False)) == [10]


def test_off_the_lanes_shoals_and_harbors():
    campaign = chain([0, 50])
    assert targets(plan(campaign, "b", lanes_only=False)) == [6]
    put(campaign, Approach(2).on(campaign.systems["b"]))
    assert targets(plan(campaign, "b", lanes_only=False)) == [10]
    put(campaign, Approach(10).on(campaign.systems["b"]))
    with pytest.raises(NavigatorError, match="target is 2"):
        plan(campaign, "b", lanes_only=False)
    assert targets(plan(campaign, "b", lanes_only=False, time_taken=1)) == [3]


def test_the_worst_storm_counts_and_a_hidden_one_surprises_the_crew():
    storms = [
        Storm(1).on(Region(id="squall", kind="storm", shape=Circle((10, 0), 5))),
        Storm(3).on(Region(id="gale", name="Gale", known="hidden", kind="storm", shape=Circle((40, 4), 5))),
        Storm(4).on(Region(id="cloud", kind="nebula", shape=Circle((40, 0), 5))),
    ]
    campaign = chain([0, 50], [2], extra=storms)
    assert targets(plan(campaign, "b")) == [7]
    assert targets(plan(players_campaign(rulebook(), campaign), "b")) == [9]
    assert targets(plan(campaign, "b", weather=4)) == [6]


def test_the_better_of_a_published_chart_and_the_ships_own_counts():
    campaign = chain([0, 50], [7], crew=Crew(charts=(Chart("b", "a", 2),)))
    assert targets(plan(campaign, "b")) == [7]
    put(campaign, Current(7, chart=5).on(campaign.lanes["ab"]))
    assert targets(plan(campaign, "b")) == [8]


@pytest.mark.parametrize(
    ("skill", "region", "target"), [(16, "", 12), (16, "wide", 12), (16, "narrow", 6), (15, "", 6)]
)
def test_a_smuggler_lane_has_prerequisites(skill, region, target):
    regions = [Region(id="wide", shape=Circle((0, 0), 60)), Region(id="narrow", shape=Circle((0, 0), 10))]
    crew = Crew(area_knowledge=skill, region=region, smuggler_lanes=(SystemPair("b", "a"),))
    journey = plan(chain([0, 50], crew=crew, extra=regions), "b", lanes_only=False)
    assert (targets(journey), bool(journey.stages[0].plan.warnings)) == ([target], target == 6)


@pytest.mark.parametrize(("skill", "perk", "waived"), [(16, True, True), (15, True, False), (16, False, False)])
def test_a_milk_run_needs_smooth_jump_and_navigation_16(skill, perk, waived):
    campaign = chain([0, 50], [2], crew=Crew(navigation=skill, smooth_jump=perk))
    assert (plan(campaign, "b", milk_run=True).success == 1) == waived
    assert plan(campaign, "b").success < 1


def test_precision_is_on_the_last_skip_and_a_plotted_course_on_the_first():
    journey = plan(chain([0, 160], [0]), "b", precision=3, plotted=True)
    assert targets(journey) == [12, 9]
    assert [stage.plan.hours for stage in journey.stages] == pytest.approx([4 + 5 / 60, 4.5])


def test_a_ship_arrives_a_moons_distance_from_a_world_unless_it_jumps_with_precision():
    campaign = chain([0, 50], [0], extra=[WORLD, BUOY])
    for place in ("world", "buoy"):
        bound = Location(system="b", place=place)
        skip, transit = plan(campaign, bound).stages
        assert (skip.step.end.around, skip.step.end.orbit.radius, transit.step.end) == ("world", 384_400, bound)
        assert [stage.step.end for stage in plan(campaign, bound, precision=2).stages] == [bound]


def test_a_lost_ship_is_offered_a_place_that_the_gm_can_change():
    def lost(total, decision=None):
        far = System(id="far", name="Far", known="hidden", x=400.0, y=0.0)
        campaign = chain([0, 50, 60], [0], extra=[far])
        fly(campaign, plan(campaign, "b").stages[0].step, total, decision=decision)
        assert (campaign.ship.status, Crew.of(campaign.ship).fuel) == ("lost", 1)
        assert b"Far" not in encode(players_campaign(rulebook(), campaign))
        return campaign.ship.location

    assert lost(13).system == "c"
    assert lost(18).system == "far"
    assert lost(13, Whereabouts("a")) == Location(system="a")
    assert lost(13, Whereabouts(point=(5.0, 6.0))) == Location(point=(5, 6))
    with pytest.raises(NavigatorError, match="Choose a system"):
        lost(13, Whereabouts())


def test_a_critical_failure_can_put_a_ship_next_to_the_star():
    campaign = chain([0, 50], [0], extra=[replace(WORLD, square=None, orbit=Orbit(1, 1.0))])
    fly(campaign, plan(campaign, "b").stages[0].step, 18, decision=Whereabouts("b", sunward=True))
    assert campaign.ship.location.orbit.radius < 0.1


def test_a_disabled_drive_stops_the_ship_until_it_is_repaired():
    campaign = chain([0, 50], [0])
    fly(campaign, plan(campaign, "b", rush=2).stages[0].step, 10, 18)
    assert (campaign.ship.location.system, Crew.of(campaign.ship).fuel) == ("a", 2)
    with pytest.raises(NavigatorError, match="disabled"):
        plan(campaign, "b")
    ledger = EditBuilder(rulebook(), campaign)
    ledger.suffer("ship", Event(hour=0, text="", effects=RULESET.repairs))
    campaign.apply(ledger.edit("Repair"))
    assert targets(plan(campaign, "b")) == [12]


def test_only_the_gm_learns_who_sees_a_jump():
    picket = Ship(id="picket", name="Picket", known="hidden", faction="navy", location=Location(system="b"))
    factions = [Faction(id="navy", hostile_to=("rebels",)), Faction(id="rebels")]
    campaign = chain([0, 50], [0], extra=[picket, *factions])
    put(campaign, replace(campaign.ship, faction="rebels"))
    (stage,) = plan(campaign, "b").stages
    assert [line.why for line in stage.plan.warnings] == ["from the west, by Picket"]
    assert "heading east, by anyone there" in [line.why for line in stage.plan.working]
    fly(campaign, stage.step, 10)
    assert any("Picket" in line.text for entry in campaign.log.values() for line in account_of(campaign, entry).lines)
    assert b"Picket" not in encode(players_campaign(rulebook(), campaign))


def test_cartography_makes_a_chart_and_improves_it_up_to_half_the_difficulty():
    campaign = chain([0, 50, 100], [7, 1], ports="abc", crew=Crew(navigation=18))
    assert unavailable(campaign)["chart"] == "Fly a route first."
    for stage in plan(campaign, "c").stages:
        fly(campaign, stage.step, 5)
    fly(campaign, action(campaign, "chart"), 10)
    assert Crew.of(campaign.ship).charts == (Chart("a", "b", 1),)
    assert unavailable(campaign)["chart"]

    for stage in plan(campaign, "a").stages:
        fly(campaign, stage.step, *[5][: stage.step.kind == "skip"])
    fly(campaign, action(campaign, "chart"), 10, decision=Gain(5))
    assert [chart.bonus for chart in Crew.of(campaign.ship).charts] == [3]
    assert targets(plan(campaign, "b")) == [14]


def test_failed_cartography_spends_the_trip():
    campaign = chain([0, 50], [4])
    fly(campaign, plan(campaign, "b").stages[0].step, 5)
    fly(campaign, action(campaign, "chart"), 11)
    assert not Crew.of(campaign.ship).charts and unavailable(campaign)["chart"]


def test_studying_the_charts_tells_the_gm_what_could_be_revealed():
    campaign = chain([0, 50], [0])
    put(campaign, replace(campaign.lanes["ab"], known="hidden"))
    (event,) = fly(campaign, action(campaign, "study"), 10).events
    assert "the lane to B" in event.text and "B" not in event.told


def test_refuelling_is_offered_at_a_port():
    assert unavailable(chain([0], ports="a"))["refuel"] == "The tank is full."
    assert "no port" in unavailable(chain([0], crew=Crew(burnt=1)))["refuel"]
    campaign = chain([0], ports="a", crew=Crew(burnt=2))
    fly(campaign, action(campaign, "refuel"))
    assert (Crew.of(campaign.ship).fuel, campaign.settings.clock) == (2, 24)


def test_badges():
    campaign = chain([0, 50, 100], [0, 5])
    assert RULESET.badge(campaign, campaign.lanes["ab"]) is None
    assert RULESET.badge(campaign, campaign.lanes["bc"]).text == "−5"
    assert RULESET.badge(campaign, Approach(9).on(campaign.systems["a"])).text == "shoal −9, no port"


def test_the_panel_says_which_perks_lack_their_prerequisites():
    campaign = chain([0, 50], crew=Crew(smooth_jump=True, smuggler_lanes=(SystemPair("a", "b"),)))
    warned = [line.why for line in RULESET.condition(campaign, campaign.ship) if line.tone == "warning"]
    assert warned == ["it needs Navigation 16", "it needs Area Knowledge 16"]


@pytest.mark.parametrize(("lane", "flown_at"), [(6, 6), (7, 7), (10, 10)])
@pytest.mark.parametrize("goal", ["time", "safety"])
def test_leaving_a_hard_lane_does_not_make_it_easier(lane, flown_at, goal):
    campaign = chain([0, 30], [lane], crew=Crew(navigation=16))
    assert targets(plan(campaign, "b", goal, lanes_only=False)) == [16 - flown_at]
    assert Ways(campaign, Crew()).difficulty(SystemPair("b", "a"), None)[0] == flown_at


def test_a_lost_ship_finds_its_bearings_by_a_roll_that_takes_time():
    campaign = chain([0, 30, 60], [0, 0])
    fly(campaign, plan(campaign, "b").stages[0].step, 17)
    clock = campaign.settings.clock
    bearings = plan(campaign, "a", lanes_only=False).stages[0]
    assert (bearings.title, bearings.odds.success) == ("Find bearings", pytest.approx(160 / 216))
    assert (fly(campaign, bearings.step, 13).status, fly(campaign, bearings.step, 12).status) == ("lost", "ready")
    assert campaign.settings.clock == clock + 2
