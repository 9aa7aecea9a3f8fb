import codecs
import json
from pathlib import Path
from typing import Annotated

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from navigator.bundled import bundled
from navigator.campaign.campaign import Campaign
from navigator.campaign.editing.references import referring_fields
from navigator.campaign.fields import GM, RuleFields, about
from navigator.campaign.records import Lane, Picture, Settings, System
from navigator.errors import NavigatorError
from navigator.files import limits, migrations
from navigator.files.format import decode, encode
from navigator.files.samples import SAMPLES, load_sample
from navigator.files.schema import SCHEMA, schema_text
from navigator.rulesets import rulebook
from navigator.travel.ruleset import Local
from tests.files.everything import everything

FIXTURES = Path(__file__).parents[1] / "fixtures"
SOUND = encode(everything())


def refusal(data):
    with pytest.raises(NavigatorError) as caught:
        decode(data)
    return str(caught.value)


def altered(table, record, **fields):
    file = json.loads(SOUND)
    next(one for one in (file[table] if record else [file[table]]) if record in ("", one["id"])).update(fields)
    return json.dumps(file).encode()


def test_every_kind_of_record_survives_on_a_line_of_its_own():
    campaign = everything()
    assert all(campaign.tables.values())
    assert decode(SOUND) == decode(codecs.BOM_UTF8 + SOUND.replace(b"\n", b"\r\n")) == campaign
    lines = [line.rstrip(b",") for line in SOUND.splitlines() if line.startswith(b'{"id"')]
    assert [json.loads(line)["id"] for line in lines] == [record.id for record in campaign]


def test_a_file_of_format_1_still_holds_the_same_records():
    old, now = decode((FIXTURES / "format-1.starmap").read_bytes()), everything()
    assert all(record == now.get(record.id) for record in old)
    assert len(list(old)) == 23


def test_a_file_of_format_3_still_holds_the_same_records():
    old, now = decode((FIXTURES / "format-3.starmap").read_bytes()), everything()
    assert all(record == now.get(record.id) for record in old)
    assert {"missions", "note_folders", "roster"} <= {record.table for record in old}


def in_order(part):
    # msgspec's versions list a union's members in different orders.
    return part | {"anyOf": sorted(part["anyOf"], key=str)} if "anyOf" in part else part


def test_the_schema_that_ships_is_current_and_fits_real_files():
    shipped, current = (json.loads(text, object_hook=in_order) for text in (SCHEMA.read_bytes(), schema_text()))
    assert shipped == current, "run: python -m navigator.files.schema"
    validator = jsonschema.Draft202012Validator(json.loads(SCHEMA.read_bytes()))
    for data in (SOUND, *(bundled("resources", "samples", f"{name}.starmap").read_bytes() for name in SAMPLES)):
        validator.validate(json.loads(data))
    assert not validator.is_valid(json.loads(altered("ships", "tender", fuel=-1)))


def test_samples_open_by_name_in_any_case():
    assert all(load_sample(f" {name.upper()}").systems for name in SAMPLES)
    with pytest.raises(NavigatorError, match="no sample"):
        load_sample("../elsewhere")


@pytest.mark.parametrize(
    ("table", "record", "fields", "words"),
    [
        ("systems", "oss", {"x": "far"}, ["“Oss”", "x is not valid"]),
        ("systems", "oss", {"x": 1e13}, ["x must be at most"]),
        ("systems", "oss", {"colour": 1}, ["“Oss”", "unknown field `colour`"]),
        ("systems", "oss", {"id": "veyra"}, ["“veyra” is also"]),
        ("pins", "pin", {"id": "dart"}, ["“Wreck”", "also that of a record in roster"]),
        ("pins", "pin", {"id": "campaign"}, ["record in settings"]),
        ("ships", "tender", {"fuel": -1}, ["“Tender”", "fuel must be at least 0"]),
        ("ships", "tender", {"location": {"system": "oss", "place": "harrow"}}, ["“Harrow” but not the system"]),
        ("ships", "tender", {"location": {"system": "nowhere"}}, ["“nowhere”, which is not in systems"]),
        ("lanes", "run", {"b": "nowhere"}, ["“run”", "b refers to “nowhere”"]),
        ("lanes", "run", {"b": ""}, ["b refers to “”"]),
        ("lanes", "run", {"b": "harrow"}, ["not in systems"]),
        ("lanes", "run", {"b": "veyra"}, ["to itself"]),
        ("lanes", "run", {"b": "veyra", "a_point": "", "b_point": ""}, ["to itself"]),
        *(  # every one, since plain lanes are set aside by a list of these fields
            (
                "lanes",
                "run",
                {"rules": {}, "a_point": "", "b_point": "", field.name: "nowhere"},
                [f"{field.name} refers to “nowhere”"],
            )
            for field in referring_fields(Lane)
        ),
        *(
            ("systems", "oss", {"rules": {}, "portrait": "", field.name: "nowhere"}, ["refers to “nowhere”"])
            for field in referring_fields(System)
        ),
        ("lanes", "run", {"a_point": "door"}, ["“Door” is not in the system"]),
        ("lanes", "run", {"rules": {"jumps": {"hours": -1}}}, ["rules.jumps.hours must be"]),
        ("places", "tithe", {"parent": "door"}, ["“Tithe”", "another system"]),
        ("places", "tithe", {"parent": "tithe"}, ["itself a satellite"]),
        ("places", "gate", {"square": [100, 3]}, ["“Gate”", "off the nav map"]),
        ("terrain", "ring", {"parent": "door"}, ["another system"]),
        ("factions", "league", {"hostile_to": ["ghosts"]}, ["“ghosts”"]),
        ("journeys", "errand", {"course": {"end": {}, "avoid": ["ghost"]}}, ["“ghost”"]),
        ("log", "first", {"told": {"track": {"view": "nav", "points": [[0, 0]], "shares": [0, 1]}}}, ["one share"]),
        ("settings", "", {"active_ship": "ghost"}, ["active_ship"]),
        ("settings", "", {"interstellar": "warp"}, ["no ruleset “warp”"]),
        ("settings", "", {"interstellar": "plain"}, ["no rules for travel between"]),
    ],
)
def test_a_fault_is_named_with_its_table_record_and_cause(table, record, fields, words):
    message = refusal(altered(table, record, **fields))
    assert all(word in message for word in [f"in {table}", *words]), message


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b" \n", "is empty"),
        (b"\x89PNG\x00", "not a Star-Map Navigator campaign"),
        (b'{"systems": []}', "not a Star-Map Navigator campaign"),
        (b'{"format":"starmap","version":"one"}', "version must be"),
        (b'{"format":"starmap","version":1}', "missing required field `settings`"),
        (b'{"format":"starmap","version":99,"wholly":"different"}', "newer version"),
        (b'{"a":' + b"[" * 100_000, "nested too deeply"),
        (SOUND[: SOUND.index(b'"Oss"')], "line 5: it ends too soon"),
        (SOUND.replace(b"5.5", b"NaN"), "line 5"),
        (SOUND.replace(b"5.5", b"1e999"), "out of range"),
        (SOUND.replace(b"5.5", b"[]"), "“Oss” (line 5)"),
        (SOUND.replace(b'"Oss"', b'"\xd6ss"'), "line 5: it is not UTF-8"),
        (SOUND.replace(b'"b":"oss"', b'"b":"ghost"'), "(line 8)"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_says_why(data, words):
    assert words in refusal(data)


@given(st.integers(0, len(SOUND)), st.integers(0, 30), st.sampled_from([b"", b"0", b'"', b"null", b"{}", b"\xff"]))
def test_any_damage_is_refused_or_leaves_a_campaign_that_saves(start, length, filler):
    try:
        campaign = decode(SOUND[:start] + filler + SOUND[start + length :])
    except NavigatorError as error:
        assert str(error).startswith("The file ")
    else:
        assert decode(encode(campaign)) == campaign


@pytest.mark.parametrize(("limit", "words"), [("MAX_FILE_BYTES", "The file is"), ("MAX_PICTURE_BYTES", "The picture")])
def test_sizes_past_a_limit_are_refused(monkeypatch, limit, words):
    monkeypatch.setattr(limits, limit, 4)
    assert words in refusal(SOUND)


def test_counts_are_refused_only_past_their_limit():
    limits.check_counts({"systems": 250_000, "lanes": 1_000_000})
    with pytest.raises(NavigatorError, match="at most 250,000 systems"):
        limits.check_counts({"systems": 250_001})


def test_an_older_format_passes_through_each_migration(monkeypatch):
    def rename(file):
        file["systems"] = file.pop("stars")

    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, rename])
    assert decode(SOUND.replace(b'"systems":', b'"stars":')) == everything()


class Tide(RuleFields, frozen=True):
    ruleset = "tides"
    hours: Annotated[int, about("Hours", GM)] = 0


class Tides(Local):
    """Version 1 kept weeks, and version 2 days."""

    id, name, version = "tides", "Tides", 3
    fields = {System: Tide, Settings: Tide}  # noqa: RUF012
    stage = None

    def migrate(self, table, data, version):
        return {"days": data["weeks"] * 7} if version == 1 else {"hours": data["days"] * 24}


def test_a_ruleset_migrates_its_own_data_once(monkeypatch):
    monkeypatch.setitem(rulebook().rulesets, "tides", Tides())
    campaign = decode(altered("systems", "oss", rules={"tides": {"weeks": 2}}))
    assert Tide.of(campaign.systems["oss"]).hours == 336
    assert json.loads(encode(campaign))["settings"]["rule_versions"]["tides"] == 3
    assert decode(encode(campaign)) == campaign
    assert "newer version of the Tides" in refusal(encode(campaign).replace(b'"tides":3', b'"tides":4'))
    assert "cannot be updated" in refusal(altered("systems", "oss", rules={"tides": {"months": 2}}))


def test_data_of_a_ruleset_that_is_not_installed_survives_with_its_version():
    campaign = everything()
    campaign.settings = replace(campaign.settings, rule_versions={"not-installed": 7})
    assert decode(encode(campaign)) == campaign


def test_the_manuals_example_opens():
    example = bundled("docs", "file-format.md").read_text("utf-8").split("```json")[1].split("```")[0]
    assert decode(example.encode()).systems["oss"].known == "hidden"


def test_a_small_picture_of_too_many_pixels_is_refused():
    header = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + (20_000).to_bytes(4) * 2 + b"\x08\x06\0\0\0" + bytes(16)
    with pytest.raises(NavigatorError, match="400,000,000 pixels"):
        decode(encode(Campaign(Settings(id="settings"), [Picture(id="huge", data=header)])))
