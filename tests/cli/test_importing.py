import json

import pytest

from navigator.cli import main
from navigator.files.saving import load
from tests.files.importers.maps import MAPS, written


@pytest.fixture
def run(tmp_path, capsys):
    def run(*arguments):
        status = main(["import", *map(str, arguments), "--out", str(tmp_path / "out.starmap"), "--force", "--json"])
        out, err = capsys.readouterr()
        return (json.loads(out), load(tmp_path / "out.starmap"), err) if status == 0 else (status, None, err)

    return run


def test_an_ordinary_folder_needs_no_flags(run):
    data, campaign, err = run(MAPS / "marches")
    assert (data["systems"], data["lanes"], data["ruleset"], data["warnings"], err) == (14, 12, "jumps", [], "")
    assert not campaign.ships


def test_columns_by_number_or_header_go_to_the_table_that_they_suit(run, tmp_path):
    systems = written(tmp_path, "s.csv", "Old,New,P,Q\nAra,Alpha,1,2\nBel,Beta,3,4\n")
    lanes = written(tmp_path, "l.csv", "from,to,also\nAlpha,Nowhere,Beta\n")
    maps = ["name=2", "X=p", "y=4", "to=also"]
    data, campaign, _ = run(systems, lanes, *(part for one in maps for part in ("--map", one)), "--ruleset", "BRP")
    assert [(one.name, one.x, one.y) for one in campaign.systems.values()] == [("Alpha", 1, 2), ("Beta", 3, 4)]
    assert (data["lanes"], data["ruleset"]) == (1, "brp")


def test_like_warnings_are_grouped_on_standard_error_and_all_in_the_json(run, tmp_path):
    data, _, err = run(written(tmp_path, "s.csv", "name,x,y\nAra,0,0\n" + "".join(f",{n},1\n" for n in range(20))))
    assert len(data["warnings"]) == 20
    assert data["warnings"][0] == "s.csv, row 3: has no name, and became an unnamed system"
    assert err.splitlines() == [f"warning: {data['warnings'][0]} (and 19 more like it)"]


def test_nav_points_into_a_system_of_a_campaign(run, tmp_path):
    run(MAPS / "marches")
    points = written(tmp_path, "p.csv", "name,x,y\nRelay,27,31\n")
    data, campaign, _ = run(points, "--into", tmp_path / "out.starmap", "--system", "nadir", "--hidden")
    [place] = campaign.places.values()
    assert (data["systems"], place.square, place.known) == (14, (27, 31), "hidden")
    assert (campaign.systems[place.system].name, campaign.systems[place.system].known) == ("Nadir", "charted")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--map", "name=40"], "no column “40”"),
        (["--map", "nmae=1"], "“nmae” is not one of"),
        (["--map", "name"], "does not say which column"),
        (["--scale", "nan"], "not a number"),
        (["--scale", "-2"], "scale must be"),
        (["--ruleset", "chess"], "no ruleset"),
        (["--encoding", "runes"], "no encoding"),
        (["--encoding", "hex"], "hex"),
        (["missing.csv"], "missing.csv"),
    ],
)
def test_bad_input_exits_2_and_writes_nothing(run, tmp_path, flags, cause):
    status, _, err = run(MAPS / "marches", *flags)
    assert status == 2
    assert cause in err
    assert not (tmp_path / "out.starmap").exists()


PEOPLED = "Name,X,Y,Region,Ruler\nAsh,0,0,Core,Ann\nBirch,5,1,Core,Bo\nCedar,9,4,Rim,Cy\n"


@pytest.mark.parametrize(
    ("flags", "shared"),
    [([], []), (["--share", "region"], ["Region"]), (["--share"], ["Region", "Ruler"])],
)
def test_details_are_shared_by_column_and_the_obvious_one_colours_the_map(run, tmp_path, flags, shared):
    _, campaign, _ = run(written(tmp_path, "s.csv", PEOPLED), *flags)
    for system in campaign.systems.values():
        assert [key for key, _ in system.shared] == shared
        assert [key for key, _ in system.details] == [key for key in ("Region", "Ruler") if key not in shared]
    assert campaign.settings.style.colour_by == "Region"


def test_sharing_a_column_that_is_not_there_lists_those_that_are(run, tmp_path):
    status, _, err = run(written(tmp_path, "s.csv", PEOPLED), "--share", "Regoin")
    assert (status, (tmp_path / "out.starmap").exists()) == (2, False)
    assert "“Region”, “Ruler”" in err


def test_a_doubt_is_the_first_warning(run, tmp_path):
    _, _, err = run(written(tmp_path, "s.csv", "Name,X,Y,Called\n,3,3,Elm\n30001,0,0,Ash\n30002,5,1,Birch\n"))
    assert err.splitlines()[0].endswith("(--map name=Called).")
