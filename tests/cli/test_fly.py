import json

import pytest

from navigator.cli import main
from navigator.files.saving import load

SHORTCUT = """name,x,y,links,hidden
Alder,0,0,Birch;Secret,
Birch,4,6,Cedar,
Cedar,8,6,Damson,
Damson,12,0,Secret,
Secret,6,0,,yes
"""


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        capsys.readouterr()
        assert main([*arguments, "--json"]) == status
        out, run.errors = capsys.readouterr()
        return json.loads(out) if out else None

    run("sample", "wcrpg", "--out", "game.starmap")
    return run


def test_a_transit_is_flown_with_the_dice_typed_and_nothing_is_written(run, tmp_path):
    before = (tmp_path / "game.starmap").read_bytes()
    # 34 squares of 10,000 km at 100 kps, with a fuel point for each 5 squares.
    flown = run("fly", "game.starmap", "--to", "Nav 1", "--roll", "20")
    assert (flown["arrived"], flown["status"], flown["fuel"]) == (True, "ready", 7)
    assert flown["hours"] == pytest.approx(34 / 36)
    # A critical failure doubles the time.
    assert run("fly", "game.starmap", "--to", "Nav 1", "--roll", "99")["hours"] == pytest.approx(68 / 36)
    assert (tmp_path / "game.starmap").read_bytes() == before
    assert not (tmp_path / "navigator-home").exists()


@pytest.mark.parametrize(("sample", "end"), [("wcrpg", "Quill"), ("psiwars", "Tallow"), ("moo3", "The Loom")])
def test_a_trip_cut_in_two_costs_what_it_does_whole(run, sample, end):
    run("sample", sample, "--out", "game.starmap", "--force")
    dice = ["--roll", "10"] * 9 + ["--seed", "4"]
    whole = run("fly", "game.starmap", "--to", end, *dice)
    first = run("fly", "game.starmap", "--to", end, *dice, "--for", str(whole["hours"] / 3), "--out", "half.starmap")
    assert (first["arrived"], first["hours"]) == (False, pytest.approx(whole["hours"] / 3))
    assert load("half.starmap").ship.trip.flight
    rest = run("fly", "half.starmap", *dice)
    assert whole["arrived"] and rest["arrived"]
    assert (first["hours"] + rest["hours"], first["fuel"] + rest["fuel"]) == pytest.approx(
        (whole["hours"], whole["fuel"])
    )


def test_a_route_through_a_secret_says_so_and_the_crew_goes_round(run, tmp_path):
    (tmp_path / "map.csv").write_text(SHORTCUT)
    run("import", "map.csv", "--out", "map.starmap")
    flags = ["map.starmap", "--from", "Alder", "--to", "Damson"]
    gms = run("route", *flags)
    assert (gms["stops"], gms["gm_only"]) == (["Alder", "Secret", "Damson"], True)
    assert "Secret" in run.errors
    crews = run("route", *flags, "--players")
    assert (crews["stops"], crews["gm_only"]) == (["Alder", "Birch", "Cedar", "Damson"], False)
    assert "Secret" not in run.errors + json.dumps(crews)
    assert run("route", "map.starmap", "--from", "Alder", "--to", "Birch")["gm_only"] is False
    for more, plan in (([], gms), (["--players"], crews)):
        flown = run("fly", *flags, *more)
        assert (flown["arrived"], flown["hours"], flown["gm_only"]) == (True, plan["plan"]["hours"], plan["gm_only"])
    run("route", "map.starmap", "--from", "Alder", "--to", "Secret", "--players", status=2)


def test_a_what_if_changes_the_ship_or_its_rulesets_field(run):
    flags = ["route", "game.starmap", "--to", "Nav 1"]
    assert run(*flags, "--set", "Speed = 200")["plan"]["hours"] == pytest.approx(17 / 36)
    low, high = (run(*flags, "--set", f"piloting={skill}")["plan"]["dc"] for skill in (10, 40))
    assert high - low == 30


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--to", "Nav 1", "--set", "fule=3"], "Did you mean fuel"),
        (["--to", "Nav 1", "--set", "fuel=-3"], "fuel must be at least 0"),
        (["--to", "Nav 1", "--set", "fuel"], "FIELD=VALUE"),
        (["--to", "Nav 1", "--set", "fuel=3", "--out", "new.starmap"], "never saved"),
        (["--to", "Nav 1", "--out", "game.starmap"], "--force"),
        (["--to", "Nav 1", "--roll", "many"], "is not a roll"),
        ([], "on no trip"),
    ],
)
def test_a_mistake_is_named(run, flags, cause):
    run("fly", "game.starmap", *flags, status=2)
    assert cause in run.errors
