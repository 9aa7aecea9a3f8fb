"""A guess needs evidence, a doubtful result says so, and doubt about secrecy hides the row."""

import json

import pytest

from navigator.errors import NavigatorError
from navigator.files.importers.guess.corrections import read_correction
from navigator.players.campaign import players_campaign
from navigator.rulesets import rulebook
from tests.files.importers.maps import imported, lanes, named, positions, warnings, written

WORLDS = "Name,X,Y\nAsh,0,0\nBirch,5,1\nCedar,9,4\n"


def with_column(header, *values):
    return "".join(f"{line},{value}\n" for line, value in zip(WORLDS.split(), (header, *values), strict=True))


def doubts(result):
    return "\n".join(doubt.text for doubt in result.doubts)


def test_links_under_the_gms_own_word_are_links_unless_the_gm_says_otherwise():
    table = with_column("Slipstreams", "Birch;Cedar", "Ash", "Ash")
    result = imported(table)
    assert (set(lanes(result)), result.doubts) == ({"Ash-Birch", "Ash-Cedar"}, [])
    assert not lanes(imported(table, columns=[read_correction("detail=Slipstreams")]))


def test_a_links_header_over_other_things_gives_no_lanes():
    result = imported(with_column("Connections", "Smugglers", "The Guild", "Ash"))
    assert not lanes(result)
    assert "only 33% of “Connections” names systems" in doubts(result)


@pytest.mark.parametrize(
    "table",
    [
        "System,A,B\nAsh,Birch,Cedar\nBirch,Ash,\nCedar,Ash,Elm\nElm,Cedar,\n",
        "System,1,2\nAsh,Birch,Cedar\nCedar,Elm,\n",
        "Sonne,1,2\nAsh,Birch,Cedar\nBirch,Ash.,\nCedar,Ash,Elm\nElm,Cedar,\n",
        "Ash,Birch,Cedar\nBirch,Ash\nCedar,Ash,Elm\nElm,Cedar\n",
        "Name,A,B\nFirst Run,Ash,Birch\nLong Run,Ash,Cedar\nLast Run,Cedar,Elm\n",
    ],
)
def test_neighbours_across_a_row_are_told_from_named_lanes(table):
    result = imported(table)
    assert (len(positions(result)), set(lanes(result))) == (4, {"Ash-Birch", "Ash-Cedar", "Cedar-Elm"})


def test_a_lane_goes_by_its_systems_ids_and_not_its_gates():
    systems = [{"id": 7 + at, "name": name, "x": at, "y": at % 2} for at, name in enumerate(["Ash", "Birch", "Cedar"])]
    tunnels = [
        {"entry_id": 8, "exit_id": 9, "entry": {"star_system_id": 7}, "exit": {"star_system_id": end}} for end in (8, 9)
    ]
    assert set(lanes(imported(json.dumps({"systems": systems, "tunnels": tunnels})))) == {"Ash-Birch", "Ash-Cedar"}


def test_a_list_that_matches_nothing_is_skipped_and_named(tmp_path):
    result = imported(WORLDS, written(tmp_path, "cargo.csv", "Item,Price\nOre,3\nWine,9\n"))
    assert set(positions(result)) == {"Ash", "Birch", "Cedar"}
    assert "cargo.csv: skipped" in warnings(result)


def test_many_lost_lanes_are_refused_unless_the_gm_insists():
    routes = "From,To\nAsh,Birch\n" + "".join(f"Ash,Nowhere {n}\n" for n in range(6))
    with pytest.raises(NavigatorError, match=r"6 of the 7 lanes .* \(--anyway\)"):
        imported(WORLDS, routes)
    assert set(lanes(imported(WORLDS, routes, anyway=True))) == {"Ash-Birch"}


def test_names_that_look_like_keys_are_doubted():
    result = imported("Name,Called,X,Y\n30001,Ash,0,0\n30002,Birch,5,1\n")
    assert "look like numbers or keys, such as “30001” (--map name=Called)" in doubts(result)


def test_orbits_too_wide_for_au_are_refused():
    with pytest.raises(NavigatorError, match="“distance_from_sun” was read as AU"):
        imported("planet,gravity,distance_from_sun\nMercury,3.7,57.9\nEarth,9.8,149.6\nMars,3.7,228\n")


def test_a_unit_that_cannot_be_converted_is_doubted():
    assert "“X (leagues)” could not be converted" in doubts(imported("Name,X (leagues),Y (leagues)\nAsh,0,0\nB,5,1\n"))


@pytest.mark.parametrize(
    ("table", "advice"),
    [
        ("Name,Size,P,Q\nAsh,big,1,2\nBirch,small,3,4\n", "--map x=P --map y=Q"),
        ("Name,Climate\nAsh,Dry\nBirch,Wet\n", "Add columns for x and y"),
        ("Name,RA,Dec\nAsh,1,2\nBirch,3,4\n", "--map distance=COLUMN"),
    ],
)
def test_advice_fits_the_file(table, advice):
    with pytest.raises(NavigatorError, match=advice):
        imported(table)


@pytest.mark.parametrize(
    "column",
    [
        ("Hidden", "no", "maybe", "no"),
        ("Secret?", "", "?", ""),
        ("Hidden system", "", "x", ""),
        ("Spoiler", "no", "yes", "no"),
        ("Known to PCs", "y", "n", "y"),
        ("Player visible", "yes", "", "yes"),
        ("Status", "open", "GM only", "open"),
    ],
)
def test_doubt_about_secrecy_hides_the_row(column):
    seen = players_campaign(rulebook(), imported(with_column(*column)).campaign)
    assert {system.name for system in seen.systems.values()} == {"Ash", "Cedar"}


def test_sentences_under_secret_are_the_gms_details():
    birch = named(imported(with_column("Secret", "", "The duke is an impostor", "")), "Birch")
    assert (birch.known, birch.details, birch.shared) == ("charted", (("Secret", "The duke is an impostor"),), ())


@pytest.mark.parametrize("flag", [{"secret": True}, {"isHidden": 1}, {"visible": False}])
def test_a_secret_group_hides_its_systems(flag):
    groups = [
        {"name": "Core", "hidden": False, "systems": [{"name": "Ash", "x": 0, "y": 0}]},
        {"name": "Rim", **flag, "systems": [{"name": "Birch", "x": 5, "y": 1}]},
    ]
    result = imported(json.dumps({"sectors": groups}))
    assert [one.known for one in result.campaign.systems.values()] == ["charted", "hidden"]
