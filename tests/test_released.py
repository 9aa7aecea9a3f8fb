"""What was stored with, or written against, each release. The program of each file format saved its own fixtures."""

import hashlib
import json
import os
import shutil
from pathlib import Path
from random import Random

import msgspec
import pytest

from navigator.campaign.parts.locations import Location
from navigator.document import notebook
from navigator.document.backups import backups
from navigator.document.document import Document
from navigator.document.home import home
from navigator.document.recovery import abandoned
from navigator.files.format import encode
from navigator.files.samples import load_sample
from navigator.files.saving import load
from navigator.play.fight_control import FightControl
from navigator.players.campaign import players_campaign
from navigator.players.own_notes import proposals
from navigator.rulesets import rulebook
from navigator.travel.fly.clock import advance
from navigator.ui.shell.preferences import Preferences
from tests.play.table import Table

RELEASED = Path(__file__).parent / "fixtures" / "released-1"
FILES = [*sorted(RELEASED.glob("*.starmap")), RELEASED.parent / "format-1.starmap"]
SECOND = RELEASED.parent / "released-2"
FORMAT_2 = [*sorted(SECOND.glob("*.starmap")), RELEASED.parent / "format-2.starmap"]


def lost(old, new, path=""):
    """Each value of the old JSON that the new one lacks. A migration may add, but never drop or change."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [one for key in old for one in lost(old[key], new.get(key), f"{path}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [one for index, item in enumerate(old) for one in lost(item, new[index], f"{path}[{index}]")]
    return [] if old == new else [path]


def with_defaults(value):
    """As plain JSON, with the fields that a file may leave out because they hold their defaults."""
    if isinstance(value, msgspec.Struct):
        return {name: with_defaults(held) for name, held in msgspec.structs.asdict(value).items()}
    return [with_defaults(item) for item in value] if isinstance(value, list | tuple) else value


def dropped(file):
    """What the file holds that is neither written again nor the default of its field."""
    old, campaign = json.loads(file.read_bytes()), load(file)
    # Templates have joined the library, with two of their values as its fields.
    for template in old.pop("templates", ()):
        values = template.get("values", {})
        old.setdefault("roster", []).append(
            template | {key: values.pop(key) for key in ("si", "silhouette") if key in values}
        )
    # A hazard of the GM's own used to take the place of its terrain's kind, which therefore meant nothing.
    for terrain in old.get("terrain", ()):
        if "hazard" in terrain:
            terrain.pop("kind", None)
    held = {name: with_defaults(list(table.values())) for name, table in campaign.tables.items()}
    held["settings"] = with_defaults(campaign.settings)
    return set(lost(old, json.loads(encode(campaign)))) & set(lost(old, held))


@pytest.fixture
def old_home():
    shutil.copytree(RELEASED / "home", home(), copy_function=shutil.copyfile)  # Wine lacks what copy2 calls


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_file_opens_whole(file):
    assert lost(json.loads(file.read_bytes()), json.loads(encode(load(file)))) == [".version"]


@pytest.mark.parametrize("file", FORMAT_2, ids=lambda file: file.stem)
def test_a_file_of_format_2_opens_whole(file):
    reopened_sheet = {".encounters[0].state"} if "mid-flight-encounter" in str(file) else set()
    assert dropped(file) <= {".version", *reopened_sheet}


@pytest.mark.parametrize("file", sorted(RELEASED.parent.glob("released-*/mid-flight-*")), ids=lambda file: file.stem)
def test_a_stage_in_flight_ends_as_it_was_rolled(file):
    campaign = load(file)
    flight, clock = campaign.ship.trip.flight, campaign.settings.clock
    left = flight.result.hours - flight.flown
    assert 0 < left < flight.result.hours
    campaign.apply(advance(rulebook(), campaign, campaign.ship.id, left, Random(1), halting=False).edit)
    assert campaign.settings.clock == pytest.approx(clock + left)
    assert campaign.ship.location == (flight.result.end or flight.step.end)
    assert campaign.ship.status == flight.result.status


def test_a_proposal_is_still_taken():
    campaign = load_sample("wcrpg")
    (journey,) = proposals(campaign, load(RELEASED / "proposal.starmap"))
    assert campaign.systems[journey.course.end.system].name == "Oss"


def test_notes_kept_aside_carry_into_a_new_hand_out(old_home):
    document = Document(players_campaign(rulebook(), load_sample("wcrpg")))
    assert notebook.carry_into(document)
    assert document.campaign.pins["our-pin"].notes == "Two crates."
    assert document.campaign.ship.notes == "She pulls to the left."
    document.close()


def test_a_crash_is_still_recovered(old_home):
    (recovery,) = abandoned()
    document = recovery.restore()
    campaign = document.campaign
    assert (campaign.settings.name, campaign.ship.fuel) == ("Crashed evening", 17)
    assert campaign.systems["added"].name == "Added before the crash"
    document.close()


def test_preferences_are_still_read(old_home):
    preferences = Preferences.load()
    assert (preferences.theme, preferences.player_text, preferences.play_out) == ("light", 1.6, True)
    assert (preferences.left_off.sheet.system, preferences.hidden) == ("veyra", ["log"])


@pytest.fixture
def second_home():
    shutil.copytree(SECOND / "home", home(), copy_function=shutil.copyfile)


def reopened(name):
    return Table(load(SECOND / f"{name}.starmap"))


def test_a_wing_in_mid_flight_arrives_with_its_latest_ship_while_its_carrier_flies_on():
    """The wing has 72 squares to fly at 36 an hour, and Lark failed by 5. The carrier makes 9 an hour."""
    table = reopened("mid-flight-carrier")
    table.runner.advance("arrival")
    hours = 2 + 5 / 60
    assert table.campaign.settings.clock == pytest.approx(hours)
    assert table.ship.location == table.named("Lark").location == Location(system="A", place="A-nav")
    assert (table.ship.fuel, table.named("Lark").fuel) == (140 - 14, 140 - 14)
    assert table.named("Vigil").location.square == pytest.approx((9 * hours, 50), abs=0.01)
    assert table.named("Spare").location == table.named("Vigil").location


def test_timetables_are_kept_from_where_they_were():
    """Mail leaves at hours 3, 8, 13 and so on for an hour's flight. Smuggler left at 1 on a jump of ten hours."""
    table = reopened("timetables")
    table.runner.advance_to(8.5)
    assert table.named("Mail").location.square == pytest.approx((18, 0))
    assert table.named("Smuggler").status == "under-way"
    table.runner.advance_to(11)
    assert table.named("Smuggler").location.system == "A"


def test_a_lost_wing_is_shown_where_it_believes_it_is_and_can_find_its_bearings():
    table = reopened("lost-wing")
    assert table.ship.location.system == "Narrows"
    assert {ship.location.system for ship in table.on_air.shown().campaign.ships.values()} == {"B"}
    table.roll("8")
    assert (table.ship.status, table.ship.believed) == ("ready", None)


def test_a_rule_of_ones_own_is_still_played():
    """Each crossing of five parsecs takes five days, and the crew drinks one water a day."""
    table = reopened("mid-flight-own-rule")
    table.runner.advance("arrival")
    table.roll("9")
    assert (table.ship.location.system, table.campaign.settings.clock) == ("C", 240)
    assert table.ship.stores[0].left == pytest.approx(30 - 10)


def test_an_encounter_that_was_waiting_still_holds_the_clock_up():
    table = reopened("encounter-waiting")
    table.runner.advance("arrival")
    assert table.campaign.settings.clock == 1
    assert table.campaign.encounters["ambush"].state == "met"


def test_an_encounter_that_was_in_use_gets_its_sheet_and_the_trip_goes_on_to_the_next():
    table = reopened("mid-flight-encounter")
    control = FightControl(table.runner)
    assert control.encounter.id == "ambush"
    assert [row.ship or row.craft for row in control.encounter.fight.rows] == ["ship", "raider", "raider", "sloop"]
    control.finish(fly_on=True)
    assert (table.ship.location.place, table.campaign.encounters["later"].state) == ("A-nav", "met")
    told = [entry.account.outcome for entry in table.on_air.shown().campaign.log.values()]
    assert "Ambush: 2 × Raider, Sloop" in told


def test_a_random_encounter_that_was_in_use_gets_its_craft_back_from_the_log(tmp_path):
    """That release deleted a random encounter as it was used."""
    file = json.loads((SECOND / "mid-flight-encounter.starmap").read_bytes())
    del file["encounters"]
    file["log"][-1]["truth"]["outcome"] = "2 × Raider, Sloop"
    (path := tmp_path / "random.starmap").write_text(json.dumps(file))
    (encounter,) = load(path).encounters.values()
    assert (encounter.state, encounter.group) == ("open", ("raider", "raider", "sloop"))


def test_a_crash_in_mid_flight_is_recovered_and_the_wing_flies_on(second_home):
    (recovery,) = abandoned()
    document = recovery.restore()
    table = Table(document.campaign)
    document.close()
    assert (table.campaign.settings.name, table.campaign.settings.clock) == ("Crashed patrol", 1)
    table.runner.advance("arrival")
    assert [(ship.location.place, ship.fuel) for ship in table.campaign.ships.values()] == [("A-nav", 126)] * 2


def test_backups_of_the_second_release_are_found_and_open(tmp_path):
    """That release kept them in a folder named for the campaign's path."""
    path = shutil.copyfile(SECOND / "backed-up.starmap", tmp_path / "evening.starmap")
    name = hashlib.sha256(os.fsencode(os.path.normcase(os.path.realpath(path)))).hexdigest()[:16]
    shutil.copytree(SECOND / "backups", home() / "backups" / name, copy_function=shutil.copyfile)
    assert [backup.load().ship.fuel for backup in backups(path)] == [90, 140]


def test_notes_kept_aside_by_the_second_release_carry_into_a_new_hand_out(second_home):
    document = Document(players_campaign(rulebook(), load(SECOND / "timetables.starmap")))
    assert notebook.carry_into(document)
    assert document.campaign.pins["our-pin"].notes == "Three crates."
    assert document.campaign.ship.notes == "The port thruster sticks."
    document.close()


def test_preferences_of_the_second_release_are_still_read(second_home):
    preferences = Preferences.load()
    assert (preferences.theme, preferences.player_text, preferences.motion) == ("light", 2, False)
    assert (preferences.left_off.sheet.system, preferences.recent) == ("A", ["evening.starmap"])
