"""Route finding beside networkx, and how far bounded searches fall from exhaustive ones.

Our time is the whole of `plan_journey`, stages included. Every route has fresh ends.
"""

import gc
import math
from contextlib import ExitStack
from random import Random
from statistics import mean
from time import process_time
from unittest.mock import patch

import networkx as nx
from msgspec.structs import replace
from scipy.spatial import KDTree

from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Lane, System
from navigator.campaign.trips import Course
from navigator.errors import NavigatorError
from navigator.generate.galaxy import generate_galaxy
from navigator.play.what_if import with_figures
from navigator.rulesets import rulebook
from navigator.rulesets.jumps.fields import LaneFields, Options
from navigator.rulesets.psiwars import costs as psiwars
from navigator.travel.plan.journeys import plan_journey
from navigator.travel.plan.routes import jump_finder, labels, legs

OFF_LANE = ("psiwars", "ffg", "moo3", "brp")
ROUTES = 30


def timed(work, *arguments):
    began = process_time()
    work(*arguments)
    return (process_time() - began) * 1000


def journey(campaign, a, b, goal="time", avoid=()):
    """None where there is no route."""
    course = Course(start=Location(system=a), end=Location(system=b), goal=goal, avoid=avoid)
    try:
        return plan_journey(rulebook(), campaign, campaign.ship, course)
    except NavigatorError:
        return None


def lane_graph(campaign):
    """Weighted by hours for jump points, and otherwise by length."""
    graph, default = nx.Graph(), Options.of(campaign.settings).hours
    for lane in campaign.lanes.values():
        a, b, hours = campaign.systems[lane.a], campaign.systems[lane.b], LaneFields.of(lane).hours or default
        by_jumps = campaign.settings.interstellar == "jumps"
        graph.add_edge(a.id, b.id, weight=hours if by_jumps else math.dist((a.x, a.y), (b.x, b.y)))
    return graph


def ends(systems, count, seed=1):
    random, systems = Random(seed), list(systems)
    return [random.sample(systems, 2) for _ in range(count)]


def race(campaign, graph):
    """Mean milliseconds: ours, and networkx's."""
    gc.collect()
    gc.freeze()  # as the window does after loading
    times = [
        (timed(journey, campaign, a, b), timed(nx.shortest_path, graph, a, b, "weight")) for a, b in ends(graph, ROUTES)
    ]
    gc.unfreeze()
    return [mean(side) for side in zip(*times, strict=True)]


def lanes_100k():
    campaign = generate_galaxy(rulebook(), 100_000, 1)
    campaign.apply(campaign.edit("Maroon", [System(id="island", x=-50.0, y=-50.0)]))
    began = process_time()
    graph = lane_graph(campaign)
    figures = {"route_100k_networkx_graph_ms": (process_time() - began) * 1000}
    first, second, *others = ends(graph, 12, seed=2)
    figures["route_100k_graph_ms"] = timed(journey, campaign, *first)
    figures["route_100k_landmarks_ms"] = timed(journey, campaign, *second)
    ours, theirs = race(campaign, graph)
    figures |= {"route_100k": ours / theirs, "route_100k_ms": ours, "route_100k_networkx_ms": theirs}
    figures["route_unreachable"] = mean(timed(journey, campaign, a, "island") for a, _ in others) / ours
    walled = [timed(journey, campaign, a, b, "time", tuple(graph[b])) for a, b in others]
    figures["route_walled_off"] = mean(walled) / ours
    a, b = others[0]
    edits = {"note": replace(campaign.systems[a], notes="A note."), "lane": Lane(id="added", a=a, b=b)}
    for name, record in edits.items():
        campaign.apply(campaign.edit("Edit", [record]))
        slowest = max(timed(journey, campaign, *pair) for pair in ends(graph, 3, seed=len(name) + ord(name[0])))
        figures |= {f"route_after_{name}": slowest / theirs, f"route_after_{name}_ms": slowest}
    return figures


def own_rules_10k():
    """`cepheus` in a jump-2 ship, beside networkx on the same jumps."""
    campaign = generate_galaxy(rulebook(), 10_000, 1, "cepheus")
    campaign.apply(campaign.edit("Jump-2", [with_figures(rulebook(), campaign, campaign.ship, ["jump=2"])]))
    ids, xy = list(campaign.systems), [(system.x, system.y) for system in campaign.systems.values()]
    # The furthest centre that is two hexes away is 2 parsecs off, and the nearest that is three is 2.6.
    graph = nx.Graph((ids[a], ids[b], {"weight": 1}) for a, b in KDTree(xy).query_pairs(2.1))
    graph = graph.subgraph(max(nx.connected_components(graph), key=len)).copy()
    journey(campaign, *ends(graph, 1, seed=2)[0])
    ours, theirs = race(campaign, graph)
    return {"route_own_rules": ours / theirs, "route_own_rules_ms": ours}


def rules_10k():
    figures = {}
    for ruleset in ("jumps", *OFF_LANE):
        campaign = generate_galaxy(rulebook(), 10_000, 1, ruleset)
        graph = lane_graph(campaign)
        figures[f"route_10k_{ruleset}_graph_ms"] = timed(journey, campaign, *ends(graph, 1, seed=2)[0])
        ours, theirs = race(campaign, graph)
        figures |= {f"route_10k_{ruleset}": ours / theirs, f"route_10k_{ruleset}_ms": ours}
    return {"route_rules_10k": max(figures[f"route_10k_{ruleset}"] for ruleset in ("jumps", *OFF_LANE)), **figures}


def interiors_10k():
    campaign = generate_galaxy(rulebook(), 10_000, 1, interiors=True)
    _, *times = (timed(journey, campaign, a, b) for a, b in ends(campaign.systems, 5))
    return {"route_10k_interiors_ms": mean(times)}


def shortfall(name, campaign, goal, bounded, exhaustive, routes=10):
    """How much worse the routes are under one set of limits than under another, as a share of hours or of risk."""
    costs = []
    for limits in (bounded, exhaustive):
        with ExitStack() as stack:
            for module, limit, value in limits:
                stack.enter_context(patch.object(module, limit, value))
            fresh = campaign.copy()
            found = [journey(fresh, a, b, goal) for a, b in ends(campaign.systems, routes)]
        costs.append([one and (one.hours if goal == "time" else -math.log(one.success or 1e-300)) for one in found])
    excess = [max(ours / best - 1, 0.0) if ours else math.inf for ours, best in zip(*costs, strict=True) if best]
    return {f"route_excess_{name}_mean": mean(excess or [0.0]), f"route_excess_{name}_worst": max(excess, default=0.0)}


def bounds():
    """Each bound of a 10,000-system map, on a map small enough to search without it."""
    few_legs = [(legs, "NEIGHBOUR_LEGS", 0), (legs, "FROM_STOPS", 10)]  # 500 in 10,000 is 10 in 200
    ample = [(labels, "LEAST_EXACT", 300_000), (labels, "MOST_EXACT", 300_000)]
    figures = {}
    for ruleset in OFF_LANE:
        campaign = generate_galaxy(rulebook(), 200, 1, ruleset)
        goal = "safety" if ruleset == "brp" else "time"  # its fastest route is always one jump
        figures |= shortfall(f"legs_{ruleset}", campaign, goal, few_legs, [(legs, "ALL_PAIRS", 200), *ample])
    hasty = [(labels, "MOST_EXACT", labels.LEAST_EXACT)]
    campaign = generate_galaxy(rulebook(), 1000, 1, "psiwars")
    figures |= shortfall("ports_psiwars", campaign, "time", [], [(psiwars, "SEARCHED", 1000), *ample], 6)
    longer = [(labels, "LEAST_EXACT", 60_000), (labels, "MOST_EXACT", 60_000)]  # at this size, none is exhaustive
    figures |= shortfall("greedy_psiwars", generate_galaxy(rulebook(), 10_000, 1, "psiwars"), "safety", [], longer, 6)
    fitted = [(jump_finder, "REFUELLING_SEARCHED", 0)]
    figures |= shortfall("refuelling", generate_galaxy(rulebook(), 2000, 1), "time", fitted, ample, 20)
    campaign = generate_galaxy(rulebook(), 400, 1, interiors=True)
    return figures | shortfall("interiors", campaign, "time", hasty + fitted, ample, 6)


def measure() -> dict[str, float]:
    journey(campaign := generate_galaxy(rulebook(), 200, 1, "brp"), *ends(campaign.systems, 1)[0])  # loads scipy
    return lanes_100k() | rules_10k() | own_rules_10k() | interiors_10k() | bounds()
