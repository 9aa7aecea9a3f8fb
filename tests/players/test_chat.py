import re

import pytest
from msgspec.structs import replace

from navigator.campaign.parts.locations import Location
from navigator.campaign.records import LogEntry
from navigator.campaign.trips import Account, Course, Line
from navigator.errors import NavigatorError
from navigator.players.campaign import players_campaign
from navigator.players.chat import chat_summary, inert
from navigator.rulesets import rulebook
from navigator.travel.plan.journeys import plan_journey
from tests.players.world import MARKER, at, marked_world, world
from tests.travel.sectors import plan, three_systems

NAMES = ["@everyone", "<@1234>", "<#12> #general", "https://example.org", "example.org/x", "[a](b)", ":smile:", "a\\"]
NAMES += ["**bold** _it_ ~~no~~ ||spoiler|| `code`", "> quote", "10.20.30.40"]


def as_read(message):
    return re.sub(r"\\(.)", r"\1", message).replace("\u200b", "")


def test_an_entry_is_told_as_the_crew_experienced_it():
    campaign = marked_world(rulebook())
    assert as_read(chat_summary(players_campaign(rulebook(), campaign), campaign.log["m-second"])).splitlines() == [
        "**Kestrel: Transit, Harrow → Gate**",
        "▸ Success · d% 22",
        "▸ 2669.001 02:00 · 2 h 30 min · 18 fuel",
        "▸ Hull damage: 12",
    ]


def test_an_entry_that_the_crew_knows_nothing_of_is_refused():
    with pytest.raises(NavigatorError, match="knows nothing"):
        chat_summary(world(), world().log["quiet"])


def test_a_route_names_its_ends_and_the_systems_between():
    players = players_campaign(rulebook(), marked_world(rulebook()))
    summary = chat_summary(players, plan_journey(rulebook(), players, players.ship, Course(end=at("blip"))))
    assert summary.startswith("**Gate → Unknown contact**")
    assert "▸ 2 h · 10 fuel\n" in summary and "By way of Oss" in summary and MARKER not in summary


@pytest.mark.parametrize("name", NAMES)
def test_a_name_reads_the_same_but_triggers_nothing(name):
    sent = inert(name)
    assert as_read(sent) == name
    unescaped = re.sub(r"\\.", "", sent)
    assert not re.search(r"[*_~`|<>\[\]\\]|[@#:][^\s\u200b]|\.[a-z]|(\d+\.){3}", unescaped)


def test_a_name_cannot_start_a_line_or_overflow_a_message():
    account = Account(ship="A\n# Heading\u202e", lines=(Line("*" * 5000),) * 50)
    message = chat_summary(world(), LogEntry(id="x", when=0.0, told=account))
    assert len(message) <= 2000 and "\u202e" not in message
    assert all(line.startswith(("**", "▸ ")) for line in message.splitlines())
    short = replace(account, lines=(Line("Hit"),) * 50)
    assert chat_summary(world(), LogEntry(id="x", when=0.0, told=short)).endswith("and 44 more")


def test_a_route_to_a_system_is_headed_by_it_and_not_by_its_jump_point():
    campaign = three_systems(location=Location(system="A", place="A-world"))
    assert chat_summary(campaign, plan(campaign, "C")).startswith("**A-world → C**")
