from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location, Orbit
from navigator.campaign.records import Lane, Place, Settings, Ship, System
from navigator.campaign.trips import Course
from navigator.errors import NavigatorError
from navigator.files.samples import load_sample
from navigator.rulesets import rulebook
from navigator.rulesets.ffg.fields import Choices, Drive, Options
from navigator.rulesets.ffg.routes import Grid
from navigator.rulesets.ffg.spending import FlightSpend, PlotSpend
from navigator.travel.fly import clock, flights
from navigator.travel.plan.journeys import plan_journey
from navigator.travel.plan.reach import reachable
from tests.rulesets.ffg.test_jump import answered
from tests.travel.exhaustive import assert_best, every_journey, random_course, small_map

BOOK = rulebook()


def galaxy(systems, lanes="", *records, drive=None, **settings):
    """Systems by letter at positions in squares; lanes as "ab BC", capitals for a major route."""
    stars = [System(id=id, name=id.upper(), x=x * 1500.0, y=y * 1500.0) for id, (x, y) in systems.items()]
    joined = [
        Lane(id=ends, a=ends[0].lower(), b=ends[1].lower(), kind="major" if ends.isupper() else "minor")
        for ends in lanes.split()
    ]
    ship = (drive or Drive(1.0)).on(Ship(id="ship", location=Location(system="a"), crewed=True))
    return Campaign(Settings(id="s", local="plain", interstellar="ffg", **settings), [*stars, *joined, ship, *records])


def journey(campaign, end, piloted=False, **course):
    course = Course(end=Location(system=end) if isinstance(end, str) else end, **course)
    return plan_journey(BOOK, campaign, campaign.ship, Choices(piloted).on(course))


def fly(campaign, stage, *answers):
    run = answered(stage.passage, *answers)
    run.finish()
    campaign.apply(flights.begin(BOOK, campaign, campaign.ship, stage, run))
    campaign.apply(clock.advance(BOOK, campaign, "ship", 1e6, Random(0)).edit)
    return campaign.ship


def crossings(a, b):
    return Grid(1.0, (0.0, 0.0)).crossings(np.array([a, b], float), np.array([0]), np.array([1])).item()


@pytest.mark.parametrize(
    ("a", "b", "crossed"),
    [
        ((0.1, 0.1), (0.9, 0.9), 0),
        ((0.5, 0.5), (3.5, 0.6), 3),
        ((0.5, 0.5), (2.5, 2.5), 2),
        ((0.5, 0.4), (1.5, 1.4), 2),
    ],
)
def test_boundaries_crossed(a, b, crossed):
    assert crossings(a, b) == crossings(b, a) == crossed


def test_crossings_equal_the_moments_at_which_the_square_changes():
    random = Random(3)
    for _ in range(300):
        a, b = ([Fraction(random.randint(-12, 12), random.choice((2, 3, 4))) for _ in "xy"] for _ in "ab")
        moments = {
            (line - p) / (q - p) for p, q in zip(a, b, strict=True) for line in range(-7, 8) if (p < line) != (q < line)
        }
        assert crossings(a, b) == len(moments), (a, b)


def test_a_grid_too_fine_to_count_is_refused():
    with pytest.raises(NavigatorError, match="grid size"):
        journey(galaxy({"a": (0, 0), "b": (9, 9)}, grid="square", grid_size=1e-6), "b")


def test_squares_are_counted_over_the_whole_route_at_each_legs_rate():
    campaign = galaxy({"a": (0.2, 0.5), "b": (0.5, 0.5), "c": (0.8, 0.5), "d": (2.5, 0.5), "e": (3.5, 0.5)}, "ab BC CD")
    plan = journey(campaign, "e").stages[0].plan
    assert (plan.hours, plan.values["squares"], plan.values["route"]) == (18 + 2 * 12 + 24, 4, "unmapped")


@pytest.mark.parametrize(
    ("settings", "squares"),
    [({"grid": "hex"}, 2), ({"grid": "square", "grid_size": 500.0}, 4), ({"grid_origin": (-1000.0, 0.0)}, 1 + 1)],
)
def test_the_campaigns_square_grid_is_used_if_it_has_one(settings, squares):
    campaign = galaxy({"a": (0.1, 0.1), "b": (1.1, 0.1)}, **settings)
    assert journey(campaign, "b").stages[0].plan.values["squares"] == squares


def test_of_equally_quick_routes_it_keeps_to_the_lanes():
    campaign = galaxy(
        {"a": (0.1, 0.1), "b": (0.9, 0.9), "c": (0.9, 0.1), "d": (1.5, 0.1), "e": (0.1, 0.9)}, "AB BC CD AE EB"
    )
    assert [hop.lane for hop in journey(campaign, "d").hops] == ["AB", "BC", "CD"]


def test_a_destroyed_part_refuses_the_jump_until_repaired():
    campaign = galaxy({"a": (0, 0), "b": (1, 0)}, drive=Drive(navicomputer="destroyed"))
    assert "destroyed navicomputer" in journey(campaign, "b").refusal
    assert [line.value for line in BOOK["ffg"].condition(campaign, campaign.ship)] == ["destroyed"]
    assert {(effect.field, effect.to) for effect in BOOK["ffg"].repairs} == {
        (f"ffg.{part}", "working") for part in Drive().parts
    }


def test_the_map_keeps_a_better_route():
    campaign = galaxy({"a": (0.5, 0.5), "b": (2.5, 0.5), "c": (3.5, 0.5)}, "ab")
    fly(campaign, journey(campaign, "c").stages[0], "t", PlotSpend(better=1))
    assert {(lane.a, lane.b, lane.kind) for lane in campaign.lanes.values()} == {
        ("a", "b", "major"),
        ("b", "c", "minor"),
    }
    assert campaign.settings.clock == 3 * 12 + 18


def test_dropping_out_leaves_the_ship_in_deep_space_and_damaged():
    campaign = galaxy({"a": (0.5, 0.5), "b": (2.5, 0.5)})
    spend = FlightSpend(drop_out=True, breaks="navicomputer")
    ship = fly(campaign, journey(campaign, "b", piloted=True).stages[0], "s", "shhhhh", spend)
    assert (ship.location, ship.status) == (Location(point=(2250, 750)), "adrift")
    assert Drive.of(ship).navicomputer == "damaged"
    assert journey(campaign, "b").hours == 48


@pytest.mark.parametrize(
    ("model", "answers", "arrival"),
    [
        ("nav", ["s", "s"], {"square": (0, 50)}),
        ("nav", ["ss", PlotSpend(closer=1), "s"], {"square": (20, 40)}),
        ("nav", ["ss", PlotSpend(closer=1), "sss", FlightSpend(closer=2)], {"place": "p"}),
        ("nav", ["s", "fff", FlightSpend(farther=3)], {"square": (0, 99)}),
        ("orbits", ["sss", PlotSpend(closer=2), "s"], {"orbit": Orbit(4, 31)}),
        ("orbits", ["s", "f", FlightSpend(farther=1)], {"orbit": Orbit(2, 44)}),
    ],
)
def test_accuracy_says_where_in_the_system_the_ship_arrives(model, answers, arrival):
    planet = Place(id="p", system="b", kind="planet", square=(60.0, 20.0), orbit=Orbit(4, 30.0))
    campaign = galaxy({"a": (0.5, 0.5), "b": (1.5, 0.5)}, "ab", planet)
    campaign.apply(campaign.edit("", [replace(campaign.systems["b"], model=model)]))
    stage = journey(campaign, Location(system="b", place="p"), piloted=True).stages[0]
    location = fly(campaign, stage, *answers).location
    if "orbit" in arrival:  # which quadrant faces due left is the map's business
        assert location.orbit.radius == arrival["orbit"].radius
    else:
        assert location == Location(system="b", **arrival)


def test_plotting_can_move_the_clock():
    campaign = galaxy({"a": (0.5, 0.5), "b": (0.6, 0.5)}, "AB")
    campaign.settings = Options(plotting_minutes=60, plotting_counts=True).on(campaign.settings)
    stage = journey(campaign, "b").stages[0]
    fly(campaign, stage, "ss")
    assert (stage.plan.hours, campaign.settings.clock) == (13, 12.5)


def test_a_jump_can_end_in_deep_space():
    campaign = galaxy({"a": (0.5, 0.5)})
    end = Location(point=(3750.0, 750.0))
    assert fly(campaign, journey(campaign, end).stages[0], "t", PlotSpend(better=1)).location == end
    assert (campaign.settings.clock, campaign.lanes) == (3 * 18, {})


def returns_to_start(trip):
    """Before its first stop. Going out by a major route and back would buy a cheaper first square."""
    targets, first_stop = [hop.target for hop in trip.hops], (*trip.course.via, trip.course.end)[0].system
    return trip.hops[0].origin in targets[: targets.index(first_stop)]


@pytest.mark.parametrize(("seed", "each_square"), list(product(range(10), (False, True))))
def test_routes_are_best(seed, each_square):
    random = Random(seed)
    campaign = small_map(BOOK["ffg"], random)
    size = random.choice((250.0, 600.0, 1500.0))
    drive = Drive(random.choice((0.5, 2.0)), hyperdrive=random.choice(("working", "damaged")))
    settings = Options(each_square).on(replace(campaign.settings, grid_size=size))
    campaign.apply(campaign.edit("", [settings, drive.on(campaign.ship)]))
    course = random_course(campaign, random)
    trips = [trip for trip in every_journey(BOOK, campaign, course) if not returns_to_start(trip)]
    assert assert_best(BOOK, campaign, course, trips) or course.lanes_only


def test_the_samples_first_journey_keeps_to_the_major_route():
    campaign = load_sample("ffg")
    trip = plan_journey(BOOK, campaign, campaign.ship, next(iter(campaign.journeys.values())).course)
    # Seven squares from D-3 to H-5, at twelve hours each and class 1.
    assert [(stage.step.kind, stage.step.hops and stage.plan.hours) for stage in trip.stages] == [
        ("launch", ()),
        ("jump", 84),
        ("transit", ()),
    ]


def test_reach_agrees_with_the_fastest_routes():
    campaign = load_sample("ffg")
    start, *others = (Location(system=id) for id in campaign.systems)
    courses = [Course(start=start, end=end) for end in others]
    hours = [plan_journey(BOOK, campaign, campaign.ship, course).hours for course in courses]
    limit = sorted(hours)[len(hours) // 2]
    reached = reachable(BOOK, campaign, campaign.ship, courses[0], limit)
    assert reached[1:].tolist() == [taken <= limit for taken in hours]


def test_the_table_adds_dice_and_upgrades_to_either_check():
    campaign = galaxy({"a": (0.5, 0.5), "b": (1.5, 0.5)}, "ab")
    added = Choices(True, 1, 0, 3, 1, pilot_boost=2, pilot_setback=1, pilot_skill_upgrades=1, pilot_upgrades=2)
    course = added.on(Course(end=Location(system="b"), lanes_only=True))
    plot = plan_journey(BOOK, campaign, campaign.ship, course).stages[0].passage.plot
    # Each pool starts as 1 proficiency and 2 ability, against 2 difficulty, and against 1 with a setback.
    assert plot.astrogation.notation == "3 proficiency + 1 ability + 1 boost + 1 challenge + 1 difficulty"
    assert plot.piloting.notation == "2 proficiency + 1 ability + 2 boost + 1 challenge + 1 difficulty + 2 setback"


def test_a_stopover_names_a_charted_world_beside_the_route():
    hidden = System(id="h", name="Hush", x=3750.0, y=760.0, known="hidden")
    campaign = galaxy({"a": (0.5, 0.5), "b": (4.5, 0.5), "c": (2.5, 0.8)}, "ab", hidden)
    stage = journey(campaign, "b", lanes_only=True).stages[0]
    events = answered(stage.passage, "sa", PlotSpend(stopovers=1)).result.events
    assert [(event.told, event.halt) for event in events] == [("Stopover: supplies at C.", Location(system="c"))]
