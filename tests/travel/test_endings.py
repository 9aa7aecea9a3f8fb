"""A journey's four endings, against the rules worked by hand and against flying it."""

from dataclasses import dataclass
from itertools import product

import numpy as np
import pytest
from msgspec.structs import replace

from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Terrain
from navigator.campaign.trips import Course, Effect, Event, Result
from navigator.dice.throws import Dice, Sum, Throw
from navigator.rulesets import rulebook
from navigator.travel.passage import Passage, Plan, roll
from navigator.travel.plan.endings import branching, forecast
from navigator.travel.plan.endings.times import MOST_TIMES, added, mean_of
from navigator.travel.plan.journeys import plan_journey
from navigator.travel.ruleset import Rulebook, Stage
from navigator.travel.words.totals import totals
from tests.fixtures.rulesets.toy import Toy
from tests.travel.flown import assert_as_flown
from tests.travel.sectors import at, chain, changed, lane, place, plan, row, sector, three_systems

FLIGHTS = 250


def hazard(id, kind, x, y, radius=2.0, **fields):
    return Terrain(id=id, name=id, system=id[0], kind=kind, shape=Circle((float(x), float(y)), radius), **fields)


def add(campaign, *records):
    campaign.apply(campaign.edit("Add", records))
    return campaign


def rough(**ship):
    """Three systems, with a belt to cross in each."""
    belts = [hazard("A-belt", "asteroid-belt", 15, 10), hazard("B-belt", "asteroid-belt", 35, 50)]
    return add(three_systems(**ship), *belts, hazard("C-belt", "asteroid-belt", 50, 60))


def chances(journey):
    endings = journey.endings
    return endings.arrives, endings.destroyed, endings.stranded, endings.astray


def test_being_late_is_arriving_and_a_stall_or_a_failed_descent_is_astray():
    # DC 35 less 1 for gravity: 93 to 99 fail critically, at the launch and again at the landing.
    journey = plan(three_systems(), at("C-world", ""))
    assert chances(journey) == pytest.approx((0.93**2, 0, 0, 1 - 0.93**2))
    assert journey.endings.exact and journey.success < 0.01


def test_damage_adds_up_from_stage_to_stage():
    # Dense dust deals 5d10 whatever the roll. Neither belt alone can break 55 points, and together they deal 10d10.
    campaign = three_systems(location=at("A-world"), shields=0, full_shields=0, armor=25, hull=30)
    journey = plan(add(campaign, hazard("A-dust", "dense-dust", 15, 10), hazard("B-dust", "dense-dust", 35, 50)), "C")
    ways = Sum(10, 10).weights()
    assert max(stage.odds.destroyed for stage in journey.stages) == 0
    assert journey.endings.destroyed == pytest.approx(sum(n for total, n in ways.items() if total >= 55) / 10**10)
    assert journey.endings.exact and journey.endings.damage == pytest.approx(55)
    assert [bool(lost.destroyed) for lost in journey.endings.losses] == [False, False, True, False]


def test_fuel_that_gravity_takes_is_missed_at_a_later_stage():
    # 10 squares take 2 points and the jump 5. The star's d2 of extra AU takes 2 or 4 more, and the tank has 2 to spare.
    ace = {"wcrpg": {"piloting": 200}}
    campaign = three_systems(location=at("A-world"), fuel=9.0, tank=9.0, shields=9000, rules=ace)
    journey = plan(add(campaign, hazard("A-star", "neutron-star", 90, 90)), "B")
    assert not journey.refusal and chances(journey) == pytest.approx((0.5, 0, 0.5, 0))


def test_a_route_that_is_refused_for_fuel_ends_stranded():
    journey = plan(
        sector(row("A"), place("A-far", 90, 0), location=replace(at("A"), square=(0.0, 0.0)), fuel=8.0), "A-far"
    )
    assert journey.refusal and chances(journey) == (0, 0, 1, 0)
    assert totals(journey).risk == "Cannot be flown · 100% stranded"


def test_an_erupting_supernova_destroys_the_ship_whatever_it_rolls():
    campaign = three_systems(location=at("A-world"), rules={"wcrpg": {"piloting": 70}})
    journey = plan(add(campaign, hazard("A-star", "supernova", 90, 90, erupting=True)), "B")
    assert journey.success > 0.3 and journey.endings.destroyed == pytest.approx(1, abs=1e-4)


def test_a_sample_of_the_damage_is_within_half_a_point_of_all_of_it(monkeypatch):
    def endings():
        campaign = rough(shields=40, full_shields=40, armor=60, hull=60)
        add(campaign, replace(campaign.settings, rules={"wcrpg": {"recharge_hours": None}}))
        return plan(campaign, at("C-world", "")).endings

    monkeypatch.setattr(forecast, "_EXACT_ROWS", 2_500)
    monkeypatch.setattr(forecast, "_SAMPLES", (2_500,))
    sampled = endings()
    monkeypatch.setattr(forecast, "_EXACT_ROWS", 10**8)
    exact = endings()
    assert exact.exact and not sampled.exact and 0.2 < exact.destroyed < 0.9
    assert (sampled.arrives, sampled.destroyed) == pytest.approx((exact.arrives, exact.destroyed), abs=0.005)


@pytest.mark.parametrize(
    "ship",
    [
        {},
        {"shields": 10, "armor": 0, "hull": 120},
        {"shields": 60, "full_shields": 60, "armor": 30, "hull": 40, "speed": 2000.0},
        {"fuel": 12.0, "tank": 30.0, "shields": 0, "armor": 50},
    ],
    ids=["sound", "worn", "quick and frail", "low on fuel"],
)
def test_wcrpg_as_flown(ship):
    campaign = rough(**ship)
    assert_as_flown(campaign, plan(campaign, at("C-world", "")), FLIGHTS)


def test_wcrpg_as_flown_past_a_neutron_star_in_a_nebula():
    campaign = three_systems(location=at("A-world"), fuel=9.0, tank=9.0, armor=700, rules={"wcrpg": {"piloting": 85}})
    add(campaign, hazard("A-star", "neutron-star", 90, 90), hazard("A-cloud", "nebula", 5, 90))
    found = assert_as_flown(campaign, plan(campaign, "B"), FLIGHTS)
    assert all(found[ending] for ending in ("arrives", "destroyed", "stranded"))


@pytest.mark.parametrize(
    ("ruleset", "apart", "ship", "options", "course"),
    [
        ("psiwars", 30, {"navigation": 12, "rating": 2, "burnt": 1}, {}, {"complementary": True}),
        ("psiwars", 30, {"navigation": 12, "rating": 2}, {"one_roll": True}, {"rush": 8}),
        ("brp", 12, {"navigation": 3, "sabotage": 2}, {"always_roll": True}, {}),
        ("ffg", 1000, {"hyperdrive": "damaged"}, {}, {"piloted": True}),
        ("ffg", 1000, {}, {"failure_stops": True}, {}),
        ("moo3", 10, {}, {}, {}),
    ],
)
def test_each_ruleset_as_flown(ruleset, apart, ship, options, course):
    lanes = [lane("AB"), lane("BC", kind="wormhole" if ruleset == "moo3" else "minor")]
    world = place("C-world", 30, 30, "planet")
    campaign = sector(row("ABC", apart), *lanes, world, ruleset=ruleset, local="plain", rules={ruleset: ship})
    changed(campaign, "settings", rules={ruleset: options})
    journey = plan(campaign, at("C-world", ""), lanes_only=True, rules={ruleset: course})
    assert not journey.refusal
    assert_as_flown(campaign, journey, FLIGHTS)


def under(ruleset, systems="ABCD", **ship):
    book = Rulebook({**rulebook().rulesets, ruleset.id: ruleset})
    campaign = sector(row(systems), *chain(systems), ruleset=ruleset.id, local="plain", **ship)
    return book, campaign, plan_journey(book, campaign, campaign.ship, Course(end=at(systems[-1])))


def test_a_ruleset_that_gives_no_endings_has_them_from_its_procedure():
    book, campaign, journey = under(Toy())
    assert chances(journey) == (1, 0, 0, 0) and journey.endings.exact
    assert dict(journey.endings.arrivals) == pytest.approx({9: 5 / 6, 18: 1 / 6})
    assert str(totals(journey)) == "9 h · Luck, 2 or more (83%). 9 times in 10 by 18 h."
    assert_as_flown(campaign, journey, FLIGHTS, book)


@dataclass(frozen=True)
class Hidden(Dice[int]):
    """A d6 that does not say how it can fall."""

    notation = "d6"

    def throw(self, random):
        return Throw(random.randint(1, 6), "")

    def read(self, text):
        return Throw(int(text), text)


class Battering(Passage, frozen=True):
    """A d6 comes off the hull, and is thrown again on a 6 if the dice explode."""

    hull: int
    hidden: bool
    explodes: bool

    def plan(self):
        return Plan(hours=1.0)

    def procedure(self):
        damage = face = (yield from roll("Damage", Hidden() if self.hidden else Sum(1, 6))).value
        while self.explodes and face == 6:
            damage += (face := (yield from roll("More damage", Sum(1, 6))).value)
        struck = Event(hour=1.0, text="Struck", effects=(Effect(field="hull", add=-damage),))
        status = "destroyed" if damage >= self.hull else "ready"
        return Result(outcome="done", hours=1.0, events=(struck,), status=status)


class Gauntlet(Toy):
    def __init__(self, hidden=False, explodes=False):
        self.dice = hidden, explodes

    def steps(self, campaign, ship, course, start, end, hops):
        whole = super().steps
        return [whole(campaign, ship, course, at(hop.origin), at(hop.target), [hop])[0] for hop in hops]

    def stage(self, campaign, ship, step):
        return Stage(step, "Hop", Battering(ship.hull, *self.dice), super().stage(campaign, ship, step).track)


def test_what_a_procedure_does_to_the_ship_is_carried_on():
    endings = under(Gauntlet(), hull=11)[2].endings
    assert endings.exact and endings.destroyed == pytest.approx(0.5)  # 3d6 shows 11 or more half the time
    survivors = [11 - sum(faces) for faces in product(range(1, 7), repeat=3) if sum(faces) < 11]
    assert endings.conditions[-1].hull == pytest.approx(sum(survivors) / len(survivors))


@pytest.mark.parametrize(
    ("rules", "systems", "hull", "destroyed"),
    [(Gauntlet(hidden=True), "ABCD", 11, 1 / 2), (Gauntlet(explodes=True), "AB", 9, 1 / 6 * 4 / 6)],
)
def test_dice_that_cannot_all_be_tried_are_sampled_the_same_each_time(rules, systems, hull, destroyed):
    journey = under(rules, systems, hull=hull)[2]
    assert not journey.endings.exact and journey.endings.destroyed == pytest.approx(destroyed, abs=0.005)
    assert str(totals(journey)).endswith("The chances are close, but not exact.")
    if len(systems) == 2:
        branching._remembered.cache_clear()
        assert under(rules, systems, hull=hull)[2].endings == journey.endings


def test_endings_wait_until_they_are_asked_for():
    journey = plan(rough(), "C")
    assert journey.hours and not journey.priced
    assert journey.endings and journey.best_for("time", "fuel").priced


def dusty_wing(hull):
    """Three ships with no shields or armor cross three clouds of 5d10 each, which is far too many ways to count."""
    campaign = three_systems(location=at("A-world"), shields=0, full_shields=0, armor=0, hull=hull)
    clouds = [hazard(f"{id}-dust", "dense-dust", x, y) for id, x, y in (("A", 15, 10), ("B", 35, 50), ("C", 50, 60))]
    wingmen = [replace(campaign.ship, id=f"wingman{n}", leader="ship") for n in range(2)]
    return plan(add(campaign, *clouds, *wingmen), "C-world").endings


@pytest.mark.parametrize("hull", [70, 83, 100])
def test_a_wings_sampled_losses_are_within_half_a_point_of_the_dice(hull):
    lost = sum(ways for total, ways in Sum(15, 10).weights().items() if total >= hull) / 10**15
    endings = dusty_wing(hull)
    assert not endings.exact and endings.arrives == pytest.approx((1 - lost) ** 3, abs=0.005)
    assert [ship.destroyed for ship in endings.ships] == pytest.approx([lost] * 3, abs=0.005)


def test_a_loss_too_rare_for_a_sample_is_not_taken_for_none():
    # Only fifteen tens come to 150.
    possible, impossible = dusty_wing(150), dusty_wing(151)
    assert not possible.exact and all(0 < ship.destroyed < 1e-6 for ship in possible.ships)
    assert impossible.exact and impossible.arrives == 1 and impossible.damage == pytest.approx(3 * 15 * 5.5)


def test_times_that_are_too_many_to_keep_still_have_the_mean_and_the_spread_of_the_dice():
    a_stage = np.array([(148.3 + total / 7, ways / 6**6) for total, ways in Sum(6, 6).weights().items()])
    times = np.array([[0.0, 1.0]])
    for _ in range(150):
        times = added(times, a_stage)
    mean = mean_of(times)
    assert len(times) <= MOST_TIMES and mean == pytest.approx(150 * (148.3 + 3))
    assert ((times[:, 0] - mean) ** 2 @ times[:, 1]) ** 0.5 == pytest.approx((150 * 17.5 / 49) ** 0.5, rel=0.03)


def test_a_journey_of_no_stages_has_arrived():
    assert plan(three_systems(location=at("A-world")), "A-world").endings.arrives == 1
