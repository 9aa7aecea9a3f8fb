import math
from itertools import permutations
from random import Random

import pytest
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Faction, Lane, Place, Region, Settings, Ship, System
from navigator.campaign.space.grids import hex_centre
from navigator.campaign.trips import Course, Step
from navigator.errors import NavigatorError
from navigator.files.samples import load_sample
from navigator.generate.galaxy import generate_galaxy
from navigator.players.campaign import players_campaign
from navigator.rulesets import rulebook
from navigator.rulesets.moo3.fields import Drives, Interdictors, Options, Orders, StarLane
from navigator.travel.fly import clock, flights
from navigator.travel.plan.journeys import plan_journey
from navigator.travel.plan.reach import reachable
from navigator.travel.stages.run import Run
from navigator.travel.words.entries import account_of
from tests.travel.exhaustive import compare

BOOK = rulebook()
RULES = BOOK["moo3"]


def galaxy(systems, lanes, *records, **drives):
    """Systems by letter at positions in hexes; lanes by their two letters. A turn is an hour."""
    stars = [System(id=id, name=id.upper(), x=x * 2.2, y=y * 2.2) for id, (x, y) in systems.items()]
    joined = [own.on(Lane(id=ends, a=ends[0], b=ends[1])) for ends, own in lanes.items()]
    ship = Drives(**drives).on(Ship(id="ship", location=Location(system="a"), crewed=True, faction="us"))
    factions = [Faction(id="us"), Faction(id="friends"), Faction(id="foes", hostile_to=("us",))]
    settings = Options(turn_hours=1.0).on(Settings(id="s", local="plain", interstellar="moo3"))
    return Campaign(settings, [*stars, *joined, ship, *factions, *records])


def pair(lane=None, *records, **drives):
    return galaxy({"a": (0, 0), "b": (5, 0)}, {"ab": lane or StarLane()}, *records, **drives)


def journey(campaign, end="b", start="a", place=""):
    course = Course(start=Location(system=start), end=Location(system=end, place=place))
    return plan_journey(BOOK, campaign, campaign.ship, course)


def points(campaign, *ends):
    return journey(campaign, *ends).stages[0].plan.values["points"]


def put(campaign, *records):
    campaign.apply(campaign.edit("", records))


def begin(campaign, stage):
    run = Run(stage.passage, Random(0))
    campaign.apply(flights.begin(BOOK, campaign, campaign.ship, stage, run))


def advance(campaign, hours):
    campaign.apply(clock.advance(BOOK, campaign, "ship", hours, Random(0)).edit)
    return campaign.ship


def test_an_amplifier_throws_one_way():
    campaign = pair(StarLane(level=1, amplifier_a=4))
    assert (points(campaign, "b", "a"), points(campaign, "a", "b")) == (255, 425)
    assert RULES.badge(campaign, campaign.lanes["ab"]).text == "+1 A4→"


def test_a_lane_may_have_a_length_of_its_own():
    assert points(pair(StarLane(hexes=2.0))) == 200


@pytest.mark.parametrize(
    ("kind", "native", "expected"),
    [("nebula", False, 375), ("nebula", True, 300), ("dark-matter", False, 400), ("storm", False, 300)],
)
def test_regions_that_a_lane_touches(kind, native, expected):
    region = Region(id="r", kind=kind, shape=Circle((5.0, 1.0), 2.0))
    assert points(pair(StarLane(amplifier_a=4), region, nebula_native=native)) == expected


def test_a_system_in_a_nebula_warns_of_no_shields():
    campaign = pair(None, Region(id="r", kind="nebula", shape=Circle((0.0, 0.0), 1.0)))
    assert RULES.condition(campaign, campaign.ship)
    assert [len(journey(campaign, *ends).stages[0].plan.warnings) for ends in ("ab", "ba")] == [1, 0]


@pytest.mark.parametrize(("owner", "expected"), [("foes", 750), ("", 750), ("friends", 500), ("us", 500)])
def test_an_interdictor_slows_hostile_ships_coming_in(owner, expected):
    campaign = pair()
    put(campaign, Interdictors(2, owner).on(campaign.systems["b"]))
    assert (points(campaign, "b", "a"), points(campaign, "a", "b")) == (expected, 500)


def test_players_do_not_reckon_with_a_secret_interdictor():
    campaign = pair()
    put(campaign, Interdictors(secret_level=1, secret_owner="foes").on(campaign.systems["b"]))
    players = players_campaign(BOOK, campaign)
    assert (points(campaign), points(players)) == (625, 500)
    assert RULES.badge(players, players.systems["b"]) is None


def test_a_closed_lane_leaves_deep_space():
    assert [hop.lane for hop in journey(pair(StarLane(-4))).hops] == [""]
    with pytest.raises(NavigatorError, match="closed"):
        journey(pair(StarLane(-4), system=0))


def test_the_fastest_route_is_the_earliest_not_the_fewest_points():
    # By c: 210, the turn's end, 310, is 520 points and a third turn. By d: 300, 300 is 600 points in two.
    lanes = {"ac": 2.1, "cb": 3.1, "ad": 3.0, "db": 3.0}
    campaign = galaxy(
        {"a": (0, 0), "b": (6, 0), "c": (3, 1), "d": (3, -1)}, {k: StarLane(hexes=h) for k, h in lanes.items()}
    )
    assert [hop.target for hop in journey(campaign).hops] == ["d", "b"]


@pytest.mark.parametrize(("amplifier", "arrival"), [(0, {"place": "mouth"}), (1, {"square": (99, 40)})])
def test_a_wide_exit_comes_out_nearest_the_destination(amplifier, arrival):
    places = [Place(id=id, system="b", square=square) for id, square in (("p", (90.0, 40.0)), ("mouth", (2.0, 50.0)))]
    campaign = pair(StarLane(amplifier_a=amplifier), *places)
    put(campaign, replace(campaign.lanes["ab"], b_point="mouth"))
    stage = journey(campaign, place="p").stages[0]
    begin(campaign, stage)
    assert advance(campaign, 9).location == stage.step.end == Location(system="b", **arrival)


def test_turn_by_turn_the_ship_can_stop_only_at_a_system():
    campaign = galaxy({"a": (0, 0), "b": (5.5, 0), "c": (10, 0)}, {"ab": StarLane(), "bc": StarLane()})
    begin(campaign, journey(campaign, "c").stages[0])
    assert advance(campaign, RULES.turn_hours(campaign)).location.point == pytest.approx((3 * 2.2, 0))
    assert flights.at_next_stop(BOOK, campaign, campaign.ship).location == Location(system="b")
    assert advance(campaign, 1).location == Location(system="b")
    assert advance(campaign, 1).location.point == pytest.approx((8.5 * 2.2, 0))
    assert (advance(campaign, 1).location, campaign.ship.status) == (Location(system="c"), "ready")


@pytest.mark.parametrize(
    ("level", "prices"),
    list(
        enumerate(
            [[200], [300, 400], [400, 350], [500, 300], [600, 300], [800, 300], [1000, 300], [1250, 250], [250]], -4
        )
    ),
)
def test_the_prices_of_improving_and_downgrading(level, prices):
    campaign = pair(StarLane(level))
    labels = [offer.label for offer in RULES.offers(campaign, campaign.ship)]
    assert [label.rpartition(", ")[2] for label in labels] == [f"{price:,} AU" for price in prices]


def test_improving_a_lane_is_logged_with_its_price():
    campaign = pair()
    here, offer = campaign.ship.location, RULES.offers(campaign, campaign.ship)[0]
    begin(campaign, RULES.stage(campaign, campaign.ship, Step(ruleset="moo3", kind=offer.kind, start=here, end=here)))
    advance(campaign, 0)
    assert points(campaign) == 425
    [entry] = campaign.log.values()
    players = players_campaign(rulebook(), campaign)
    assert any("600 AU" in line.text for line in account_of(players, players.log[entry.id]).lines)


def test_a_generated_galaxy_has_every_kind_of_lane_and_stays_open():
    campaign = generate_galaxy(BOOK, 150, 1, "moo3")
    assert {StarLane.of(lane).level for lane in campaign.lanes.values()} == {-4, 0, 1}
    assert any(Interdictors.of(system).owner for system in campaign.systems.values())
    for end in list(campaign.systems)[1::30]:
        course = Course(end=Location(system=end), lanes_only=True)
        assert not plan_journey(BOOK, campaign, campaign.ship, course).refusal


def dress(campaign, random):
    for lane in campaign.lanes.values():
        yield StarLane(random.randint(-4, 4), *random.choices((0, 0, 2, 5), k=2), random.choice((None, None, 1.5))).on(
            lane
        )
    for system in campaign.systems.values():
        yield Interdictors(random.choice((0, 0, 0, 1, 3))).on(system)
    for kind in ("nebula", "dark-matter"):
        yield Region(id=kind, kind=kind, shape=Circle((random.uniform(0, 20), random.uniform(0, 20)), 4.0))
    star, system = random.choice(((1, 0), (3, 0), (2, 6), (4, 12), (1, 8), (0, 6)))
    yield Drives(star, system, random.random() < 0.5, random.randint(0, 4)).on(campaign.ship)


@pytest.mark.parametrize("seed", range(30))
def test_routes_are_best(seed):
    def choose(course, random):
        return Orders(random.choice(("fastest", "star"))).on(course)

    compare("moo3", seed, dress, choose=choose, most_hops=3 if seed % 5 else 4)


def test_the_samples_amplifier_makes_the_way_out_quicker_than_the_way_home():
    campaign = load_sample("moo3")
    named = {system.name: system.id for system in campaign.systems.values()}
    out, home = (points(campaign, named[end], named[start]) for start, end in permutations(("Slingstone", "Warp")))
    assert out == pytest.approx(home * 0.6)


def test_reach_agrees_with_the_fastest_routes():
    campaign = load_sample("moo3")
    start, *others = (Location(system=id) for id in campaign.systems)
    courses = [Course(start=start, end=end) for end in others]
    hours = [plan_journey(BOOK, campaign, campaign.ship, course).hours for course in courses]
    limit = sorted(hours)[len(hours) // 2]
    reached = reachable(BOOK, campaign, campaign.ship, courses[0], limit)
    assert reached[1:].tolist() == [taken <= limit for taken in hours]


@pytest.mark.parametrize(("column", "row", "hexes"), [(1, 6, 5), (5, 1, 4), (4, 4, 5), (5, 3, 4), (-2, -3, 5)])
def test_on_a_hex_grid_distance_is_a_count_of_hexes(column, row, hexes):
    there = hex_centre(column, row)
    campaign = galaxy({"a": (0.1, -0.2), "b": there}, {"ab": StarLane()})
    campaign.settings = replace(campaign.settings, grid="hex", grid_size=2.2)
    assert points(campaign) == 100 * hexes
    campaign.settings = Options(straight_line=True).on(campaign.settings)
    assert points(campaign) == pytest.approx(100 * math.dist((0.1, -0.2), there))
