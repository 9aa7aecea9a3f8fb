"""`calc`, `sample` and `info`, and opening the window where that cannot be done."""

import json
import subprocess
import sys

import pytest

from navigator import __version__
from navigator.cli import libraries, main
from navigator.files.samples import SAMPLES

TRANSIT = ["calc", "wcrpg-nav", "--from", "96x87", "--to", "27x27", "--speed", "100kps", "--skill", "35"]


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


def test_calc_has_no_result_until_something_is_rolled(run):
    assert set(json.loads(run(*TRANSIT, "--json")[1])) == {"plan", "odds"}
    assert json.loads(run(*TRANSIT, "--roll", "33", "--json")[1])["result"]["outcome"] == "success"


def test_a_seed_gives_the_same_dice_again(run):
    answers = [run(*TRANSIT, "--seed", seed, "--json")[1] for seed in (7, 7, 8)]
    assert answers[0] == answers[1] != answers[2]


def test_calc_reads_as_text(run):
    status, out, _ = run(*TRANSIT, "--count", "REAL", "--roll", "45")
    assert status == 0 and "2 h 32 min, 18 fuel" in out and "34% success" in out and "failure, 2 h 44 min" in out


def test_a_roll_too_many_is_a_warning(run):
    status, out, err = run(*TRANSIT, "--roll", "10", "--roll", "20", "--json")
    assert status == 0 and json.loads(out)["result"] and "20 went unused" in err


def test_a_decimal_comma_and_a_choice_with_a_space(run):
    _, out, _ = run("calc", "wcrpg-landing", "--gravity", "2,5", "--atmosphere", "Very Thin", "--skill", "60", "--json")
    assert json.loads(out)["plan"]["dc"] == 60 - 5 - 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([*TRANSIT, "--roll", "100"], "0 to 99"),
        ([*TRANSIT, "--engine-damage", "-1"], "--engine-damage must be at least 0"),
        ([*TRANSIT, "--square-km", "nan"], "not a number"),
        ([*TRANSIT, "--square-km", "1,000"], "could mean 1000 or 1.000"),
        ([*TRANSIT, "--terrain", "lava"], "not one of"),
        (["calc", "brp", "--navigation", "2"], "--distance"),
        (["calc", "traveller"], "invalid choice"),
        (["sample", "brp", "--out", "game.txt"], ".starmap"),
        (["info", "missing.starmap"], "missing.starmap"),
        (["rout", "game.starmap"], "no command “rout”"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(run, arguments, cause):
    status, out, err = run(*arguments)
    assert (status, out) == (2, "") and cause in err


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_is_copied_and_summarised(run, tmp_path, name):
    path = tmp_path / "game.starmap"
    assert run("sample", name, "--out", path)[0] == 0
    stored, info = json.loads(path.read_bytes()), json.loads(run("info", path, "--json")[1])
    assert (info["systems"], info["lanes"]) == (len(stored["systems"]), len(stored.get("lanes", ())))
    if name == "sol":
        assert (info["local_ruleset"], info["systems"]) == ("thrust", 1)
    else:
        assert name in (info["ruleset"], info["local_ruleset"]) and info["systems"] >= 12


def test_out_replaces_a_campaign_only_with_force(run, tmp_path):
    path = tmp_path / "game.starmap"
    run("sample", "brp", "--out", path)
    status, _, err = run("sample", "ffg", "--out", path)
    assert status == 2 and "--force" in err and "brp" in run("info", path)[1]
    assert run("sample", "ffg", "--out", path, "--force")[0] == 0 and "ffg" in run("info", path)[1]


def test_version(run):
    assert run("--version")[:2] == (0, f"Star-Map Navigator {__version__}\n")


def test_the_command_line_does_not_import_qt(tmp_path):
    script = (
        "import sys; from navigator.cli import main; game = sys.argv[1];"
        f"assert not (main({TRANSIT}) or main(['sample', 'wcrpg', '--out', game])"
        " or main(['route', game, '--from', 'Veyra', '--to', 'Ilmar'])"
        " or main(['export', game, '--out', game + '.html']));"
        "assert 'PySide6' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path / "game.starmap"], check=True, capture_output=True)


@pytest.fixture
def linux(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)


def test_with_no_display_it_points_to_the_command_line(run, linux):
    status, _, err = run()
    assert status == 2 and "no display" in err and "--help" in err


def test_only_the_libraries_really_missing_are_named(run, linux, monkeypatch):
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr(libraries, "_loads", lambda library: "icccm" not in library)
    status, _, err = run()
    assert status == 2 and err.rstrip().endswith("apt-get install libxcb-icccm4")
