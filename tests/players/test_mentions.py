"""Text for players that names something hidden."""

from random import Random

import pytest
from msgspec.structs import replace

from navigator.campaign import records as r
from navigator.campaign.mission_records import Mission
from navigator.campaign.parts.dates import Closure
from navigator.errors import NavigatorError
from navigator.files.format import decode, encode
from navigator.files.samples import load_sample
from navigator.play import fights
from navigator.play.mission_things import stowing
from navigator.players.campaign import players_campaign
from navigator.players.mentions import clear_for_players, deciding, mentions, undecided
from navigator.players.mirror import Mirror
from tests.players.world import changed, rules, world

RULES = rules()


def given(campaign):
    return players_campaign(RULES, campaign)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Smugglers run to Nyx.", ["Nyx"]),
        ("NYX's moons; the _nýx_ run", ["Nyx"]),
        ("They sell onyx and nyxium.", []),
        ("Ask at smugglers’ rest.", ["Smugglers' Rest"]),  # it is only detected
        ("A lair, somewhere.", ["Lair"]),  # it is charted, but inside a hidden system
        ("Rest here, smugglers.", []),
        ("Oss and Harrow are fine.", []),
        ("The Cabal rules it, from Nyx.", ["Nyx", "The Cabal"]),
        ("See [[Lando]], and [[Oss|the red star]].", ["Lando"]),
        ("See [[Nyx|a certain place]].", ["Nyx"]),
    ],
)
def test_whole_names_of_what_is_not_charted_are_found(text, named):
    campaign = world()
    changed(campaign, "tarn", description=text)
    assert sorted(one.secret for one in undecided(campaign)) == named
    assert given(campaign).systems["tarn"].description == ("" if named else text)


def test_a_name_that_something_charted_shares_or_holds_is_no_secret():
    campaign = world()
    changed(campaign, "tarn", description="Nyx Station is near the Cache.")
    assert len(undecided(campaign)) == 2
    changed(campaign, "gate", name="Nyx Station")
    changed(campaign, "tithe", aliases=("Cache",))
    assert undecided(campaign) == []


@pytest.mark.parametrize(
    ("id", "values", "where"),
    [
        ("campaign", {"description": "Find Nyx"}, "The campaign: Description"),
        ("oss", {"shared": (("Trade", "With Nyx"),)}, "Oss: Shared details"),
        ("gate", {"name": "Road to Nyx"}, "Road to Nyx: Name"),
        ("main", {"name": "Spine", "closed": Closure(reason="Raiders from Nyx")}, "Spine: Closed"),
    ],
)
def test_every_kind_of_text_is_held_back_until_it_is_meant(id, values, where):
    campaign = world()
    mirror = Mirror(RULES, campaign)
    mirror.update(changed(campaign, id, **values))
    [mention] = undecided(campaign)
    assert mention.where == where
    assert b"Nyx" not in encode(mirror.campaign) + encode(given(campaign))
    assert decode(encode(mirror.campaign)).systems["oss"].shared == ()
    campaign.apply(edit := deciding(campaign, [(mention, True)]))
    mirror.update(edit)
    assert b"Nyx" in encode(mirror.campaign) and mirror.campaign == given(campaign)
    assert undecided(decode(encode(campaign))) == []


def test_an_encounters_public_name_and_the_gms_line_in_the_log_are_asked_about_once_they_are_used():
    campaign = world()
    mirror = Mirror(RULES, campaign)
    mirror.update(changed(campaign, "ambush", shown_as="Raiders from Nyx", ship="kestrel"))
    assert undecided(campaign) == []
    campaign.apply(edit := fights.opened(campaign, campaign.encounters["ambush"]))
    mirror.update(edit)
    mirror.update(changed(campaign, "m-second", story="We saw the Cabal."))
    assert [one.where for one in undecided(campaign)] == [
        "Ambush: Shown as",
        "The log, 2669.001 02:00: For the players",
    ]
    assert b"Nyx" not in encode(mirror.campaign) and b"Cabal" not in encode(mirror.campaign)
    campaign.apply(edit := deciding(campaign, [(one, True) for one in undecided(campaign)]))
    mirror.update(edit)
    assert b"Raiders from Nyx" in encode(mirror.campaign) and mirror.campaign == given(campaign)


def test_text_that_the_players_would_not_get_is_not_asked_about():
    campaign = world()
    changed(campaign, "oss", notes="Nyx", details=(("Ally", "Nyx"),))
    changed(campaign, "echo", description="From Nyx")
    changed(campaign, "lair", description="In Nyx")
    changed(campaign, "main", closed=Closure(reason="Nyx", secret=True))
    assert mentions(campaign) == []


def test_only_its_paragraph_is_kept_back_and_only_until_the_thing_is_charted():
    campaign = world()
    changed(campaign, "oss", description="A red star.\n\nIt hides the way to Nyx.\n\nIt is cold.")
    campaign.apply(deciding(campaign, [(undecided(campaign)[0], False)]))
    mirror = Mirror(RULES, campaign)
    assert (mirror.campaign.systems["oss"].description, undecided(campaign)) == ("A red star.\n\nIt is cold.", [])
    mirror.update(changed(campaign, "nyx", known="charted"))
    assert "Nyx" in mirror.campaign.systems["oss"].description


def test_the_refusal_lists_each_place_and_anyway_lets_only_the_shown_words_go():
    campaign = world()
    changed(campaign, "oss", description="Cold. Ships go on to [[Nyx|the dark]].")
    with pytest.raises(NavigatorError, match=r"Oss: Description names Nyx: “Ships go on to"):
        clear_for_players(campaign, anyway=False)
    clear_for_players(campaign, anyway=True)
    assert given(campaign).systems["oss"].description == "Cold. Ships go on to the dark."


@pytest.mark.parametrize("seed", range(8))
def test_the_mirror_keeps_up_with_names_and_texts(seed):
    campaign, random = world(), Random(seed)
    mirror = Mirror(RULES, campaign)
    for _ in range(40):
        thing, other = random.sample([one for one in campaign if isinstance(one, r.Thing)], 2)
        choices = [
            replace(thing, description=f"Near {other.name}."),
            replace(thing, name=random.choice([other.name, f"Past {other.name}", "Umbra"])),
            replace(thing, known=random.choice(["hidden", "detected", "charted"])),
        ]
        edit = campaign.edit("", [random.choice(choices)])
        if random.random() < 0.15:
            edit = deciding(campaign, [(one, random.random() < 0.5) for one in mentions(campaign)])
        campaign.apply(edit)
        mirror.update(edit)
        assert mirror.campaign == given(campaign.copy())


@pytest.mark.parametrize("sample", ["wcrpg", "psiwars", "ffg", "moo3", "brp"])
def test_no_sample_has_a_question_waiting(sample):
    assert list(map(str, undecided(load_sample(sample)))) == []


@pytest.mark.parametrize(
    ("name", "text", "named"),
    [
        ("Io", "Io is where they hide.", True),
        ("Io", "They hide on IO.", True),
        ("An", "It has an ion storm.", False),
        ("Q", "The fleet waits at Q, they say.", True),
        ("A", "A red star. A cold one, with a moon.", False),
        ("Oss A", "It trades with Oss. A busy port.", False),
        ("Oss A", "It trades with Oss A, a busy port.", True),
        ("7", "It has 7 moons.", False),
    ],
)
def test_a_short_name_is_told_from_a_word_by_its_capitals(name, text, named):
    campaign = world()
    changed(campaign, "nyx", name=name)
    changed(campaign, "tarn", description=text)
    assert [one.secret for one in undecided(campaign)] == [name] * named
    assert given(campaign).systems["tarn"].description == ("" if named else text)


def test_a_put_away_missions_things_are_secret_until_the_players_are_told_of_them():
    campaign = world()
    mirror = Mirror(RULES, campaign)
    things = [r.Place(id=name, name=name, system="oss", kind="base", known="hidden") for name in ("Picket", "Redoubt")]
    mission = Mission(id="raid", name="Raid", known="hidden", stowed=stowing(things, None), briefed=("Picket",))
    campaign.apply(edit := campaign.edit("", [mission]))
    mirror.update(edit)
    mirror.update(changed(campaign, "oss", description="Picket is near.\n\nRedoubt is far."))
    assert [one.secret for one in undecided(campaign)] == ["Picket", "Redoubt"]
    assert mirror.campaign.systems["oss"].description == ""
    mirror.update(changed(campaign, "raid", known="charted", state="done", began=0.0, ended=9.0))
    assert mirror.campaign.systems["oss"].description == "Picket is near."
    assert mirror.campaign == given(campaign.copy())
