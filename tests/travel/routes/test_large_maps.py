"""The short cuts taken on large maps, tried on maps small enough to check."""

import math
from itertools import pairwise
from random import Random

import networkx as nx
import numpy as np
import pytest
from msgspec.structs import replace

from navigator.campaign.parts.locations import Location
from navigator.campaign.trips import Course
from navigator.errors import Cancelled, NavigatorError
from navigator.generate.galaxy import generate_galaxy
from navigator.rulesets import rulebook
from navigator.rulesets.jumps.fields import LaneFields
from navigator.travel.plan.journeys import GOALS, plan_journey
from navigator.travel.plan.routes import dead_ends, graph, labels, legs, network
from navigator.travel.plan.routes.graph import Graph
from tests.travel.exhaustive import small_map
from tests.travel.sectors import chain, changed, lane, plan, row, sector


def across(campaign, **course):
    systems = sorted(campaign.systems.values(), key=lambda system: system.x)
    return Course(start=Location(system=systems[0].id), end=Location(system=systems[-1].id), **course)


def test_parallel_and_free_legs_keep_their_own_costs():
    graph = Graph(4, np.array([1, 0, 0, 0, 2]), np.array([2, 1, 1, 1, 3]))
    weights = np.array([0.0, 5.0, 2.0, np.inf, np.inf])
    assert graph.costs_from(weights, 0).tolist() == [0, 2, 2, np.inf]
    assert graph.costs_to(weights, 2).tolist() == [2, 0, 0, np.inf]
    assert (graph.path(weights, 0, 2), graph.path(weights, 0, 3)) == ([2, 0], None)


def test_every_pass_over_the_map_can_be_cancelled(monkeypatch):
    from scipy.sparse import csgraph

    calls, dijkstra = [], csgraph.dijkstra
    monkeypatch.setattr(csgraph, "dijkstra", lambda *given, **named: calls.append("pass") or dijkstra(*given, **named))
    monkeypatch.setattr(network, "LARGE", 0)
    monkeypatch.setattr("navigator.rulesets.psiwars.costs.SEARCHED", 0)
    for ruleset in ("jumps", "psiwars", "ffg"):
        planned = len(calls)
        campaign = generate_galaxy(rulebook(), 60, 2, ruleset, "sector")
        del calls[planned:]
        for goal in GOALS * 2:
            plan_journey(
                rulebook(), campaign, campaign.ship, across(campaign, goal=goal), lambda *_: calls.append("ask")
            )
    assert calls.count("pass") > 24 and ("pass", "pass") not in pairwise(calls)


@pytest.mark.parametrize("avoid", ["b", "d"])
def test_a_stop_that_is_walled_in_is_refused_without_a_search(avoid, monkeypatch):
    for module in (network, dead_ends):
        monkeypatch.setattr(module, "WALLS_FROM", 0)
    monkeypatch.setattr(graph, "_POCKET", 2)
    monkeypatch.delattr("scipy.sparse.csgraph.dijkstra")
    with pytest.raises(NavigatorError, match=f"avoids {avoid}: stop"):
        plan(sector(row("abcde"), *chain("abcde")), "e", avoid=(avoid,))


def test_a_wall_with_only_a_way_out_names_the_one_way_lane(monkeypatch):
    for module in (network, dead_ends):
        monkeypatch.setattr(module, "WALLS_FROM", 0)
    with pytest.raises(NavigatorError, match="from b to c runs only the other way"):
        plan(sector(row("abcd"), lane("ab"), lane("cb", one_way=True), lane("ad")), "c", avoid=("d",))


@pytest.mark.parametrize("goal", ["time", "safety"])
def test_landmarks_find_what_dijkstra_finds(goal, monkeypatch):
    monkeypatch.setattr(network, "LARGE", 0)
    monkeypatch.setattr(network, "WALLS_FROM", 0)
    random = Random(5)
    campaign = changed(small_map(rulebook()["jumps"], random, 150), "ship", fuel=1e6)
    campaign.apply(campaign.edit("Time", [LaneFields(random.uniform(0, 3)).on(one) for one in campaign.lanes.values()]))
    oracle = nx.MultiDiGraph()
    oracle.add_nodes_from(campaign.systems)
    for one in campaign.lanes.values():
        ways = [(one.a, one.b)] + [(one.b, one.a)] * (not one.one_way)
        oracle.add_edges_from(ways, weight=LaneFields.of(one).hours)
    for _ in range(60):
        a, b, *avoid = random.sample(list(campaign.systems), random.choice([2, 12]))
        course = Course(start=Location(system=a), end=Location(system=b), avoid=tuple(avoid), goal=goal)
        best = nx.single_source_dijkstra_path_length(nx.restricted_view(oracle, avoid, []), a).get(b, math.inf)
        try:
            hours = plan_journey(rulebook(), campaign, campaign.ship, course).hours
        except NavigatorError:
            hours = math.inf
        assert hours == pytest.approx(best)


@pytest.mark.parametrize("layout", ["clusters", "line", "one spot"])
def test_neighbours_leave_no_system_cut_off(layout, monkeypatch):
    monkeypatch.setattr(legs, "NEIGHBOUR_LEGS", 0)
    random = Random(1)
    places = {
        "clusters": lambda n: (n % 5 * 1e4 + random.random(), n % 2 * 1e5 + random.random()),
        "line": lambda n: (n + n // 50 * 1e3, 0.0),
        "one spot": lambda n: (3.0, 3.0),
    }
    found = legs.map_legs(sector({f"s{n}": places[layout](n) for n in range(200)}), off_lane=True)
    assert len(found.origin) < 200 * 40
    assert np.isfinite(Graph(200, found.origin, found.target).costs_from(found.length, 0)).all()


def test_the_two_ends_are_always_joined_straight(monkeypatch):
    monkeypatch.setattr(legs, "FROM_STOPS", 3)
    campaign = sector({f"s{n}": (n % 20 * 1.0, n // 20 * 1.0) for n in range(400)}, ruleset="brp", local="plain")
    assert len(plan(campaign, Location(system="s399"), goal="jumps").hops) == 1


def test_a_rulesets_shortcuts_are_legs_too(monkeypatch):
    monkeypatch.setattr(legs, "FROM_STOPS", 3)
    monkeypatch.setattr(type(rulebook()["brp"]), "shortcuts", lambda *_: [("s50", "s350"), ("s1", "gone")])
    campaign = sector({f"s{n}": (n % 20 * 1.0, n // 20 * 1.0) for n in range(400)}, ruleset="brp", local="plain")
    found = network.Network(rulebook()["brp"], campaign, campaign.ship, Course(end=Location(system="s399"))).legs
    assert {(50, 350), (350, 50)} <= set(zip(found.origin.tolist(), found.target.tolist(), strict=True))


@pytest.mark.parametrize(("ruleset", "interiors"), [("psiwars", False), ("jumps", True)])
def test_a_bounded_search_says_so_and_stays_close(ruleset, interiors, monkeypatch):
    campaign = generate_galaxy(rulebook(), 40 if interiors else 150, 3, ruleset, "sector", interiors)
    exact = plan_journey(rulebook(), campaign, campaign.ship, across(campaign))
    monkeypatch.setattr(labels, "MOST_EXACT", 20)
    bounded = plan_journey(rulebook(), campaign, campaign.ship, across(campaign))
    assert not exact.notes and not bounded.refusal
    assert exact.hours <= bounded.hours + 1e-6 < 2 * exact.hours
    assert bounded.notes or bounded.hours == pytest.approx(exact.hours)


def test_a_search_that_gives_up_still_offers_a_route(monkeypatch):
    campaign = generate_galaxy(rulebook(), 150, 3, "psiwars", "sector")
    monkeypatch.setattr(labels, "MOST_EXACT", 1)
    monkeypatch.setattr(labels, "GREEDY", 0)
    journey = plan_journey(rulebook(), campaign, campaign.ship, across(campaign))
    assert journey.hops and [note.text for note in journey.notes] == ["Search gave up"]


@pytest.mark.parametrize("ruleset", ["jumps", "psiwars", "ffg", "moo3", "brp"])
def test_every_goal_crosses_a_generated_galaxy(ruleset):
    campaign = generate_galaxy(rulebook(), 200, 2, ruleset, "sector")
    course = across(campaign)
    found = {goal: plan_journey(rulebook(), campaign, campaign.ship, replace(course, goal=goal)) for goal in GOALS}
    assert all(one.hops[-1].target == course.end.system and not one.refusal for one in found.values())
    assert found["time"].hours == pytest.approx(min(one.hours for one in found.values()))


def test_a_long_search_keeps_asking_whether_to_go_on():
    campaign, asked = generate_galaxy(rulebook(), 40, 3, "jumps", "sector", True), []

    def progress(done, doing):
        asked.append(done)
        if done > 0 and len(asked) > 3:
            raise Cancelled

    with pytest.raises(Cancelled):
        plan_journey(rulebook(), campaign, campaign.ship, across(campaign), progress)
    assert asked[0] < asked[-1] < 1
