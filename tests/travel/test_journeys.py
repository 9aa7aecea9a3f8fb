import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Region, Terrain
from navigator.campaign.trips import Course
from navigator.errors import Cancelled, NavigatorError
from navigator.rulesets import rulebook
from navigator.travel.plan.journeys import GOALS, Planner, plan_journey, stages_for
from tests.travel.sectors import at, chain, changed, kinds, lane, passed, place, plan, row, sector, three_systems

# At 100 kps a square of 10,000 km takes 100 seconds, and five squares burn one point.
HOURS_A_SQUARE = 100 / 3600


def diamond(*records, **options):
    """From A to D by B (2 h) or by C (4 h)."""
    systems = {"A": (0, 0), "B": (5, -5), "C": (5, 5), "D": (10, 0)}
    return sector(systems, *chain("ABD"), *chain("ACD", hours=2), *records, **options)


def is_continuous(journey):
    return all(first.step.end == second.step.start for first, second in pairwise(journey.stages))


def test_surface_to_surface_is_one_plan():
    journey = plan(three_systems(), at("C-world", "Port"))
    assert kinds(journey) == ["launch", "transit", "jump", "transit", "jump", "transit", "landing"]
    assert is_continuous(journey) and journey.stages[-1].step.end.surface == "Port"
    assert [stage.plan.fuel for stage in journey.stages] == [4, 2, 5, 10, 5, 4, 4]
    assert sum(stage.plan.hours for stage in journey.stages[1:-1]) == pytest.approx(2 + 80 * HOURS_A_SQUARE)
    assert 0 < journey.success < min(stage.odds.success for stage in journey.stages)


def test_a_ship_at_a_jump_point_needs_one_stage():
    assert kinds(plan(three_systems(location=at("A-out")), "B")) == ["jump"]


def test_a_what_if_from_a_whole_system_starts_at_its_jump_point():
    journey = plan(three_systems(), "C", start=at("B"))
    assert kinds(journey) == ["jump"] and journey.stages[0].step.start == at("B-out")


def test_a_ship_that_is_only_somewhere_in_its_system_starts_on_the_rim():
    journey = plan(three_systems(location=at("B")), "C")
    assert kinds(journey) == ["transit", "jump"] and journey.stages[0].step.start.square[0] == 0


@pytest.mark.parametrize(
    ("end", "expected"),
    [
        (at("A-world", "12N 30E"), []),
        (at("A"), []),
        (at("A-world"), ["launch"]),
        (at("A-world", "Pole"), ["launch", "landing"]),
        (at("A-out"), ["launch", "transit"]),
    ],
)
def test_inside_one_system(end, expected):
    assert kinds(plan(three_systems(), end)) == expected


def test_waypoints_inside_a_system_belong_to_one_transit():
    corner = Location(system="B", square=(60.0, 60.0))
    journey = plan(three_systems(), "C", ["B-base", corner])
    assert kinds(journey) == ["launch", "transit", "jump", "transit", "jump"]
    assert journey.stages[3].step.via == (at("B-base"), corner)
    assert journey.stages[3].plan.hours == pytest.approx(70 * HOURS_A_SQUARE)


def test_there_and_back():
    journey = plan(three_systems(), at("A-world", ""), ["B-base"])
    assert passed(journey) == "BA" and is_continuous(journey)
    assert journey.stages[3].step.via == (at("B-base"),)


def test_an_empty_system_can_be_plotted_in():
    journey = plan(sector(row("A")), Location(system="A", square=(30.0, 50.0)))
    assert journey.hours == pytest.approx(30 * HOURS_A_SQUARE)


def test_a_transit_short_of_fuel_is_returned_refused():
    journey = plan(three_systems(location=at("B-in"), fuel=9), "B-out")
    assert kinds(journey) == ["transit"] and journey.refusal


def test_choices_and_ticks_reach_the_local_steps():
    rules, ticks = {"wcrpg": {"impulse": "off"}}, {"dust": False}
    steps = [stage.step for stage in plan(three_systems(), "C-world", rules=rules, ticks=ticks).stages]
    assert all(step.rules == rules for step in steps)
    assert all(step.ticks == ticks for step in steps if step.kind != "jump")


def test_crossing_a_system_is_part_of_the_cost():
    far_apart = [place("B-in", 0, 0, "jump-point"), place("B-out", 99, 0, "jump-point")]
    campaign = changed(changed(diamond(*far_apart), "AB", b_point="B-in"), "BD", a_point="B-out")
    assert passed(plan(campaign, "D")) == "CD"  # 4 h against 2 h and 99 squares
    assert passed(plan(changed(campaign, "ship", speed=1000.0), "D")) == "BD"


def test_it_can_be_quicker_to_leave_the_last_system_and_come_in_again():
    places = [place("B-west", 0, 0, "jump-point"), place("B-east", 99, 0, "jump-point")]
    lanes = [lane("AB", b_point="B-west"), lane("BC", a_point="B-west"), lane("CB", a_point="", b_point="B-east")]
    assert passed(plan(sector(row("ABC"), *places, *lanes), "B-east")) == "BCB"


def test_a_detour_to_refuel_is_planned_in():
    journey = plan(changed(three_systems(fuel=15, location=at("A-out")), "A-world", no_fuel=True), "C-world")
    assert kinds(journey) == ["jump", "transit", "refuel", "transit", "jump", "transit"]
    assert journey.stages[2].step.start == at("B-base") and not journey.refusal and is_continuous(journey)
    assert journey.stages[2].plan.fuel == -(140 - (15 - 5 - 2))


def test_a_landed_ship_fills_up_before_it_launches():
    assert kinds(plan(three_systems(fuel=0), "B"))[:2] == ["refuel", "launch"]


def test_stops_take_on_no_more_than_they_must():
    journey = plan(sector(row("ABCDEFG"), *chain("ABCDEFG"), fuel=20, tank=20), "G")
    assert kinds(journey) == ["jump", "refuel", "jump"] and journey.stages[1].step.start == at("C")
    assert journey.hours == pytest.approx(6 + 10 * 3.3 / 107)


def test_a_side_trip_to_a_port():
    campaign = sector(row("ABCDP"), *chain("ABCD"), lane("BP", fuel=1), dry="ABCD", fuel=6, tank=11)
    assert passed(plan(campaign, "D")) == "BPBCD"


def test_where_only_fuel_is_in_the_way_the_gm_can_overrule():
    journey = plan(sector(row("ABCD"), *chain("ABCD"), dry="ABCD", fuel=12), "D")
    assert passed(journey) == "BCD" and "jump to D takes 5, and 2 is left" in journey.refusal
    assert "larger tank" in journey.notes[0].why


def test_parallel_lanes_serve_different_goals():
    campaign = sector(row("AB"), lane("AB", "quick", hours=1, fuel=9), lane("BA", "cheap", hours=3, fuel=0))
    assert [plan(campaign, "B", goal=goal).hops[0].lane for goal in GOALS] == ["quick", "quick", "cheap", "quick"]


def test_alternatives_merge_duplicates():
    campaign = diamond(lane("AD", hours=9, fuel=30), lane("AC", fuel=1, hours=2))
    found = Planner(rulebook(), campaign, campaign.ship, Course(end=at("D"))).alternatives()
    assert [(passed(one), one.goals) for one in found] == [
        ("BD", ("time", "safety")),
        ("CD", ("fuel",)),
        ("D", ("jumps",)),
    ]


def test_the_safest_way_inside_a_system_is_offered_beside_the_direct_line():
    belt = Terrain(id="belt", system="B", kind="asteroid-belt", shape=Circle((35.0, 50.0), 4.0))
    campaign = three_systems(location=at("B-in"))
    campaign.apply(campaign.edit("Belt", [belt]))
    direct, round_it = Planner(rulebook(), campaign, campaign.ship, Course(end=at("B-out"))).alternatives()
    assert (direct.goals, round_it.goals) == (("time", "fuel", "jumps"), ("safety",))
    assert round_it.success > direct.success and round_it.stages[0].step.via
    assert plan(campaign, "C", goal="safety").stages[0].step.via == round_it.stages[0].step.via


@pytest.mark.parametrize("avoid", ["B", "BD", "zone"])
def test_avoiding(avoid):
    zone = Region(id="zone", kind="territory", shape=Circle((5.0, -5.0), 1.0))
    assert passed(plan(diamond(zone), "D", avoid=(avoid, "long gone"))) == "CD"


def test_the_stops_themselves_are_never_avoided():
    everywhere = Region(id="all", shape=Circle((0.0, 0.0), 99.0))
    assert passed(plan(diamond(everywhere), "D", ["C"], avoid=("A", "C", "D", "all"))) == "CD"


def test_a_flight_goes_round_a_region_that_a_jump_passes_over():
    zone = Region(id="zone", shape=Circle((5.0, 0.0), 1.0))
    assert passed(plan(diamond(zone, lane("AD")), "D", avoid=("zone",))) == "D"
    assert (
        len(plan(diamond(zone, lane("AD"), ruleset="brp", local="plain"), "D", avoid=("zone",), goal="jumps").hops) == 2
    )


@pytest.mark.parametrize("ruleset", ["psiwars", "ffg", "moo3", "brp"])
def test_every_ruleset_joins_up_with_local_travel(ruleset):
    campaign = changed(three_systems(), "settings", interstellar=ruleset, local="plain")
    journey = plan(campaign, at("C-world", ""), ["A-out", "B-base", "C-in"])
    assert (kinds(journey)[0], kinds(journey)[-1]) == ("launch", "landing") and is_continuous(journey)
    visited = [stop for stage in journey.stages for stop in (*stage.step.via, stage.step.end) if stop.surface is None]
    assert [stop.place for stop in dict.fromkeys(visited) if stop.place in ("A-out", "B-base", "C-in")] == [
        "A-out",
        "B-base",
        "C-in",
    ]


@pytest.mark.parametrize("ruleset", ["psiwars", "ffg", "moo3", "brp"])
def test_deep_space_as_start_waypoint_and_end(ruleset):
    campaign, points = diamond(ruleset=ruleset, local="plain"), [Location(point=(x, 1.0)) for x in (-2.0, 6.0, 12.0)]
    journey = plan(campaign, points[2], [points[1], "D"], start=points[0], goal="jumps")
    assert passed(journey) == "*D*" and is_continuous(journey)
    assert (journey.stages[0].step.start, journey.stages[-1].step.end) == (points[0], points[2])
    assert journey.stages[-1].track.points[-1] == points[2].point
    assert passed(plan(campaign, "B", start=points[0], lanes_only=True)) == "AB"


def test_later_stages_find_the_fuel_burnt():
    campaign = sector(row("ABC"), *chain("ABC"), fuel=7)
    steps = [plan(campaign, end, start=at(start)).stages[0].step for start, end in ("AB", "BC")]
    assert [bool(stage.plan.refusal) for stage in stages_for(rulebook(), campaign, campaign.ship, steps)] == [
        False,
        True,
    ]


def test_routes_follow_edits():
    campaign = diamond()
    assert passed(plan(campaign, "D")) == "BD"
    campaign.apply(campaign.edit("Cut", drop=[campaign.lanes["AB"], campaign.lanes["BD"], campaign.systems["B"]]))
    assert passed(plan(campaign, "D")) == "CD"
    assert plan(changed(campaign, "AC", rules={}), "D").hours == 3


@pytest.mark.parametrize(
    ("course", "message"),
    [
        (Course(end=at("Z")), "destination is not on the map"),
        (Course(end=Location()), "destination is not on the map"),
        (Course(end=at("D"), via=(at("B-gone"),)), "waypoint is not on the map"),
        (Course(end=at("D"), via=(at("B"), at("C")) * 51), "at most 100 waypoints"),
    ],
)
def test_bad_courses(course, message):
    campaign = diamond()
    with pytest.raises(NavigatorError, match=message):
        plan_journey(rulebook(), campaign, campaign.ship, course)


def test_search_can_be_cancelled():
    def cancel(done, doing):
        raise Cancelled

    campaign = three_systems()
    with pytest.raises(Cancelled):
        Planner(rulebook(), campaign, campaign.ship, Course(end=at("C")), cancel).alternatives()


def test_plotting_inside_a_system_does_no_galaxy_work():
    script = (
        "import sys; from tests.travel.sectors import *; from navigator.campaign.space.indexes import Galaxy\n"
        "campaign = three_systems(); assert plan(campaign, 'A-out').stages\n"
        "assert 'scipy' not in sys.modules and Galaxy not in campaign._indexes"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[2])
