"""A file of many systems and lanes opens whole in any layout, and one fault among them is found."""

import json

import numpy as np
import pytest
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.dates import Dates
from navigator.campaign.records import Lane, System
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.space.notable import notable_lanes, notable_systems
from navigator.files.faults import Unreadable
from navigator.files.format import decode, encode

COUNT = 1500
OWN, OTHER = "{}{:011}".format, "{}-{}".format  # ids as long as the program's own, and of any length


def chain(id):
    """Systems in a row, each joined to the next."""
    systems = [
        System(id=id("s", n), name='],\n"lanes":[\n]}', x=float(n), y=1.0, aliases=("a",) * (n % 2))
        for n in range(COUNT)
    ]
    lanes = [
        Lane(id=id("l", n), a=id("s", n + 1), b=id("s", n), rules={"jumps": {"hours": 1.0 + n % 3}})
        for n in range(COUNT - 1)
    ]
    systems[700] = replace(systems[700], notes="Pirates.", star="red", known="hidden", port=False)
    lanes[900] = replace(lanes[900], dates=Dates(), kind="major", one_way=True)
    return Campaign(records=[*systems, *lanes])


LAYOUTS = {
    "as written": lambda data: data,
    "Windows line ends": lambda data: data.replace(b"\n", b"\r\n"),
    "indented": lambda data: json.dumps(json.loads(data), indent=1).encode(),
    "a field a line": lambda data: data.replace(b',"x":', b',\n"x":'),
    "a list closed on a new line": lambda data: data.replace(b'["a"]', b'["a"\n]'),
    "blank lines at the end": lambda data: data + b"\n\n",
}


@pytest.mark.parametrize("id", [OWN, OTHER])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_it_opens_whole_in_any_layout_and_is_indexed(id, layout):
    campaign = chain(id)
    opened = decode(LAYOUTS[layout](encode(campaign)))
    assert (opened, list(opened)) == (campaign, list(campaign))
    for galaxy in (opened.index(Galaxy), campaign.index(Galaxy)):
        assert galaxy.ends.tolist() == [[n + 1, n] for n in range(COUNT - 1)]
        assert galaxy.xy.tolist() == [[n, 1] for n in range(COUNT)]
        odd = (galaxy.known != galaxy.known[0], galaxy.star != galaxy.star[0], ~galaxy.port)
        assert [np.flatnonzero(column).tolist() for column in odd] == [[700]] * 3
        odd = (galaxy.one_way, galaxy.lane_kind != galaxy.lane_kind[0])
        assert [np.flatnonzero(column).tolist() for column in odd] == [[900]] * 2
    assert [one.id for one in (*notable_systems(opened), *notable_lanes(opened))] == [id("s", 700), id("l", 900)]
    opened.apply(opened.edit("Note", [replace(opened.systems[id("s", 3)], notes="More.")]))
    assert [one.id for one in notable_systems(opened)] == [id("s", 3), id("s", 700)]


@pytest.mark.parametrize("watched", [False, True])
def test_an_edit_straight_after_opening_saves_and_undoes_and_leaves_a_snapshot_as_it_was(watched):
    campaign = chain(OWN)
    opened = decode(encode(campaign))
    snapshot = opened.snapshot() if watched else chain(OWN)
    far, spur = System(id=OWN("s", COUNT), name="Far", x=-5.0, y=2.0), Lane(id="spur", a=OWN("s", 0), b=OWN("s", COUNT))
    edit = opened.edit("Add", [far, spur], drop=[opened.lanes[OWN("l", 0)]])
    opened.apply(edit)
    assert opened.index(Galaxy).lanes_at(OWN("s", 0)) == ["spur"]
    assert snapshot.index(Galaxy).lanes_at(OWN("s", 0)) == [OWN("l", 0)]
    assert snapshot.tables == campaign.tables
    saved = decode(encode(opened))
    assert (saved.systems[far.id], saved.lanes["spur"], OWN("l", 0) in saved.lanes) == (far, spur, False)
    opened.apply(edit.reversed())
    assert opened == campaign


@pytest.mark.parametrize("id", [OWN, OTHER])
@pytest.mark.parametrize(
    ("fields", "words"),
    [
        (lambda id: {"a": id("s", COUNT)}, "which is not in systems"),
        (lambda id: {"b": id("l", 3)}, "which is not in systems"),
        (lambda id: {"b": id("s", 1201)}, "from a system to itself"),
        (lambda id: {"id": id("s", 5)}, "also that of a record in systems"),
        (lambda id: {"id": id("l", 5)}, "also that of a record in lanes"),
        (lambda id: {"a_point": "nowhere"}, "which is not in places"),
        (lambda id: {"rules": {"jumps": {"hours": "soon"}}}, "rules.jumps.hours"),
        (lambda id: {"kind": "vast"}, "kind"),
    ],
)
def test_one_faulty_lane_among_many_is_found(id, fields, words):
    campaign = chain(id)
    campaign.lanes[id("l", 1200)] = replace(campaign.lanes[id("l", 1200)], **fields(id))
    with pytest.raises(Unreadable, match=words):
        decode(encode(campaign))


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data[:-2],
        lambda data: data + b"more",
        lambda data: data.replace(b"}\n]", b"},\n]"),
        lambda data: data.replace(b'\n"lanes":[', b'\n"roads":['),
    ],
)
def test_damage_between_records_is_refused(damage):
    with pytest.raises(Unreadable, match="damaged"):
        decode(damage(encode(chain(OWN))))
