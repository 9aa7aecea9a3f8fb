"""Traveller, Sectors Without Number and Vega Strike."""

from navigator.campaign.parts.shapes import contains
from navigator.campaign.space.indexes import places_in, terrain_in
from navigator.files.format import encode
from navigator.players.campaign import players_campaign
from navigator.rulesets import rulebook
from tests.files.importers.maps import MAPS, cells, imported, lanes, named, positions, warnings, written

TRAVELLER, VEGA = MAPS / "traveller", MAPS / "vega"


def test_a_tab_delimited_sector_with_its_routes_and_borders():
    result = imported(TRAVELLER / "Ashen.xml", TRAVELLER / "Ashen.tab")
    campaign = result.campaign
    assert [system.name for system in campaign.systems.values()] == ["Korrin", "Tally", "", "Korrin", "Brink"]
    assert (campaign.settings.name, campaign.settings.grid_size, cells(result)["Brink"]) == ("Ashen Verge", 1, "3240")
    assert [lane.kind for lane in campaign.lanes.values()] == ["major", "minor"]
    assert [system.port for system in campaign.systems.values()] == [True, False, True, True, True]
    assert ("Allegiance", "Verge League") in named(result, "Brink").details
    assert "route 3: skipped, as it ends in an empty hex" in warnings(result)
    assert "route 4: skipped, as it leaves the sector" in warnings(result)
    league = named(result, "Verge League", "regions")
    assert contains(league.shape, [positions(result)[name] for name in ("Tally", "")]).tolist() == [True, False]
    assert campaign.factions[league.faction].colour == "#3399cc"


def test_a_fixed_column_sector():
    result = imported(TRAVELLER / "Briar.txt", TRAVELLER / "Briar.xml")
    assert cells(result) == {"Thorn End": "0140", "": "0239"}
    assert {("Bases", "N"), ("Remarks", "Ag Ni"), ("Hex", "0140")} <= set(named(result, "Thorn End").details)
    assert len(lanes(result)) == 1


def test_neighbouring_sectors_are_joined():
    result = imported(TRAVELLER)
    assert cells(result)["Thorn End"] == "3340"
    assert any(
        {lane.a, lane.b} == {named(result, "Brink").id, named(result, "Thorn End").id}
        for lane in result.campaign.lanes.values()
    )


def test_routes_can_be_merged_later():
    result = imported(TRAVELLER / "Briar.xml", into=imported(TRAVELLER / "Briar.txt").campaign)
    assert set(lanes(result)) == {"-Thorn End"}


def test_sectors_without_number():
    result = imported(MAPS / "pale-expanse.json")
    assert cells(result) == {"Ondine": "0101", "Shroud": "0201", "The Well": "0407"}
    assert named(result, "The Well").star == "black-hole"
    marl, belt = named(result, "Marl", "places"), named(result, "The Scree", "terrain")
    assert (marl.atmosphere, marl.notes) == ("moderate", "Rumour\nAsk about the tides.")
    assert named(result, "Listening Post", "places").parent == marl.id
    assert belt.band.inner < named(result, "Claim 9", "places").orbit.radius < belt.band.outer
    assert "“Adrift”: skipped" in warnings(result)


def test_what_was_hidden_stays_hidden_with_all_inside_it():
    campaign = imported(MAPS / "pale-expanse.json").campaign
    assert {one.name for one in campaign if getattr(one, "known", "") == "hidden"} == {
        "Shroud",
        "Cowl",
        "Pip",
        "Listening Post",
    }
    shown = encode(players_campaign(rulebook(), campaign))
    assert b"Marl" in shown
    assert not any(secret in shown for secret in (b"clone", b"tides", b"harbour lord", b"Shroud", b"Pip"))


def test_a_universe_and_its_one_way_lanes():
    result = imported(VEGA)
    chain = {"Hearth-Tinder", "New Ember-Tinder", "Last Light-New Ember"}
    assert set(lanes(result)) == chain | {"Hearth-Wick", "Last Light>Dusk", "Dusk-Soot"}
    assert [notice.cause for notice in result.notices] == ["skipped a lane from a system to itself"]
    assert (result.campaign.settings.local, result.campaign.settings.interstellar) == ("wcrpg", "jumps")


def test_nav_points_are_fitted_to_the_grid_and_the_far_star_left_out():
    result = imported(VEGA)
    hearth = {place.name: place for place in places_in(result.campaign, named(result, "Hearth").id)}
    assert {name: place.kind for name, place in hearth.items()} == {
        "Kindle": "planet",
        "Jump to Tinder": "jump-point",
        "Jump to Wick": "jump-point",
        "Bellows Yard": "base",
        "Nav 4": "nav-point",
    }
    # The file's points span −10,000 to 10,000 each way, with y up, and eight squares are left clear all round.
    assert (hearth["Kindle"].square, hearth["Jump to Tinder"].square) == ((8, 8), (91, 50))
    assert (hearth["Kindle"].gravity, hearth["Kindle"].atmosphere) == (1, "moderate")
    assert [one.kind for one in terrain_in(result.campaign, named(result, "Tinder").id)] == ["asteroid-belt"]
    assert [named(result, name).star for name in ("Hearth", "Tinder", "New Ember")] == ["yellow", "blue", "red"]


def jump_points(result):
    lane, places = lanes(result)["Hearth-Tinder"], result.campaign.places
    return {places[lane.a_point].name, places[lane.b_point].name}


def test_jump_points_are_linked_however_the_files_come():
    later = imported(VEGA / "sectors", into=imported(VEGA / "universe.xml").campaign)
    alone = imported(VEGA / "sectors")
    for result in (imported(VEGA), later, alone):
        assert jump_points(result) == {"Jump to Tinder", "Jump to Hearth"}
    assert (len(later.campaign.systems), len(alone.campaign.systems), len(alone.campaign.lanes)) == (7, 4, 3)


def test_objects_nested_in_orbits(tmp_path):
    text = """<system name="Mill"><Planet name="Sun" file="stars/white.png" light="0">
      <Planet name="Wheel" file="planets/rock.png" ri="1e8">
        <Planet name="Cog" file="sol/moon.png" rj="1e5"/><Unit name="Dock" file="starbase" ri="9e3"/>
        <Planet name="JumpToOss" file="jump.png" ri="2e3" destination="Far/Oss"/>
      </Planet>
      <Planet name="Vane" file="planets/gas_giant.png" x="-5e7" ri="-5e7"/><Unit name="Lost" x="nan"/>
    </Planet></system>"""
    result = imported(written(tmp_path, "Mill.system", text))
    places = {place.name: place for place in result.campaign.places.values()}
    assert [places[name].square for name in ("Vane", "Sun", "Wheel")] == [(8, 50), (49, 50), (91, 50)]
    assert [places[name].parent for name in ("Cog", "Dock")] == [places["Wheel"].id] * 2
    assert (places["Cog"].kind, places["Vane"].kind) == ("moon", "gas-giant")
    assert places["Jump to Oss"].square != places["Wheel"].square
    assert "“Lost”: skipped" in warnings(result)
