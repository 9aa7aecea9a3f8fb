import math

import numpy as np
import pytest
from msgspec.structs import replace

from navigator.campaign.editing.removal import removal
from navigator.campaign.parts.locations import Orbit
from navigator.campaign.records import Lane, Picture, System
from navigator.errors import NavigatorError
from navigator.files import limits
from navigator.files.checks import check_edit
from navigator.files.format import decode, encode
from navigator.rulesets import rulebook
from tests.files.everything import everything


@pytest.mark.parametrize(
    ("id", "fields", "words"),
    [
        ("oss", {"x": math.nan}, "x is not a finite number"),
        ("ambush", {"hour": math.inf}, "hour is not a finite number"),
        ("harrow", {"orbit": Orbit(1, 1.0, math.nan)}, "orbit.bearing is not a finite"),
        ("oss", {"rules": {"other": {"a": [math.nan]}}}, "rules.other.a is not a finite"),
        ("oss", {"x": np.float64(1)}, "cannot be saved"),
        ("oss", {"name": "\ud800"}, "cannot be saved"),
        ("oss", {"name": "x" * 501}, "name must be at most 500 long"),
        ("tender", {"hull": 1.5}, "hull is not valid"),
        ("tender", {"faction": "ghosts"}, "not in factions"),
        ("run", {"rules": {"jumps": {"hours": "soon"}}}, "rules.jumps.hours"),
        ("gate", {"system": "oss"}, "the system"),
        ("harrow", {"parent": "gate"}, "itself a satellite"),
        ("pin", {"id": "oss"}, "also that of a record in systems"),
        ("campaign", {"local": "warp"}, "no ruleset"),
        ("campaign", {"id": "other"}, "keeps its settings"),
    ],
)
def test_a_record_that_could_not_be_reopened_is_refused(id, fields, words):
    campaign = everything()
    with pytest.raises(NavigatorError, match=words):
        check_edit(campaign, campaign.edit("Change", [replace(campaign.get(id), **fields)]))


@pytest.mark.parametrize("record", list(everything()), ids=lambda record: record.id)
def test_a_bare_deletion_passes_just_when_the_file_would_open_and_a_removal_always(record):
    def passes(work):
        try:
            return bool(work())
        except NavigatorError:
            return False

    campaign, trial = everything(), everything()
    bare = campaign.edit("Delete", drop=[record])
    del trial.tables[record.table][record.id]
    assert passes(lambda: check_edit(campaign, bare)) == passes(lambda: decode(encode(trial)))
    campaign.apply(check_edit(campaign, removal(campaign, "Delete", [record], rulebook().schemas)))
    assert decode(encode(campaign)) == campaign


def test_an_edit_may_refer_to_what_it_adds_but_not_give_two_things_one_id():
    campaign, new = everything(), System(id="new", x=1.0, y=1.0)
    edit = campaign.edit("Add", [Lane(id="spur", a="oss", b="new"), new])
    assert check_edit(campaign, edit) == edit
    twin = campaign.edit("Add", [Lane(id="new", a="oss", b="veyra")]).changes
    with pytest.raises(NavigatorError, match="also that of"):
        check_edit(campaign, type(edit)("Add", edit.changes + twin))


def test_an_edit_comes_back_as_a_file_would_keep_it_and_from_the_present():
    campaign = everything()
    stale = campaign.edit("Note", [replace(campaign.log["first"], inputs={"dice": (1, 2)})])
    campaign.apply(campaign.edit("Meanwhile", [now := replace(campaign.log["first"], notes="later")]))
    [(before, after)] = check_edit(campaign, stale).changes
    assert (before, after.inputs) == (now, {"dice": [1, 2]})


def test_an_edit_cannot_pass_a_limit(monkeypatch):
    campaign = everything()
    monkeypatch.setitem(limits._MOST, "systems", 2)
    monkeypatch.setattr(limits, "MAX_ALL_PICTURES_BYTES", 10)
    for record, words in ((System(id="new", x=1.0, y=1.0), "2 systems"), (Picture(id="new", data=b"abc"), "pictures")):
        with pytest.raises(NavigatorError, match=words):
            check_edit(campaign, campaign.edit("Add", [record]))
