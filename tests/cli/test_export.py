import json
import os
import struct
import subprocess
import sys

import pytest
from msgspec.structs import replace

from navigator.campaign.records import Place
from navigator.cli import main
from navigator.files.saving import load, save
from navigator.rulesets import rulebook
from tests.players.world import MARKER, marked_world, world
from tests.travel.sectors import row, sector


@pytest.fixture
def export(tmp_path, monkeypatch, capsys, qapp):
    monkeypatch.chdir(tmp_path)
    save(world(), "run.starmap")

    def run(*arguments, campaign="run.starmap"):
        status = main(["export", campaign, *arguments])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("arguments", "holds"),
    [
        ("x.starmap", b'"audience":"players"'),
        ("x.HTML --theme Light", b"color-scheme: light"),
        ("x.md", b"| Kestrel | Jump | Oss | Veyra |"),
        ("x.csv", b"Kestrel,Jump,Oss,Veyra"),
        ("x.csv --what systems", b"Tarn"),
        ("x.csv --what LANES", b"major"),
        ("x.svg --system veyra", b"The Scree"),
        ("x.svg --system veyra/harrow --view moons", b"Moons and rings"),
        ("x.svg --system nyx --gm", b"Lair"),
        ("x.pdf --system Veyra --from harrow --to oss --by fuel", b"%PDF"),
    ],
)
def test_the_name_chooses_the_format(export, tmp_path, arguments, holds):
    status, out, err = export("--json", "--out", *arguments.split())
    assert (status, err) == (0, "")
    assert holds in (tmp_path / json.loads(out)["file"]).read_bytes()


def test_secrets_need_gm(export, tmp_path):
    save(marked_world(rulebook()), "run.starmap")
    export("--out", "players.html")
    export("--out", "gm.starmap", "--gm")
    assert MARKER not in (tmp_path / "players.html").read_text(encoding="utf-8")
    assert load("gm.starmap") == load("run.starmap")


@pytest.mark.parametrize(
    ("size", "pixels"), [("300x200", (300, 200)), (" 300 × 200 px", (300, 200)), ("400", (400, 400))]
)
def test_a_picture_has_the_size_asked_for(export, tmp_path, size, pixels):
    export("--out", "x.png", "--size", size, "--system", "veyra", "--bare")
    assert struct.unpack(">II", (tmp_path / "x.png").read_bytes()[16:24]) == pixels


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("x.docx", "End it in .html"),
        ("nowhere/x.md", "Could not write"),
        ("x.png --size big", "not a size"),
        ("x.png --size 0", "each side"),
        ("x.png --size 999999999x5", "each side"),
        ("x.png --view nav", "needs --system"),
        ("x.png --system oss", "no places"),
        ("x.png --system veyra --view moons", "name a planet"),
        ("x.png --system veyra --system oss", "one map"),
        ("x.png --system nyx", "add --gm"),
        ("x.pdf --from oss", "needs --to"),
        ("x.pdf --to nyx", "add --gm"),
        ("x.pdf --to atlantis", "No system or place"),
    ],
)
def test_bad_input_is_refused_with_its_cause(export, tmp_path, arguments, cause):
    status, _, err = export("--out", *arguments.split())
    assert status == 2 and cause in err
    assert not list(tmp_path.glob("x.*"))


def test_a_flag_that_does_nothing_warns(export):
    status, _, err = export("--out", "x.md", "--size", "100", "--what", "lanes")
    assert status == 0 and "--size" in err and "--what" in err


def test_no_campaign_is_replaced_unasked_and_never_the_one_being_read(export, tmp_path):
    save(world(), "old.starmap")
    assert "--force" in export("--out", "old.starmap")[2]
    assert load("old.starmap") == world()
    assert export("--out", "old.starmap", "--force")[0] == 0
    os.link("run.starmap", "alias.html")
    for name in ("run.starmap", f"../{tmp_path.name}/run.starmap", "alias.html"):
        assert "being exported" in export("--out", name, "--force")[2]
    assert load("run.starmap") == world()


def test_a_players_file_is_never_passed_off_as_the_gms(export):
    export("--out", "players.starmap")
    assert "players' file" in export("--out", "again.starmap", "--gm", campaign="players.starmap")[2]
    assert load("again.starmap").settings.audience == "players"


def test_it_needs_no_display_and_imports_qt_only_to_draw(export):
    script = """
import sys
from msgspec.structs import replace
from navigator.campaign.records import Place
from tests.travel.sectors import row, sector
from navigator.cli import main
for name in ("html", "starmap", "md", "csv"):
    assert main(["export", "run.starmap", "--out", "x." + name]) == 0 and "PySide6" not in sys.modules
sys.exit(main(["export", "run.starmap", "--out", "x.png", "--size", "200"]))
"""
    bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and key != "QT_QPA_PLATFORM"}
    finished = subprocess.run([sys.executable, "-c", script], env=bare, capture_output=True, text=True, check=False)
    assert (finished.returncode, finished.stderr) == (0, "")


def test_text_that_names_a_secret_is_refused_with_its_place_unless_anyway(export, tmp_path):
    campaign = sector(row("A"), Place(id="nest", name="Rook's Nest", system="A", kind="base", known="hidden"))
    campaign.apply(campaign.edit("", [replace(campaign.systems["A"], description="Ask about Rook's Nest.")]))
    save(campaign, "rumour.starmap")
    status, _, err = export("--out", "x.starmap", campaign="rumour.starmap")
    assert status == 2 and "names Rook's Nest" in err and not (tmp_path / "x.starmap").exists()
    assert export("--out", "x.starmap", "--anyway", campaign="rumour.starmap")[0] == 0
    theirs = load("x.starmap")
    assert theirs.systems["A"].description == "Ask about Rook's Nest." and not theirs.places
