"""The library of craft: pasted, shared, and made into ships."""

import json

import pytest

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Craft, Faction, Settings, Ship, System
from navigator.errors import NavigatorError
from navigator.files.format import decode
from navigator.play import library, library_files
from navigator.rulesets import rulebook

RULES = rulebook()
HERE = Location(system="Sorrel", square=(5.0, 5.0))
CLEAN = "Name\tSI\tSpeed\tShields\tHull\tPiloting\tFaction\nGnat\t90\t160.5\t40\t1200\t55\tCorsairs\n"


def empty(*records, **settings):
    return Campaign(Settings(id="war", **settings), [System(id="Sorrel", name="Sorrel", x=0, y=0), *records])


def paste(campaign, text):
    filling = library_files.pasted(RULES, campaign, text)
    campaign.apply(filling.edit)
    return filling.report


def figures(campaign):
    def side(craft):
        return campaign.factions[craft.faction].name if craft.faction else ""

    return {one.name: (one.si, side(one), one.roams, one.notes, one.values) for one in campaign.roster.values()}


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "Our craft\n\nSHIP;strength;Top speed;shields;HULL;piloting;side\n\nGnat;90;160,5;40;1.200;55;Corsairs\n",
        'Hull,Craft,SI,Speed,Full shields,Piloting,Faction\n"1,200",Gnat,90,160.5,40,55,Corsairs\n',
        "| Name | SI | Speed | Shields | Hull | Piloting | Side |\n|---|---|---|---|---|---|---|\n"
        "| Gnat | 90 | 160.5 | 40 | 1200 | 55 | Corsairs |\n",
    ],
)
def test_a_sheet_of_craft_reads_the_same_however_it_was_saved(text):
    campaign = empty()
    assert library_files.is_sheet_of_craft(text)
    assert paste(campaign, text) == "1 craft added, 1 new faction."
    values = {"speed": 160.5, "full_shields": 40, "full_hull": 1200, "rules": {"wcrpg": {"piloting": 55}}}
    assert figures(campaign) == {"Gnat": (90, "Corsairs", True, "", values)}


def test_pasting_again_updates_by_name_and_keeps_unknown_columns_as_notes():
    campaign = empty(Faction(id="corsairs", name="CORSAIRS"))
    paste(campaign, CLEAN)
    (id,) = campaign.roster
    for _ in range(2):
        assert paste(campaign, "Name,Hull,Guns\ngnat,35,Two lasers") == "1 updated. Their notes have Guns."
    gnat = library.model_of(campaign.roster[id])
    assert (gnat.hull, gnat.shields, gnat.faction) == (35, 40, "corsairs")
    assert campaign.roster[id].notes == "Guns: Two lasers"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,SI\nGnat,lots", "row 2, SI: “lots” is not a number"),
        ("Name,SI\nGnat,0", "row 2, SI: “0” must be at least 1"),
        ("Name,SI,Hull\n,5,5", "row 2: the craft has no name"),
        ('Name,Speed\nGnat,"1,200"', "could mean 1200 or 1.200"),
        ("Name,SI,Silhouette\nGnat,5,teapot", "“teapot” is not one of arrow, fighter"),
        ("Gnat,90\nWasp,100", "They need a row of headers"),
        ("", "Copy the craft in a spreadsheet first"),
    ],
)
def test_a_sheet_that_cannot_be_read_is_refused_with_its_cause(text, cause):
    with pytest.raises(NavigatorError, match=cause):
        paste(empty(), text)


def test_a_map_is_not_taken_for_craft():
    assert not library_files.is_sheet_of_craft("Name,X,Y,Shields\nSol,0,0,yes")


@pytest.mark.parametrize("name", ["craft.csv", "craft.starmap"])
def test_a_saved_library_fills_another_campaign_and_holds_none_of_the_first_ones_secrets(tmp_path, name):
    ours, theirs = empty(Faction(id="corsairs", name="Corsairs", notes="Paid by the admiral")), empty()
    paste(ours, CLEAN + "=Trap\t5\t\t\t\t\t\n")
    whole = name.endswith("starmap")
    data = library_files.as_campaign(ours) if whole else library_files.as_spreadsheet(RULES, ours)
    (tmp_path / name).write_bytes(data)
    theirs.apply(library_files.from_file(RULES, theirs, tmp_path / name).edit)
    assert figures(theirs) == figures(ours)
    assert b"admiral" not in data and b"Sorrel" not in data and b"\n=Trap" not in data


def test_each_game_reads_its_own_figures():
    campaign = empty(local="plain", interstellar="ffg")
    paste(campaign, "Name\tHyperdrive class\tAstrogation\nSkiff\t0.5\t3")
    assert figures(campaign)["Skiff"][-1] == {"rules": {"ffg": {"hyperdrive_class": 0.5, "astrogation": 3}}}


def test_three_fighters_go_aboard_the_carrier_as_the_players_wing_in_one_edit():
    campaign = empty(Ship(id="ark", name="Ark", location=HERE, berths=4))
    fighter = next(one for one in library.on_offer(RULES, campaign) if one.name == "light fighter")
    order = library.Commission(fighter, Location(), 3, carrier="ark", crewed=True, pilots=["Ash", "Birch"])
    campaign.apply(library.commissioned(campaign, order))
    leader, *wingmen = wing = [ship for ship in campaign.ships.values() if ship.crewed]
    assert [(one.name[-9:], one.pilot) for one in wing] == [
        ("fighter 1", "Ash"),
        ("fighter 2", "Birch"),
        ("fighter 3", ""),
    ]
    assert {(one.aboard, one.location, one.fuel, one.hull) for one in wing} == {("ark", HERE, 50, 80)}
    assert campaign.ship == leader and {one.leader for one in wingmen} == {leader.id}
    with pytest.raises(NavigatorError, match="Ark has 1 free berth, for 3 ships"):
        library.commissioned(campaign, order)


def test_an_older_files_templates_join_the_library_but_are_not_met_at_random():
    values = {"si": 250, "silhouette": "saucer", "tank": 30.0, "fuel": 12.0, "rules": {"wcrpg": {"piloting": 80}}}
    file = {"format": "starmap", "version": 2, "settings": {"id": "old", "rule_versions": {"wcrpg": 2}}}
    file["roster"] = [{"id": "dart", "name": "Dart", "si": 90}]
    file["templates"] = [{"id": "skiff", "name": "Skiff", "values": values}, {"id": "plain", "name": "Plain"}]
    campaign = decode(json.dumps(file).encode())
    assert campaign.roster["dart"] == Craft(id="dart", name="Dart", si=90)
    assert [craft.roams for craft in campaign.roster.values()] == [True, False, False]
    skiff, plain = (library.model_of(campaign.roster[id]) for id in ("skiff", "plain"))
    assert (skiff.si, skiff.silhouette, skiff.tank, skiff.fuel, skiff.rules) == (250, "saucer", 30, 12, values["rules"])
    assert (plain.si, plain.silhouette) == (400, "arrow")


def test_a_row_of_totals_is_no_craft():
    paste(campaign := empty(), "Name\tSI\nGnat\t90\nWasp\t140\nTotal\t230\n")
    assert set(figures(campaign)) == {"Gnat", "Wasp"}
