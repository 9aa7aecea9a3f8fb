import json

import pytest

from tests.files.importers.maps import MAPS, imported, lanes, named, positions, warnings

SYSTEMS = "id,name,x,y\n1,Ara,0,0\n2,New Bel,5,0\n3,Cor,10,0\n4,Dun,10,5\n"
CHAIN = {"Ara-New Bel", "Cor-New Bel", "Cor-Dun"}


@pytest.mark.parametrize(
    "text",
    [
        "from,to\nARA,new_bel\nNew Bel,Cor\nCor, Dun\n",
        "Source,Target\n1,2\n2.0,3\n3,4\n",
        "fromRegionID,fromSolarSystemID,toSolarSystemID,toRegionID\n9,1,2,9\n9,2,3,9\n9,3,4,9\n",
        "System A;System B\nAra;New Bel\nNew Bel;Cor\nCor;Dun\n",
        "Von,Nach\nAra,New Bel\nNew Bel,Cor\nCor,Dun\n",
        "Ara,New Bel\nNew Bel,Cor\nCor,Dun\n",
        "System,Connects to\nNew Bel,Ara\nNew Bel,Cor\nDun,Cor\n",
        "1,2\n2,3\n3,4\n",
        "Route,Stops\nSpine,Ara → New Bel → Cor → Dun\n",
        'Route,Worlds\nSpine,"Ara, New Bel, Cor, Dun"\n',
        "Route,Stops\nSpine,Ara,New Bel,Cor,Dun\n",
        "Route,Stop 1,Stop 2,Stop 3\nSpine,Ara,New Bel,Cor\nSpur,Cor,Dun,\n",
        "System 1,System 2,System 3\nAra,New Bel,Cor\nCor,Dun,\n",
        "Spine,Ara,New Bel,Cor\nSpur,Cor,Dun\n",
        "Route,Order,System\nSpine,2,New Bel\nSpine,1,Ara\nSpur,1,Cor\nSpine,3,Cor\nSpur,2,Dun\n",
        "Route,Stop\nSpine,Ara\n,New Bel\n,Cor\nSpur,Cor\n,Dun\n",
        '{"Spine": ["Ara", "New Bel", "Cor"], "Spine": ["Cor", "Dun"]}',
        '[{"name": "Spine", "nodes": ["Ara", "New Bel", "Cor", "Dun"]}]',
        '{"title": "Lanes", "routes": [{"name": "Spine", "planets": [1, 2, 3, 4]}]}',
        "[[1, 2, 3], [3, 4]]",
        '{"Ara": ["New Bel"], "Cor": ["New Bel", "Dun"], "Dun": ["Cor"]}',
    ],
)
def test_ways_to_list_lanes(text):
    result = imported(text, SYSTEMS)
    assert set(lanes(result)) == CHAIN
    assert len(result.campaign.systems) == 4


def test_a_column_of_links():
    result = imported('name,x,y,Connects to\nAra,0,0,"Bel, the Lesser"\n"Bel, the Lesser",5,0,Ara; Cor\nCor,9,0,\n')
    assert set(lanes(result)) == {"Ara-Bel, the Lesser", "Bel, the Lesser-Cor"}
    assert not result.notices


def test_a_pair_is_one_lane_and_the_rest_are_reported():
    text = "from,to,type,one way\nAra,Cor,minor,yes\nCor,Ara,Major,yes\nCor,Dun,,yes\nDun,Dun,,\nDun,Mu,,\nDun,,,\n"
    result = imported(SYSTEMS, text)
    assert {ends: lane.kind for ends, lane in lanes(result).items()} == {"Ara-Cor": "major", "Cor>Dun": "minor"}
    assert [notice.where.at for notice in result.notices] == [5, 6, 7, ""]


def test_a_missing_stop_breaks_a_route_rather_than_inventing_a_lane():
    result = imported(SYSTEMS, '{"Spine": ["Ara", "Mu", "Cor", "Dun"]}')
    assert set(lanes(result)) == {"Cor-Dun"}
    assert "“Mu”" in warnings(result)


def test_namesakes_stay_apart_and_a_lane_takes_the_nearer():
    result = imported("name,x,y\nHaven,0,0\nHaven,20,0\nOss,22,0\n", "from,to\nOss,Haven\n")
    [lane] = result.campaign.lanes.values()
    assert result.campaign.systems[lane.b].x == 20
    assert "several systems" in warnings(result)


def test_the_longest_of_ungraded_routes_are_major():
    systems = "name,x,y\n" + "".join(f"S{n},{n},{n % 3}\n" for n in range(30))
    routes = {"Trunk": [f"S{n}" for n in range(20)]} | {f"Spur {n}": [f"S{n}", f"S{n + 20}"] for n in range(6)}
    found = imported(systems, json.dumps(routes)).campaign.lanes.values()
    assert {lane.name for lane in found if lane.kind == "major"} == {"Trunk"}
    graded = [{"name": name, "nodes": stops, "major": name == "Spur 1"} for name, stops in routes.items()]
    found = imported(systems, json.dumps(graded)).campaign.lanes.values()
    assert {lane.name for lane in found if lane.kind == "major"} == {"Spur 1"}


def feature(kind, coordinates, **properties):
    return {"type": "Feature", "properties": properties, "geometry": {"type": kind, "coordinates": coordinates}}


def test_geojson_lines_join_the_systems_at_their_vertices():
    features = [
        feature("Point", [0, 0], name="Ara", x="not this"),
        feature("Point", [4, 3, 99], name="Bel"),
        feature("Point", [8, 0], name="Cor"),
        feature("LineString", [[0, 0], [2, 9], [4.001, 3]], name="Bent", major=True),
        feature("MultiLineString", [[[4, 3], [8, 0]], [[50, 50], [60, 60]]]),
        feature("Polygon", [[[0, 0], [9, 0], [9, 9], [0, 0]]], name="Veil Nebula"),
        {"type": "Feature", "properties": {}, "geometry": None},
    ]
    result = imported(json.dumps({"type": "FeatureCollection", "features": features}))
    assert positions(result) == {"Ara": (0, 0), "Bel": (4, -3), "Cor": (8, 0)}
    assert {ends: lane.kind for ends, lane in lanes(result).items()} == {"Ara-Bel": "major", "Bel-Cor": "minor"}
    assert named(result, "Veil Nebula", "regions").kind == "nebula"
    assert sorted(notice.where.at for notice in result.notices) == [5, 7]


def test_json_of_nodes_and_links():
    nodes = [{"id": "Ara", "position": {"x": 1, "y": 2}}, {"id": "Bel", "position": [4, 6]}]
    result = imported(json.dumps({"nodes": nodes, "links": [{"source": "Ara", "target": "Bel"}]}))
    assert positions(result) == {"Ara": (1, 2), "Bel": (4, 6)}
    assert set(lanes(result)) == {"Ara-Bel"}


def test_merged_lanes_find_the_campaigns_systems_and_undo_as_one():
    campaign = imported(MAPS / "tables/systems.csv", "from,to\nVeyra,Tarn\n").campaign
    before = campaign.copy()
    result = imported("from,to\nTarn,Veyra\n101,oss minor\n", into=campaign)
    assert campaign == before
    assert set(lanes(result)) == {"Tarn-Veyra", "Oss Minor-Veyra"}
    assert len(result.edit.changes) == 1
    campaign.apply(result.edit)
    assert campaign == result.campaign
    campaign.apply(result.edit.reversed())
    assert campaign == before
