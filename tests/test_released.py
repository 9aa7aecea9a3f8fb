"""What was stored with, or written against, each release. The program of each file format saved its own fixtures."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from navigator.document import notebook
from navigator.document.document import Document
from navigator.document.home import home
from navigator.document.recovery import abandoned
from navigator.files.format import encode
from navigator.files.samples import load_sample
from navigator.files.saving import load
from navigator.players.campaign import players_campaign
from navigator.players.handouts import proposals
from navigator.rulesets import rulebook
from navigator.travel.fly.clock import advance
from navigator.ui.shell.preferences import Preferences

RELEASED = Path(__file__).parent / "fixtures" / "released-1"
FILES = [*sorted(RELEASED.glob("*.starmap")), RELEASED.parent / "format-1.starmap"]
FORMAT_2 = [*sorted(RELEASED.parent.glob("released-2/*.starmap")), RELEASED.parent / "format-2.starmap"]


def lost(old, new, path=""):
    """Each value of the old JSON that the new one lacks. A migration may add, but never drop or change."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [one for key in old for one in lost(old[key], new.get(key), f"{path}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [one for index, item in enumerate(old) for one in lost(item, new[index], f"{path}[{index}]")]
    return [] if old == new else [path]


@pytest.fixture
def old_home():
    shutil.copytree(RELEASED / "home", home(), copy_function=shutil.copyfile)  # Wine lacks what copy2 calls


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_file_opens_whole(file):
    assert lost(json.loads(file.read_bytes()), json.loads(encode(load(file)))) == [".version"]


@pytest.mark.parametrize("file", FORMAT_2, ids=lambda file: file.stem)
def test_a_file_of_format_2_opens_whole(file):
    assert set(lost(json.loads(file.read_bytes()), json.loads(encode(load(file))))) <= {".version"}


@pytest.mark.parametrize("file", sorted(RELEASED.parent.glob("released-*/mid-flight-*")), ids=lambda file: file.stem)
def test_a_stage_in_flight_ends_as_it_was_rolled(file):
    campaign = load(file)
    flight, clock = campaign.ship.trip.flight, campaign.settings.clock
    left = flight.result.hours - flight.flown
    assert 0 < left < flight.result.hours
    campaign.apply(advance(rulebook(), campaign, campaign.ship.id, left, Random(1), play_out=False).edit)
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
