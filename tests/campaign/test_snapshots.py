from msgspec.structs import replace

from navigator.campaign.campaign import POSITIONS
from navigator.campaign.records import Lane, Place, System
from navigator.campaign.space.indexes import Galaxy, places_in
from tests.files.everything import everything


def test_a_snapshot_and_its_indexes_are_left_alone_by_later_edits():
    campaign = everything()
    campaign.index(Galaxy), places_in(campaign, "oss")
    snapshot = campaign.snapshot()
    added = [System(id="new", x=9, y=9), Lane(id="way", a="new", b="oss"), Place(id="rock", system="oss")]
    campaign.apply(campaign.edit("", [*added, replace(campaign.settings, clock=7)]))
    assert snapshot == everything()
    assert snapshot.index(Galaxy).lanes_at("oss") == ["run"]
    assert [place.id for place in places_in(snapshot, "oss")] == ["door"]
    assert campaign.index(Galaxy).lanes_at("oss") == ["run", "way"]
    assert [place.id for place in places_in(campaign, "oss")] == ["door", "rock"]
    assert campaign.systems is campaign.tables["systems"]


def test_a_cache_lasts_until_a_field_that_it_reads_changes():
    campaign = everything()
    first = campaign.derived("test", POSITIONS, object)
    campaign.apply(campaign.edit("", [replace(campaign.systems["oss"], notes="Only a note.")]))
    assert campaign.snapshot().derived("test", POSITIONS, object) is first
    old = campaign.snapshot()
    campaign.apply(campaign.edit("", [replace(campaign.systems["oss"], x=1.0)]))
    moved = campaign.derived("test", POSITIONS, object)
    assert moved is not first
    assert old.derived("test", POSITIONS, object) is not moved
    assert campaign.derived("test", POSITIONS, object) is moved
    campaign.apply(campaign.edit("", [System(id="new", x=0, y=0)]))
    assert campaign.derived("test", POSITIONS, object) is not moved
