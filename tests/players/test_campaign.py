from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import NODEFAULT, inspect
from msgspec.structs import replace

from navigator.campaign import records as r
from navigator.campaign.campaign import RECORD_TYPES, Campaign
from navigator.campaign.editing.removal import removal
from navigator.campaign.fields import ALL, CHARTED, GM, fields_of, plain
from navigator.campaign.parts.locations import Location, Orbit
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.trips import Account, Course
from navigator.files.format import decode, encode
from navigator.players.campaign import players_campaign
from navigator.players.redaction import structs_in
from navigator.rulesets import rulebook
from tests.players.world import FALLEN, MARKER, PIXEL, Beacon, Lore, at, changed, marked_world, rules, world

RULES = rules()
HIDDEN = {"nyx", "sly", "cache", "rads", "cabal", "shadow"}
PRIVATE = {"raider", "ambush", "plan", "quiet", "plans", "pin", "handout"}


def told(campaign):
    return players_campaign(RULES, campaign)


def stored_structs():
    found, waiting = [], [*RECORD_TYPES, r.Settings]
    waiting += [schema for ruleset in rulebook().rulesets.values() for schema in ruleset.fields.values()]
    while waiting:
        if (schema := waiting.pop()) not in found:
            found.append(schema)
            waiting += [inner for field in fields_of(schema) for inner in structs_in(field.type)]
    return found


def test_every_stored_field_says_who_sees_it():
    structs = stored_structs()
    assert {Orbit, Circle, Course, Account} <= set(structs)
    assert [f"{s.__name__}.{field.name}" for s in structs for field in fields_of(s) if field.seen is None] == []


def test_a_thing_can_always_be_told_without_its_secrets():
    things = [kind for kind in RECORD_TYPES if issubclass(kind, r.Thing)]
    assert [f.name for kind in things for f in fields_of(kind) if f.seen is not ALL and f.default is NODEFAULT] == []


def test_hidden_things_go_with_whatever_cannot_stand_without_them():
    campaign = world()
    assert {one.id for one in campaign} - {one.id for one in told(campaign)} == HIDDEN | FALLEN | PRIVATE


def test_no_secret_and_no_id_of_one_is_left():
    campaign = marked_world(RULES)
    assert encode(campaign).count(MARKER.encode()) > 100
    data = encode(told(campaign)).decode()
    assert MARKER not in data
    assert [id for id in HIDDEN | FALLEN | PRIVATE if f'"{id}"' in data] == []


def test_the_gms_campaign_is_left_alone_and_the_copy_says_whose_it_is():
    campaign = world()
    assert told(campaign).settings.audience == "players"
    assert campaign == world()


def test_a_detected_thing_is_an_unnamed_contact():
    players = told(world())
    assert players.systems["blip"] == r.System(id="blip", x=5.0, y=8.0, known="detected")
    assert players.places["echo"] == r.Place(id="echo", system="veyra", square=(70.0, 20.0), known="detected")


def test_a_charted_lane_with_a_hidden_end_goes_until_that_end_is_detected():
    campaign = world()
    assert "dark" not in told(campaign).lanes
    changed(campaign, "nyx", known="detected")
    assert told(campaign).lanes["dark"] == campaign.lanes["dark"]


def test_references_to_what_is_gone_are_cleared():
    players = told(world())
    assert (players.lanes["main"].a_point, players.lanes["spur"].a_point) == ("gate", "")
    assert players.lanes["faint"].b_point == players.regions["claim"].faction == ""
    assert players.factions["league"].hostile_to == ()
    assert players.ship.id == "kestrel"


@pytest.mark.parametrize(
    ("location", "kept"),
    [
        (Location(system="veyra", place="cache", surface="Vault 9"), Location(system="veyra", square=(12.0, 80.0))),
        (at("veyra", "mote"), Location(system="veyra", square=(12.0, 80.0))),
        (Location(system="veyra", around="cache", orbit=Orbit(1, 5.0)), Location(system="veyra", square=(12.0, 80.0))),
        (at("nyx", "lair"), Location(point=(-40.0, 30.0))),
        (at("blip", "den"), Location(system="blip", square=(5.0, 5.0))),
    ],
)
def test_a_ship_at_a_hidden_place_keeps_only_its_coordinates(location, kept):
    campaign = world()
    changed(campaign, "kestrel", location=location)
    assert told(campaign).ships["kestrel"].location == kept


def test_the_log_keeps_its_order_and_only_what_the_crew_experienced():
    log = told(world()).log
    assert list(log) == ["z-first", "m-second", "a-third"]
    entry = log["m-second"]
    assert (entry.truth, entry.inputs, entry.told.lines[0].sources) == (None, {}, ())
    assert (entry.told.lines[0].value, entry.told.track.system) == ("12", "veyra")
    assert log["a-third"].told.track is None


def test_a_backdrop_and_its_picture_wait_to_be_charted():
    campaign = world()
    changed(campaign, "sky", known="detected")
    assert not told(campaign).backdrops and not told(campaign).pictures


def test_rulesets_fields_follow_their_own_declarations():
    lore = Lore(glow=2, tariff=3.0, curse="x", undecided="x", beacons=(Beacon("oss", "x"), Beacon("nyx")))
    campaign = world()
    for id in ("veyra", "blip"):
        changed(campaign, id, rules={"unheard-of": {"glow": 1}, "lore": plain(lore) | {"stray": 1}})
    changed(campaign, "campaign", rule_versions={"unheard-of": 3})
    players = told(campaign)
    assert players.systems["veyra"].rules == {"lore": {"glow": 2, "tariff": 3.0, "beacons": [{"target": "oss"}]}}
    assert players.systems["blip"].rules == {"lore": {"glow": 2}}
    assert players.settings.rule_versions == {}


def test_it_is_idempotent_and_reuses_records_that_hold_no_secret():
    campaign = marked_world(RULES)
    assert encode(told(told(campaign))) == encode(told(campaign))
    plain_one = world()
    assert told(plain_one).systems["oss"] is plain_one.systems["oss"]


def other_value(field, random):
    """Some value for a field, or NODEFAULT for kinds that other secrets cover."""
    kind = field.type
    if isinstance(kind, inspect.LiteralType):
        return random.choice(kind.values)
    if isinstance(kind, inspect.BoolType):
        return random.random() < 0.5
    if isinstance(kind, inspect.FloatType | inspect.IntType):
        # A twin of the default is equal to it, but is written to a file where the default is not.
        number = random.choice([field.default, kind.le or 1, kind.ge or 1])
        return number if number in (None, NODEFAULT) else type(number)(str(number))
    if isinstance(kind, inspect.StrType) and not field.refers and field.editor not in ("none", "colour"):
        return random.choice(["", "a secret"])
    return random.choice([(), (("a", "secret"),)]) if field.name in ("details", "shared") else NODEFAULT


def rewritten(value, is_secret, random):
    values = {f.name: other_value(f, random) for f in fields_of(type(value)) if is_secret(f)}
    return replace(value, **{name: new for name, new in values.items() if new is not NODEFAULT})


def change_a_secret(campaign, random):
    record = random.choice([campaign.settings, *campaign])
    gone = record.id in HIDDEN | FALLEN or record.id.startswith("new")
    secret = (GM, None, CHARTED) if gone or getattr(record, "known", "") == "detected" else (GM, None)
    record = rewritten(record, lambda f: f.name not in ("id", "known") and (gone or f.seen in secret), random)
    for ruleset in random.sample(list(RULES.rulesets.values()), len(RULES.rulesets)):
        if schema := ruleset.fields.get(type(record)):
            record = rewritten(schema.of(record), lambda field: field.seen in secret, random).on(record)
    if hasattr(record, "rules") and random.random() < 0.3:
        record = replace(record, rules={"unheard-of": {"plot": 1}} | record.rules)
    return campaign.edit("Change", [record])


def add_a_secret(campaign, random):
    id = f"new{random.random()}"
    league, oss = campaign.factions["league"], campaign.systems["oss"]
    lore = Lore.of(oss)
    choices = [
        [r.System(id=id, x=900.0, y=0.0, known="hidden"), r.Lane(id=id + "l", a="oss", b=id)],
        [r.System(id=id, x=1.0, y=1.0, known="hidden"), replace(lore, beacons=(*lore.beacons, Beacon(id))).on(oss)],
        [r.Place(id=id, system="oss", known="hidden"), replace(campaign.lanes["main"], b_point=id)],
        [r.Place(id=id, system="blip", name="Inside a contact")],
        [r.Terrain(id=id, system="tarn", known="hidden")],
        [r.Region(id=id, shape=Circle((0.0, 0.0), 500.0), known="hidden")],
        [r.Faction(id=id, known="hidden"), replace(league, hostile_to=(id, *league.hostile_to))],
        [r.Ship(id=id, location=at("oss"), known="hidden", crewed=True), replace(campaign.settings, active_ship=id)],
        [r.Picture(id=id, data=PIXEL), r.Backdrop(id=id + "b", picture=id, known="hidden")],
        [r.LogEntry(id=id, when=1.0, truth=Account(title="Plot"))],
        [r.Craft(id=id), r.Encounter(id=id + "e"), r.Handout(id=id + "h")],
        [r.Pin(id=id, location=at("oss")), r.Journey(id=id + "j", course=Course(end=at("oss")))],
    ]
    return campaign.edit("Add", random.choice(choices))


def remove_a_secret(campaign, random):
    secrets = [one for one in campaign if one.id in HIDDEN | FALLEN | PRIVATE or one.id.startswith("new")]
    secrets = [one for one in secrets if not isinstance(one, r.Picture)]
    return removal(campaign, "Remove", random.sample(secrets, 1), RULES.schemas)


@given(st.lists(st.sampled_from([change_a_secret] * 4 + [add_a_secret, remove_a_secret]), min_size=12), st.integers())
def test_no_change_to_any_secret_changes_a_byte(steps, seed):
    campaign, random = world(), Random(seed)
    changed(campaign, "oss", rules={"lore": {"glow": 1}})
    expected = encode(told(campaign))
    for step in steps[:20]:
        campaign.apply(step(campaign, random))
        assert encode(told(campaign)) == expected


def test_the_order_in_which_things_were_made_does_not_show():
    campaign = world()
    others = [record for record in campaign if record.table != "log"]
    shuffled = Campaign(campaign.settings, [*reversed(others), *campaign.log.values()])
    assert encode(told(shuffled)) == encode(told(campaign))


def test_the_players_campaign_is_a_valid_file():
    players = players_campaign(rulebook(), world())
    assert decode(encode(players)) == players
