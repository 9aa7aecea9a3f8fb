import csv
import io

import pytest
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Lane, Settings, System
from navigator.files.galaxy_csv import lanes_csv, systems_csv
from navigator.generate.galaxy import generate_galaxy
from navigator.players.campaign import players_campaign
from navigator.rulesets import rulebook
from tests.files.importers.maps import MAPS, imported, written


def again(campaign, folder, **choices):
    files = written(folder, "systems.csv", systems_csv(campaign)), written(folder, "lanes.csv", lanes_csv(campaign))
    return imported(*files, **choices)


def awkward():
    details = (("Name", "other"), ("X", "-1"), ("Tag", "one"), ("Tag", "two"))
    return Campaign(
        Settings(id="settings", grid="square", grid_size=7.5, grid_origin=(-3.25, 1e-5)),
        [
            System(id="-a", name="=SUM(A1)", x=-1.234, y=-0.1 - 0.2, details=details, shared=(("Hex", "0101"),)),
            System(id="b", name="Twin", x=1e11, y=2, known="detected", star="white-dwarf", port=False, model="orbits"),
            System(id="B", name="Twin", x=3, y=4, known="hidden", description='Two, "lines"\nof it', notes="@secret"),
            System(id="d", x=5, y=6),
            System(id="e", name="Total", x=5, y=6),
            Lane(id="1", a="-a", b="B", kind="wormhole", one_way=True, rules={"jumps": {"hours": 2.5}}),
            Lane(id="2", a="-a", b="B", kind="major", name="0101", known="hidden"),
            Lane(id="3", a="d", b="b"),
        ],
    )


@pytest.mark.parametrize(
    "make",
    [
        awkward,
        lambda: imported(MAPS / "traveller/Ashen.tab").campaign,
        lambda: generate_galaxy(rulebook(), 60, 1, "psiwars"),
    ],
)
def test_systems_and_lanes_import_again_unchanged(tmp_path, make):
    campaign = make()
    back = again(campaign, tmp_path).campaign
    assert (back.systems, back.lanes) == (campaign.systems, campaign.lanes)
    assert (back.settings.grid, back.settings.grid_size) == (campaign.settings.grid, campaign.settings.grid_size)
    assert back.settings.grid_origin == campaign.settings.grid_origin


def test_rules_data_loses_only_the_factions_that_are_left_behind(tmp_path):
    campaign = generate_galaxy(rulebook(), 60, 1, "moo3")
    result = again(campaign, tmp_path)
    assert result.campaign.lanes == campaign.lanes
    assert [notice.cause for notice in result.notices] == ["rules data that names things not on the map was cleared"]


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_the_gms_copy_is_marked_and_the_players_claims_nothing_of_a_contact():
    campaign = awkward()
    campaign.lanes["3"] = replace(campaign.lanes["3"], known="detected")
    players = players_campaign(rulebook(), campaign)
    for write in (systems_csv, lanes_csv):
        assert {row["Copy"] for row in rows_of(write(campaign))} == {"GM's copy"}
        assert b"GM" not in write(players)
    [contact] = [row for row in rows_of(systems_csv(players)) if row["Players know"] == "detected"]
    assert [contact[header] for header in ("Name", "Star", "Port", "Travel by")] == [""] * 4
    assert [(row["Kind"], row["One way"]) for row in rows_of(lanes_csv(players))] == [("", "")]


def test_text_is_never_a_formula_and_numbers_stay_numbers():
    assert systems_csv(awkward()).decode().splitlines()[1].startswith("'=SUM(A1),-1.234,")


def test_an_edited_export_merges_as_changes_to_the_same_records(tmp_path):
    campaign = imported(MAPS / "vega").campaign
    assert again(campaign, tmp_path, into=campaign).edit.changes == ()
    [change] = imported(
        systems_csv(campaign).decode("utf-8-sig").replace("\nSoot,", "\nSmut,"), into=campaign
    ).edit.changes
    assert change.after == replace(change.before, name="Smut")
