import itertools
import math
import os
import re
import subprocess
import sys

import networkx as nx
import pytest
import shapely

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.names import folded
from navigator.campaign.space.grids import cell_of, hex_centre
from navigator.campaign.space.indexes import has_interior
from navigator.errors import Cancelled
from navigator.files.format import decode, encode
from navigator.generate.galaxy import SHAPES, generate_galaxy
from navigator.rulesets import rulebook


def graph_of(campaign, kinds=("major", "minor")):
    return nx.Graph([(lane.a, lane.b) for lane in campaign.lanes.values() if lane.kind in kinds])


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("size", [1, 2, 3, 4, 7, 60, 1500])
def test_a_galaxy_is_whole_connected_and_uniquely_named(shape, size):
    campaign = generate_galaxy(rulebook(), size, size, shape=shape)
    assert decode(encode(campaign)) == campaign
    assert len({folded(system.name) for system in campaign.systems.values()}) == len(campaign.systems) == size
    assert not any(re.search("[^aeiouy ']{4}", system.name.lower()) for system in campaign.systems.values())
    assert all(getattr(record, "known", "charted") == "charted" for record in campaign if record.table != "ships")
    graph = graph_of(campaign)
    graph.add_nodes_from(campaign.systems)
    assert nx.is_connected(graph)
    assert len({frozenset((lane.a, lane.b)) for lane in campaign.lanes.values()}) == len(campaign.lanes)
    assert campaign.ship.crewed and campaign.systems[campaign.ship.location.system].port
    assert not campaign.places
    lands = [shapely.Polygon(one.shape.corners) for one in campaign.regions.values() if one.kind == "territory"]
    assert lands and all(land.is_valid for land in lands)
    assert not any(a.intersects(b) for a, b in itertools.combinations(lands, 2))


@pytest.mark.parametrize("shape", SHAPES)
def test_lanes_have_loops_choke_points_and_one_trunk_network_and_never_cross(shape):
    campaign = generate_galaxy(rulebook(), 400, 5, shape=shape)
    graph, trunks = graph_of(campaign), graph_of(campaign, ["major"])
    assert len(nx.cycle_basis(graph)) > 40
    assert max(nx.betweenness_centrality(graph, 60, seed=1).values()) > 0.2
    assert nx.is_connected(trunks) and 0.05 < len(trunks.edges) / len(graph.edges) < 0.5
    at = {id: (system.x, system.y) for id, system in campaign.systems.items()}
    assert shapely.MultiLineString([(at[a], at[b]) for a, b in graph.edges]).is_simple
    assert {"territory", "nebula", "storm", "dark-matter"} == {region.kind for region in campaign.regions.values()}


@pytest.mark.parametrize("ruleset", [name for name in rulebook().names if name != "range"])
def test_a_galaxy_fits_its_ruleset(ruleset):
    local, stellar = rulebook().in_use(Campaign(rulebook().settings_for(ruleset, "")))
    campaign = generate_galaxy(rulebook(), 60, 1, ruleset, interiors=True)
    settings, points = campaign.settings, [(system.x, system.y) for system in campaign.systems.values()]
    assert decode(encode(campaign)) == campaign
    assert (settings.local, settings.interstellar) == (local.id, stellar.id) and (
        settings.grid,
        settings.grid_size,
    ) == stellar.grid
    gaps = sorted(min(math.dist(a, b) for b in points if b is not a) for a in points)
    assert gaps[0] > 0 and 0.5 < gaps[30] / stellar.spacing < 1.5
    assert all(min(cell_of(settings, point)) >= 1 for point in points)
    if settings.grid == "hex":
        x, y = hex_centre(*cell_of(settings, points[0]))
        assert points[0] == pytest.approx((x * settings.grid_size, y * settings.grid_size))
    assert all(has_interior(campaign, system) for system in campaign.systems)
    assert all(lane.a_point and lane.b_point for lane in campaign.lanes.values())
    assert campaign.places[campaign.ship.location.place].kind == "base"


def test_a_seed_repeats_in_another_process_and_interiors_change_no_star(tmp_path):
    out = tmp_path / "again.starmap"
    command = "import sys; from navigator.cli import main; sys.exit(main(sys.argv[1:]))"
    flags = ["generate", "--systems", "80", "--seed", "7", "--interiors", "--out", out]
    subprocess.run([sys.executable, "-c", command, *flags], check=True, env=os.environ | {"PYTHONHASHSEED": "1"})
    filled = generate_galaxy(rulebook(), 80, 7, interiors=True)
    assert out.read_bytes() == encode(filled)
    assert generate_galaxy(rulebook(), 80, 7).systems == filled.systems != generate_galaxy(rulebook(), 80, -7).systems


def test_progress_only_rises_and_can_cancel():
    def impatient(done, doing):
        if done > 0.3:
            raise Cancelled

    seen = []
    generate_galaxy(rulebook(), 250, 1, interiors=True, progress=lambda done, doing: seen.append(done))
    assert seen == sorted(seen) and len(set(seen)) > 5 and seen[-1] <= 1
    with pytest.raises(Cancelled):
        generate_galaxy(rulebook(), 50, 1, progress=impatient)
