"""The log holds facts, and each reader gets them in the words of their own campaign."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from navigator.campaign.editing.removal import removal
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Lane, Ship, Terrain
from navigator.export.log import log_csv, log_markdown
from navigator.export.page import page
from navigator.files.format import encode
from navigator.files.saving import load
from navigator.players.campaign import players_campaign
from navigator.players.recap import recap_markdown
from navigator.rulesets import rulebook
from navigator.travel.fly import logbook
from navigator.travel.words.entries import account_of
from navigator.travel.words.visits import visits_text, visits_to
from tests.play.table import Table
from tests.travel.sectors import at, place, row, sector

ACE = {"wcrpg": {"piloting": 80, "stealth": 200}}
START = Location(system="A", square=(0.0, 50.0))
RELEASED = Path(__file__).parents[1] / "fixtures" / "released-2"


def game(*records, **ship):
    """Kestrel flies 36 squares an hour, and A-nav is 72 away."""
    ship = {"location": START, "crewed": True, "rules": ACE, **ship}
    table = Table(sector(row("AB"), place("A-nav", 72, 50), *records, **ship))
    table.session.activate("ship")
    return table


def wingman(name, **fields):
    return Ship(
        **{"id": name, "name": name, "location": START, "rules": ACE, "crewed": True, "leader": "ship", **fields}
    )


def fly(table, end, *dice):
    table.plotter.aim(at(end))
    table.roll(*dice)


def change(table, id, **fields):
    assert table.session.put("Change", replace(table.campaign.get(id), **fields))


def delete(table, id):
    assert table.session.apply(removal(table.campaign, "Delete", [table.campaign.get(id)], rulebook().schemas))


def players(table):
    """The campaign that follows each edit must be the one that is made afresh."""
    followed, fresh = table.session.players(), players_campaign(rulebook(), table.campaign)
    assert list(followed.log.items()) == list(fresh.log.items())
    return fresh


def accounts(campaign):
    return [account_of(campaign, entry) for entry in campaign.log.values()]


def everything_read_in_the_log(campaign):
    stored = b"".join(line for line in encode(campaign).splitlines() if b'"told"' in line)
    return b"".join([stored, log_csv(campaign), log_markdown(campaign), recap_markdown(campaign, 0).encode()]).decode()


def test_an_entry_stores_no_name_and_follows_a_rename():
    table = game()
    fly(table, "A-nav", "50")
    change(table, "A-nav", name="The Lighthouse")
    change(table, "ship", name="Merlin")
    for campaign in (table.campaign, players(table)):
        (account,) = accounts(campaign)
        assert (account.ship, account.origin, account.destination) == ("Merlin", "A 00x50", "The Lighthouse")
    (entry,) = table.campaign.log.values()
    assert (entry.account.ship, entry.account.origin, entry.account.destination) == ("", "", "")


def test_the_players_log_names_a_place_only_while_they_have_charted_it():
    table = game(replace(place("A-lair", 36, 77, known="hidden"), name="Smugglers' Rest"))
    fly(table, "A-lair", "50")
    for known, name in (
        ("hidden", "A"),
        ("detected", "Unknown contact"),
        ("charted", "Smugglers' Rest"),
        ("hidden", "A"),
    ):
        change(table, "A-lair", known=known)
        assert accounts(players(table))[0].destination == name
        assert ("Smugglers" in everything_read_in_the_log(players(table))) == (known == "charted")
    assert accounts(table.campaign)[0].destination == "Smugglers' Rest"


def test_setting_out_for_a_hidden_place_gives_away_neither_its_id_nor_its_square():
    table = game(place("A-lair", 37, 77, known="hidden"))
    table.runner.set_play_out(True)
    fly(table, "A-lair", "50")
    stored = encode(players(table)).decode()
    assert "A-lair" not in stored and "77" not in stored.partition('"told"')[2]


@pytest.mark.parametrize(("known", "theirs"), [("charted", "Smugglers' Rest"), ("hidden", "A")])
def test_what_is_deleted_keeps_the_name_that_each_reader_knew(known, theirs):
    table = game(replace(place("A-lair", 36, 77, known=known), name="Smugglers' Rest"), wingman("Lark"))
    fly(table, "A-lair", "50")
    for id in ("A-lair", "ship"):
        delete(table, id)
    table.reopen()
    assert [(one.ship, one.destination) for one in accounts(table.campaign)] == [("Kestrel", "Smugglers' Rest")]
    assert [(one.ship, one.destination) for one in accounts(players(table))] == [("Kestrel", theirs)]


def test_where_each_ship_rolls_the_entry_says_whose_roll_made_the_wing_late():
    """The DC is 90 less 2 hours. A failure costs a minute for each point that it misses by."""
    table = game(wingman("Hunter"), wingman("Maverick"), each_rolls=True)
    fly(table, "A-nav", "42", "95", "12")
    for campaign in (table.campaign, players(table)):
        (account,) = accounts(campaign)
        assert (account.outcome, account.tone) == ("Hunter failed, 7 minutes late", "warning")
        assert account.roll == "Kestrel 42, Hunter 95, Maverick 12"
        assert account.check == "Kestrel passed, Hunter failed, Maverick passed"


def test_the_crew_learns_how_each_roll_went_only_on_arriving():
    table = game(wingman("Hunter"), each_rolls=True)
    table.runner.set_play_out(True)
    fly(table, "A-nav", "42", "95")
    assert accounts(players(table))[0].roll == "Kestrel 42, Hunter 95"
    assert "fail" not in everything_read_in_the_log(players(table))


def test_a_hidden_wingman_leaves_no_name_and_no_dice_in_the_players_log():
    table = game(wingman("Assassin", known="hidden", crewed=False), each_rolls=True)
    table.plotter.aim(at("A-nav"))
    table.roll("42")
    (told,) = accounts(players(table))
    assert (told.roll, [line.value for line in told.lines]) == ("42", ["42"])
    assert "Assassin" not in everything_read_in_the_log(players(table))


def lost_wing():
    stars = {"A": (0.0, 0.0), "B": (30.0, 0.0), "Narrows": (31.0, 4.0)}
    others = wingman("Lark", location=at("A"), rules={})
    table = Table(sector(stars, Lane(id="AB", a="A", b="B"), others, ruleset="psiwars", local="plain", crewed=True))
    table.session.activate("ship")
    fly(table, "B", "16")
    assert {ship.location.system for ship in table.campaign.ships.values()} == {"Narrows"}
    return table


def test_a_lost_wing_reads_only_where_it_believes_it_is():
    table = lost_wing()
    told = players(table)
    assert "Narrows" not in everything_read_in_the_log(told)
    assert {one.origin for one in accounts(told)} <= {"A", "B"}
    assert not visits_to(told, "Narrows")
    # The system is on their map, and that is the only mention of it.
    assert page(rulebook(), told).count(b"Narrows") == page(rulebook(), without_log(told)).count(b"Narrows")


def without_log(campaign):
    bare = campaign.copy()
    bare.apply(bare.edit("", drop=bare.log.values()))
    return bare


def test_an_older_entry_that_names_where_a_lost_wing_is_waits_until_it_is_found():
    table = Table(load(RELEASED / "lost-wing.starmap"))
    assert "Narrows" not in everything_read_in_the_log(players(table))
    assert [one.title for one in accounts(players(table))] == ["Skip"]
    table.reopen()
    assert len(players(table).log) == 1
    table.roll("8")
    assert [(one.ship, one.origin) for one in accounts(players(table))][1] == ("Lark", "Narrows")


def test_entries_of_an_older_format_keep_their_words():
    table = Table(load(RELEASED / "mid-flight-encounter.starmap"))
    change(table, "A-nav", name="Renamed")
    assert accounts(table.campaign)[0].destination == accounts(players(table))[0].destination == "A-nav"


def test_the_gms_line_on_an_entry_that_the_crew_had_no_part_in_is_all_that_they_get_of_it():
    table = game(wingman("Raider", known="hidden", crewed=False, leader=""))
    table.take("Raider")
    fly(table, "A-nav", "50")
    table.take("Kestrel")
    fly(table, "A-nav", "50")
    raid, theirs = table.campaign.log
    assert list(players(table).log) == [theirs]
    change(table, raid, story="Something crosses the long-range scope.")
    told = players(table)
    assert list(told.log) == [raid, theirs]
    assert (accounts(told)[0].outcome, told.log[raid].told) == ("Something crosses the long-range scope.", None)
    assert "Raider" not in everything_read_in_the_log(told)


def test_a_wingmans_latest_news_is_its_wings_arrival_and_not_an_earlier_hit():
    dust = Terrain(id="dust", system="A", kind="dense-dust", shape=Circle((20.0, 50.0), 1.0))
    table = game(dust, wingman("Lark"))
    fly(table, "A-nav", "50", "30")
    assert [entry.kind for entry in table.campaign.log.values()] == ["stage", "event"]
    assert logbook.latest(players(table), "Lark").kind == "stage"


def test_each_place_keeps_its_visits():
    table = game(place("A-one", 36, 50), place("A-far", 36, 90))
    table.plotter.aim(at("A-one"))
    table.plotter.go_on_to(at("A-nav"))
    table.roll("50")
    fly(table, "A-one", "50")
    change(table, list(table.campaign.log)[-1], story="The beacon has gone dark.")
    told = players(table)
    visits = [(round(one.hour, 1), one.ships, one.remarks) for one in visits_to(told, "A-one")]
    assert visits == [(1, ["Kestrel"], []), (3, ["Kestrel"], ["The beacon has gone dark."])]
    assert [len(visits_to(told, id)) for id in ("A-nav", "A-far", "A", "B")] == [1, 0, 1, 0]
    assert (visits_text(told, "A-one"), visits_text(told, "A-far")) == ("2 times, last on 2669.001", "")
    table.session.document.undo()
    table.session.document.undo()
    assert len(visits_to(table.campaign, "A-one")) == 1
