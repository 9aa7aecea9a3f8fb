import json

import pytest

from navigator.cli import main
from navigator.files.saving import load


def test_it_writes_a_galaxy_and_reports_the_seed_that_repeats_it(tmp_path, capsys):
    first, second = tmp_path / "a.starmap", tmp_path / "b.starmap"
    flags = ["generate", "--systems", "30", "--ruleset", "BRP", "--shape", "Sector", "--json"]
    assert main([*flags, "--out", str(first)]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["systems"], report["lanes"], report["ruleset"]) == (30, len(load(first).lanes), "brp")
    assert main([*flags, "--seed", report["seed"], "--out", str(second)]) == 0
    assert first.read_bytes() == second.read_bytes()


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--systems", "0"], "from 1 to 100,000"),
        (["--systems", "100,001"], "from 1 to 100,000"),
        (["--systems", "nan"], "not a whole number"),
        (["--systems", "5", "--ruleset", "warp"], "no ruleset"),
    ],
)
def test_bad_flags_are_refused(tmp_path, capsys, flags, words):
    assert main(["generate", *flags, "--out", str(tmp_path / "a.starmap")]) == 2
    assert words in capsys.readouterr().err and not (tmp_path / "a.starmap").exists()


def test_a_file_is_replaced_only_by_force(tmp_path):
    (path := tmp_path / "a.starmap").write_text("damaged")
    flags = ["generate", "--systems", "5", "--seed", "1", "--out", str(path)]
    assert (main(flags), path.read_text()) == (2, "damaged")
    assert (main([*flags, "--force"]), len(load(path).systems)) == (0, 5)
