"""The nearest of a kind, the best order and leaving later, each beside trying everything; and reading a request."""

from itertools import permutations
from random import Random

import pytest
from msgspec.structs import replace

from navigator.campaign.parts.dates import Closure
from navigator.campaign.parts.fleet_state import Call, Timetable
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.own_parts import Store
from navigator.campaign.records import Ship, System
from navigator.campaign.space.whereabouts import location_of
from navigator.campaign.trips import Course
from navigator.errors import NavigatorError
from navigator.generate.galaxy import generate_galaxy
from navigator.players.campaign import players_campaign
from navigator.players.questions import Adviser
from navigator.rulesets import rulebook
from navigator.travel.plan.journeys import plan_journey
from navigator.travel.plan.questions import ordering
from navigator.travel.plan.questions.contest import Contest, cost_of
from navigator.travel.plan.questions.nearest import nearest
from navigator.travel.plan.questions.ordering import best_order
from navigator.travel.plan.questions.requests import Request, read_request
from navigator.travel.plan.questions.sought import sought
from tests.travel.sectors import at, chain, changed, lane, place, row, sector

RULESETS = ["jumps", "psiwars", "ffg", "moo3", "brp", "cepheus"]


def cost(campaign, course):
    """Lower is better, and a route that the rules refuse is worse than any that they allow."""
    try:
        journey = plan_journey(rulebook(), campaign, campaign.ship, course)
    except NavigatorError:
        return (2, 0)
    figure = {"time": journey.hours, "fuel": journey.fuel, "jumps": len(journey.hops)}[course.goal]
    return (bool(journey.refusal), round(figure, 6))


def some_systems(campaign, count, seed):
    others = sorted(campaign.systems.keys() - {campaign.ship.location.system})
    return [Location(system=id) for id in Random(seed).sample(others, count)]


@pytest.mark.parametrize("goal", ["time", "fuel", "jumps"])
@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_nearest_is_that_of_planning_a_route_to_each(ruleset, goal):
    campaign = generate_galaxy(rulebook(), 18, 3, ruleset)
    places = some_systems(campaign, 7, ruleset)
    course = Course(end=Location(), goal=goal)
    found = nearest(rulebook(), campaign, campaign.ship, course, places)
    assert found.exact
    assert cost(campaign, replace(course, end=found.end)) == min(
        cost(campaign, replace(course, end=end)) for end in places
    )


@pytest.mark.parametrize("keep_end", [True, False])
@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_best_order_is_that_of_planning_every_order(ruleset, keep_end):
    campaign = generate_galaxy(rulebook(), 12, 5, ruleset)
    *via, end = stops = [one for one in some_systems(campaign, 11, ruleset) if cost(campaign, Course(end=one))[0] < 2][
        :4
    ]
    orders = [(*order, end) for order in permutations(via)] if keep_end else permutations(stops)
    found = best_order(rulebook(), campaign, campaign.ship, Course(end=end, via=tuple(via)), keep_end=keep_end)
    assert found.exact and {*found.course.via, found.course.end} == set(stops)
    assert cost(campaign, found.course) == min(cost(campaign, Course(end=one[-1], via=one[:-1])) for one in orders)


@pytest.mark.parametrize("count", [8, 20])
def test_many_stops_along_a_line_are_put_in_order_and_not_called_exact(count):
    names = "ABCDEFGHIJKLMNOPQRSTUV"[: count + 2]
    campaign = sector(row(names), *chain(names))
    via = Random(1).sample(names[1:-1], count)
    found = best_order(rulebook(), campaign, campaign.ship, Course(end=at(names[-1]), via=tuple(map(at, via))))
    assert "".join(stop.system for stop in found.course.via) == names[1:-1]
    assert not found.exact


def test_an_order_is_not_called_exact_when_there_was_no_time_to_try_them_all(monkeypatch):
    monkeypatch.setattr(ordering.JumpFloors, "least", lambda *_: 0.0)
    monkeypatch.setattr("navigator.travel.plan.questions.ordering._MOST_WORK", -1)
    monkeypatch.setattr("navigator.travel.plan.questions.floors.Floors.least", lambda *_: 0.0)
    campaign = sector(row("ABCDE"), *chain("ABCDE"))
    found = best_order(rulebook(), campaign, campaign.ship, Course(end=at("E"), via=tuple(map(at, "DBC"))))
    assert (found.course.via, found.exact) == (tuple(map(at, "BCD")), False)


def test_nav_points_in_one_system_are_put_in_order():
    points = [place("A0", 0, 0), place("A1", 10, 0), place("A2", 20, 0), place("A3", 30, 0)]
    campaign = sector(row("A"), *points, location=at("A0"))
    course = Course(via=(at("A3"), at("A1")), end=at("A2"))
    found = best_order(rulebook(), campaign, campaign.ship, course, keep_end=False).course
    assert (*found.via, found.end) == (at("A1"), at("A2"), at("A3"))


def markets():
    """B is nearest to A as the crow flies, but ten hours away; D is two."""
    campaign = sector(
        {"A": (0, 0), "B": (1, 0), "C": (9, 9), "D": (20, 20)},
        lane("AB", hours=10),
        *chain("ACD"),
        place("Dock", 5, 5, "base", details=(("Trade", "ore, luxuries"),)),
        dry="AC",
    )
    changed(campaign, "B", details=(("Shipyard", "Yes"), ("Starport", "A"), ("Bases", "Naval base")))
    changed(campaign, "C", details=(("Shipyard", "no"), ("Starport", "C"), ("Bases", "no naval base")))
    return changed(campaign, "D", details=(("Shipyard", "yes"), ("Starport", "a")))


@pytest.mark.parametrize(
    ("text", "fitting"),
    [
        ("Starport=A", ["B", "D"]),
        ("starport = c", ["C"]),
        ("starport c", ["C"]),
        ("shipyard", ["B", "D"]),
        ("naval bases", ["B"]),
        ("luxuries", ["Dock"]),
        ("Base", ["Dock"]),
        ("fuel", ["Dock", "B"]),
    ],
)
def test_what_fits_a_description(text, fitting):
    campaign = markets()
    assert sought(rulebook(), campaign, campaign.ship, text).places == tuple(map(at, fitting))


@pytest.mark.parametrize(("text", "fitting"), [("shipyard", "A"), ("naval base", "B"), ("gas giant", "AC")])
def test_a_traveller_world_is_read_from_its_codes(text, fitting):
    campaign = sector(row("ABC"))
    for id, uwp, bases, pbg in (
        ("A", "B788899-C", "S", "703"),
        ("B", "C788899-C", "NS", "700"),
        ("C", "X559000-0", "", "022"),
    ):
        changed(campaign, id, details=(("UWP", uwp), ("Bases", bases), ("PBG", pbg)))
    assert sought(rulebook(), campaign, campaign.ship, text).places == tuple(map(at, fitting))


def test_a_description_that_nothing_fits_says_what_would():
    campaign = markets()
    with pytest.raises(NavigatorError, match=r"Nowhere on the map is or has “casino”.*Shipyard, Starport"):
        sought(rulebook(), campaign, campaign.ship, "casino")


def ask(campaign, text, players=None):
    request = read_request(rulebook(), campaign, campaign.ship, text)
    return Adviser(rulebook(), campaign, players, campaign.ship).courses(request, Course(end=Location()))


def test_the_nearest_is_by_the_route_and_is_one_that_the_crew_has_charted():
    campaign = markets()
    assert ask(campaign, "The nearest shipyard?")[0].course.end == at("D")
    changed(campaign, "D", known="hidden")
    assert ask(campaign, "nearest shipyard", players_campaign(rulebook(), campaign))[0].course.end == at("B")
    changed(campaign, "B", known="hidden")
    assert ask(campaign, "nearest shipyard", players_campaign(rulebook(), campaign))[0].course.end == at("D")


def worlds():
    names = [
        "Tamsin",
        "Kesh",
        "Bespin",
        "Nar Shaddaa",
        "Road to Ruin",
        "Salt and Iron",
        "Via Lactea",
        "Now or Never",
        "Oss & Far Pell",
    ]
    systems = [System(id=name, name=name, x=index, y=0) for index, name in enumerate(names)]
    return sector(row("A"), *systems)


def to(*names):
    return tuple(Location(system=name) for name in names)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("kesh", Request(to("Kesh"))),
        ("Kesh via Bespin", Request(to("Kesh"), via=to("Bespin"))),
        ("Tamsin to Kesh", Request(to("Kesh"), *to("Tamsin"))),
        (
            "from tamsn → Kesh by way of Bespin and nar shaddaa",
            Request(to("Kesh"), *to("Tamsin"), to("Bespin", "Nar Shaddaa")),
        ),
        ("Kesh or Nar Shaddaa?", Request(to("Kesh", "Nar Shaddaa"))),
        ("Kesh, Bespin or Tamsin", Request(to("Kesh", "Bespin", "Tamsin"))),
        ("Mira: can we go to Kesh via Bespin?", Request(to("Kesh"), via=to("Bespin"))),
        ("Let's take Kestrel to Kesh", Request(to("Kesh"))),
        ("Kesh, Bespin and Tamsin in any order", Request(to("Tamsin"), None, to("Kesh", "Bespin"), True, True)),
        ("Kesh, leaving next week", Request(to("Kesh"), departs=168)),
        ("Kesh or Far Pell", Request(to("Kesh", "Oss & Far Pell"))),
        ("Road to Ruin", Request(to("Road to Ruin"))),
        (
            "Road to Ruin to Now or Never via Salt and Iron",
            Request(to("Now or Never"), *to("Road to Ruin"), to("Salt and Iron")),
        ),
        ("Kesh via Via Lactea", Request(to("Kesh"), via=to("Via Lactea"))),
        ("Salt and Iron or Now or Never", Request(to("Salt and Iron", "Now or Never"))),
    ],
)
def test_reading_a_request(text, meant):
    campaign = worlds()
    assert read_request(rulebook(), campaign, campaign.ship, text) == meant


def test_a_request_names_the_part_that_is_unclear():
    campaign = worlds()
    with pytest.raises(NavigatorError, match="“Hoth”"):
        read_request(rulebook(), campaign, campaign.ship, "Kesh via Hoth")


def test_coordinates_with_a_comma_are_one_place():
    campaign = worlds()
    request = read_request(rulebook(), campaign, campaign.ship, "27,27 via 10, 40", "A")
    assert request == Request((Location(system="A", square=(27, 27)),), via=(Location(system="A", square=(10, 40)),))


def test_leaving_later_finds_the_lane_open_and_the_stores_lower_and_changes_nothing():
    short = lane("AB", hours=1, closed=Closure(end=100))
    campaign = sector(row("ABC"), short, *chain("ACB", hours=5), stores=(Store(name="Air", left=9, per_day=1),))
    later = Adviser(rulebook(), campaign, None, campaign.ship).leaving_at(168)
    assert later.offered_first(Course(end=at("B"))).truth.hours == 1
    assert later.ship.stores[0].left == 2
    assert (campaign.settings.clock, campaign.ship.stores[0].left) == (0, 9)


def test_leaving_later_meets_a_ship_where_its_timetable_has_taken_it():
    liner = Ship(id="liner", name="Liner", location=at("B"), timetable=Timetable(departs=50, calls=(Call(at=at("D")),)))
    campaign = changed(sector(row("ABCD"), *chain("ABCD"), liner, crewed=True), "settings", active_ship="ship")
    now = Adviser(rulebook(), campaign, None, campaign.ship)
    course = Course(end=at("B"), quarry="liner")
    assert now.offered_first(course).truth.course.end.system == "B"
    assert now.leaving_at(168, "liner").offered_first(course).truth.course.end.system == "D"


def test_the_least_hours_are_never_more_than_the_route_takes():
    for ruleset in RULESETS:
        campaign = generate_galaxy(rulebook(), 18, 3, ruleset)
        adviser = Adviser(rulebook(), campaign, None, campaign.ship)
        for end in some_systems(campaign, 4, 1):
            refused, hours = cost(campaign, Course(end=end))
            assert refused or adviser.least_hours(Course(end=end)) <= hours + 1e-6


@pytest.mark.parametrize(("seed", "goal"), [(1, "time"), (2, "fuel"), (3, "time")])
def test_the_best_order_among_planets_is_exact_though_most_orders_are_not_planned(seed, goal, monkeypatch):
    campaign = generate_galaxy(rulebook(), 10, seed, "wcrpg", interiors=True)
    worlds = [one for one in campaign.places.values() if one.kind == "planet"]
    stops = list(map(location_of, Random(seed).sample(worlds, 4)))
    courses = (Course(via=order[:-1], end=order[-1], goal=goal) for order in permutations(stops))
    best = min(cost_of(plan_journey(rulebook(), campaign, campaign.ship, course), goal) for course in courses)
    entered = []
    enter = Contest.enter
    monkeypatch.setattr(Contest, "enter", lambda *given: entered.append(given) or enter(*given))
    course = Course(via=tuple(stops[:-1]), end=stops[-1], goal=goal)
    found = ordering.best_order(rulebook(), campaign, campaign.ship, course, keep_end=False)
    assert found.exact and len(entered) < 12
    assert cost_of(plan_journey(rulebook(), campaign, campaign.ship, found.course), goal) == pytest.approx(best)
