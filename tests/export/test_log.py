import csv
import io

import pytest
from markdown_it import MarkdownIt

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import LogEntry, Settings
from navigator.campaign.trips import Account, Line
from navigator.export.log import line_text, log_csv, log_markdown
from navigator.files.csv_cells import unguarded
from navigator.players.campaign import players_campaign
from navigator.rulesets import rulebook
from tests.players.world import world

NAMES = ["</script><b>", "=1+1", "a|b", "a\\|b", "*a* _b_ `c` ~~d~~", "[a](b) &amp;", "- a", "1. a", "# a #", "> a"]


def log_naming(name):
    account = Account(ship=name, origin=name, destination=name, lines=(Line(name),))
    return Campaign(Settings(id="c", name=name, audience="players"), [LogEntry(id="e", when=0.0, told=account)])


def records(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_the_players_sheet_has_a_row_for_each_entry_told():
    rows = records(log_csv(players_campaign(rulebook(), world())))
    assert len(rows) == 3
    assert rows[1] == {
        "When": "2669.001 02:00", "Ship": "Kestrel", "Stage": "Transit", "From": "Harrow", "To": "Gate",
        "Roll": "d% 22", "Outcome": "Success", "Hours": "2.5", "Fuel": "18.0", "Details": "Hull damage: 12",
    }  # fmt: skip


def test_the_gms_logs_are_marked_and_hold_what_was_never_told():
    row = records(log_csv(world()))[2]
    assert (row["Ship"], row["Players were told"], row["Copy"]) == ("Shadow", "Nothing", "GM's copy")
    assert "GM's copy" in log_markdown(world()).decode()
    assert "GM" not in log_markdown(players_campaign(rulebook(), world())).decode()


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_just_that_in_the_sheet(name):
    [row] = records(log_csv(log_naming(name)))
    assert unguarded(row["From"]) == name and not row["From"].startswith(("=", "-"))


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_just_that_in_markdown(name):
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(log_markdown(log_naming(name)).decode())
    inlines = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for children in inlines for child in children} == {"text"}
    texts = ["".join(child.content for child in children) for children in inlines]
    cells = ["1", "2669.001 00:00", name, "", name, name, "", "", "", ""]
    assert [texts[0], *texts[11:]] == [f"{name}: log", *cells, f"1. {name}", name]


def test_a_sentence_keeps_its_full_stop_at_the_end():
    assert line_text(Line("The ship is down.", "+10 min")) == "+10 min: The ship is down."
    assert line_text(Line("Launch", "10 min", why="Fixed.", house=True)) == "Launch: 10 min (Fixed; house rule)"


def test_fuel_taken_on_has_the_plus_sign_that_the_window_shows():
    account = Account(fuel=-42.59, check="Piloting Check passed")
    campaign = Campaign(Settings(id="c"), [LogEntry(id="e", when=0.0, truth=account)])
    [row] = records(log_csv(campaign))
    assert (row["Fuel"], row["Details"]) == ("+42.59", "Piloting Check passed")
    assert "| +42.6 |" in log_markdown(campaign).decode()


def test_an_empty_log_says_so():
    assert b"Nothing has been logged" in log_markdown(Campaign())
    assert records(log_csv(Campaign())) == []
