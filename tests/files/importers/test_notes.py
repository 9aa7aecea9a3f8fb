"""A folder of Markdown notes, read onto the map and read again."""

import json

import pytest
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Place, Settings, System
from navigator.campaign.space.grids import cell_name
from navigator.cli import main
from navigator.document.backups import backups
from navigator.files.format import decode, encode
from navigator.files.importers.notes.folder import holds_notes, open_folder
from navigator.files.importers.notes.merging import Wishes, merge_notes
from navigator.files.importers.notes.sections import sections_of
from navigator.files.saving import load, save
from navigator.players.campaign import players_campaign
from navigator.rulesets import rulebook
from tests.files.importers.maps import written

HARROW = (
    "---\npopulation: 4000\naliases: [Traitor's Rest]\n---\n# Harrow\nThe duke lies.\n\n## For players\nA farm world.\n"
)


def galaxy(**harrow):
    return Campaign(
        Settings(id="c", grid="hex", grid_size=1.0),
        [
            System(id="h", name="Harrow", x=0.0, y=0.0, **harrow),
            System(id="o", name="Oss", x=3.0, y=1.0, aliases=("Old Harbour",)),
            Place(id="h1", name="Nav 1", system="h", square=(5.0, 5.0)),
            Place(id="o1", name="Nav 1", system="o", square=(5.0, 5.0)),
        ],
    )


@pytest.fixture
def read(tmp_path):
    """Writes some notes, and reads the whole folder into the campaign."""

    def read(campaign, notes=(), **wishes):
        for name, text in dict(notes).items():
            written(tmp_path / "lore", f"{name}.md", text)
        before = campaign.copy()
        merged = merge_notes(campaign, open_folder(tmp_path / "lore"), Wishes(**wishes))
        assert campaign == before
        campaign.apply(merged.edit)
        assert decode(encode(campaign)) == campaign
        return merged

    return read


def change(campaign, id, **values):
    campaign.apply(campaign.edit("", [replace(campaign.get(id), **values)]))


def told(merged):
    return "\n".join(map(str, merged.notices))


def test_only_what_a_note_marks_reaches_the_players(read):
    merged = read(campaign := galaxy(), {"Harrow": HARROW})
    harrow = campaign.systems["h"]
    assert (harrow.description, harrow.notes) == ("A farm world.", "The duke lies.")
    assert harrow.details == (("population", "4000"), ("Aliases", "Traitor's Rest"))
    theirs = encode(players_campaign(rulebook(), campaign))
    assert b"A farm world" in theirs and not [
        word for word in (b"duke", b"Traitor", b"4000", b"lore") if word in theirs
    ]
    campaign.apply(merged.edit.reversed())
    assert campaign == galaxy()


@pytest.mark.parametrize(
    "body",
    [
        "SECRET\n## For players\nOpen.\n## History\nSECRET",
        "## For the Players:\nOpen.\n### GM only\nSECRET\n#### More\nSECRET",
        "### **Read aloud**\nOpen. %%SECRET\n\n## For players\nSECRET%%\n# Plot\nSECRET",
        "## For players\nOpen. <!-- SECRET -->\n\nPlot\n----\nSECRET",
        "## For players\nOpen. ^a1b2\n![[SECRET.png]]\n> [!secret]- Title\n> SECRET\nSECRET carried on",
        "## For players\nOpen.\n%% never closed SECRET",
        "> [!players]\n> Open.\n\nSECRET\n> [!note]\n> SECRET",
        "> [!info] For players\n> Open.\n> > [!gm]\n> > SECRET\nSECRET",
        "```\n## For players\n```\nSECRET\n> [!players]\n> Open.\nSECRET",
        "## Players\nSECRET\n## Not for players\nSECRET\n## What the party knows\nOpen.",
    ],
)
def test_the_gms_text_stays_the_gms_however_it_is_nested(body):
    sections = sections_of(body, set(), public=False)
    assert sections.players == "Open."
    assert sections.gm.count("SECRET") == body.count("SECRET") - body.count("SECRET.png")


def test_a_whole_note_can_be_the_players_and_a_doubtful_heading_is_pointed_out(read):
    notes = {
        "Harrow": "---\nplayers: true\n---\nOpen.\n## Secrets\nShut.",
        "Oss": "---\nplayers: [Ann, Bo]\n---\n## Players\nAnn is a spy.",
    }
    merged = read(campaign := galaxy(), notes)
    assert [one.description for one in campaign.systems.values()] == ["Open.", ""]
    assert "head it “For players”" in told(merged)


def test_notes_are_matched_by_name_alias_and_system(read):
    notes = {
        "Worlds/the farm": "---\naliases: Breadbasket, HARROW\n---\nOne, near [[old harbour]].",
        "old harbour": "Two, near [[the farm]].",
        "Worlds/Oss/Nav 1": "Three.",
        "Nav 1": "---\nsystem: [[Harrow]]\n---\nFour.",
        "Loose/Nav 1": "Which?",
        "People/Lando": "A gambler.",
        ".trash/Harrow": "Gone.",
    }
    merged = read(campaign := galaxy(), notes)
    texts = [campaign.get(id).notes for id in ("h", "o", "o1", "h1")]
    assert texts == ["One, near [[old harbour]].", "Two, near [[Harrow|the farm]].", "Three.", "Four."]
    assert merged.unmatched == ["People/Lando.md"] and "Loose/Nav 1.md: skipped, as several things" in told(merged)


def test_front_matter_places_a_new_system(read):
    notes = {
        "Tarn": '---\nhex: 0102\nstar: M2 V\nlanes: ["[[Harrow]]", Far]\n---\n',
        "Far": "---\nX: 12,5\nY: -3\nhidden: yes\n---\n",
        "GM/Lair": "---\nposition: [7, 8]\n---\n",
        "Lost": "---\nx: east\ny: 2\n---\n",
    }
    merged = read(campaign := galaxy(), notes)
    new = {one.name: one for one in campaign.systems.values()}
    assert (cell_name(campaign.settings, (new["Tarn"].x, new["Tarn"].y)), new["Tarn"].star) == ("0102", "red")
    assert [(new[name].x, new[name].y, new[name].known) for name in ("Far", "Lair")] == [
        (12.5, -3, "hidden"),
        (7, 8, "hidden"),
    ]
    assert len(campaign.lanes) == 2 and "Lost" not in new and "“east; 2” is not a position" in told(merged)
    campaign.apply(campaign.edit("", drop=[*campaign.lanes.values(), new["Far"]]))
    assert not read(campaign).edit.changes  # What the GM deleted does not come back.


def test_reading_again_takes_what_changed_on_one_side(read):
    read(campaign := galaxy(), {"Harrow": HARROW}, share=["Population"])
    assert not read(campaign).edit.changes
    change(campaign, "h", notes="The duke is dead.", name="Harrow Prime")
    merged = read(campaign, {"Harrow": HARROW.replace("4000", "90").replace("A farm", "A burnt")})
    harrow = campaign.systems["h"]
    assert (harrow.description, harrow.notes, harrow.shared) == (
        "A burnt world.",
        "The duke is dead.",
        (("population", "90"),),
    )
    assert (merged.clashes, merged.changes) == ([], ["Harrow Prime: population, Description"])


def test_text_that_a_note_takes_back_leaves_the_players(read):
    read(campaign := galaxy(), {"Harrow": "---\nruler: Duke\nshare: [ruler]\n---\n## For players\nA farm world."})
    assert campaign.systems["h"].shared == (("ruler", "Duke"),)
    read(campaign, {"Harrow": "---\nruler: Duke\n---\nA farm world."})
    assert (campaign.systems["h"].description, campaign.systems["h"].shared) == ("", ())


@pytest.mark.parametrize(
    ("side", "text"),
    [("notes", "A dry world."), ("campaign", "A wet world."), ("both", "A wet world.\n\nA dry world.")],
)
def test_where_both_sides_changed_the_gm_is_asked_once(read, side, text):
    read(campaign := galaxy(), {"Harrow": HARROW})
    change(campaign, "h", description="A wet world.")
    [clash] = read(campaign, {"Harrow": HARROW.replace("A farm", "A dry")}).clashes
    assert (clash.in_note, campaign.systems["h"].description) == ("A dry world.", "A wet world.")
    read(campaign, answers={clash.key: side})
    assert (campaign.systems["h"].description, read(campaign).clashes) == (text, [])


def test_the_gms_own_text_is_kept_beside_a_notes(read):
    read(campaign := galaxy(notes="Typed in the window."), {"Harrow": HARROW})
    read(campaign, {"Harrow": HARROW.replace("lies", "flees")})
    assert campaign.systems["h"].notes == "Typed in the window.\n\nThe duke flees."


def test_a_note_never_reveals_a_hidden_system_unasked(read):
    [clash] = read(campaign := galaxy(known="hidden"), {"Harrow": "---\nknown: yes\n---\n"}).clashes
    assert (clash.about, campaign.systems["h"].known) == ("Harrow: Players know", "hidden")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("---\nruler: a: b\n---\n", "not valid YAML on line 2"),
        ("---\nruler: Duke\n", "never closed"),
        (
            "---\na: &a [x,x,x,x,x,x,x,x,x]\n"
            + "".join(f"{b}: &{b} [{f'*{a},' * 9}]\n" for a, b in zip("abcdefgh", "bcdefghi", strict=True))
            + "---\n",
            "more than 2,000",
        ),
    ],
)
def test_a_broken_note_is_named_and_changes_nothing(read, text, cause):
    read(campaign := galaxy(), {"Harrow": HARROW, "Oss": "Fine."})
    merged = read(campaign, {"Harrow": text})
    assert cause in told(merged) and not merged.edit.changes


@pytest.mark.parametrize(
    "saved", [HARROW.replace("\n", "\r\n").encode("utf-8-sig"), HARROW.encode("utf-16"), b"\n" + HARROW.encode()]
)
def test_a_note_reads_the_same_however_it_was_saved(read, saved):
    read(campaign := galaxy(), {"Harrow": saved})
    assert (campaign.systems["h"].description, campaign.systems["h"].details[0]) == (
        "A farm world.",
        ("population", "4000"),
    )


def test_a_readme_does_not_make_a_folder_of_maps_into_notes(tmp_path):
    written(tmp_path, "maps/README.md", "Maps.")
    written(tmp_path, "maps/systems.csv", "Name,X,Y\nAsh,0,0\n")
    table = written(tmp_path, "table.md", "| Name | X | Y |\n|---|---|---|\n| Ash | 0 | 0 |\n")
    assert not holds_notes([tmp_path / "maps"]) and not holds_notes([table])


def test_the_command_line_refuses_a_clash_and_never_writes_in_the_folder(tmp_path, capsys):
    save(galaxy(details=(("Population", "12"),)), path := tmp_path / "game.starmap")
    note = written(lore := tmp_path / "lore", "Harrow.md", HARROW)
    command, before = ["import", str(lore), "--into", str(path)], path.read_bytes()
    assert main(command) == 2 and path.read_bytes() == before
    assert "Harrow: population is “4000” in Harrow.md, and “12” in the campaign" in capsys.readouterr().err
    assert main([*command, "--keep", "notes", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["notes"] == 1
    assert ("Population", "4000") in load(path).systems["h"].details and backups(path)
    assert main([*command, "--out", str(lore / "copy.starmap")]) == 2
    assert main(["export", str(path), "--what", "notes", "--gm", "--force", "--out", str(lore / "out")]) == 2
    assert (list(lore.iterdir()), note.read_text()) == ([note], HARROW)
