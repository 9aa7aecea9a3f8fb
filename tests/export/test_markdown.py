"""Descriptions as people write them: nothing is dropped, links lead to the map, and nothing loads or runs."""

import pytest

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.links import linked_thing, links_in, without_links
from navigator.campaign.records import Faction, Place, System
from navigator.export.markdown import described

MAP = Campaign(
    records=[
        System(id="b", name="Bespin", x=0, y=0, aliases=("Cloud City",)),
        System(id="h", name="Hoth", x=1, y=0),
        Place(id="bp", name="Bespin", system="b", kind="gas-giant"),
        Place(id="b1", name="Nav 1", system="b"),
        Place(id="h1", name="Nav 1", system="h"),
        Faction(id="g", name="Miners' Guild"),
    ]
)


@pytest.mark.parametrize("line", ["[Warning]: restricted", "[1]: https://example.org/a", '[Note]: shut "for now"'])
def test_a_line_that_looks_like_a_links_definition_is_shown(line):
    html = described(f"{line}\n\nSee the [Warning].")
    assert all(word in html for word in line.split()) and "See the [Warning]." in html


@pytest.mark.parametrize(
    ("text", "id"),
    [
        ("[[Bespin]]", "b"),
        ("[[bespin#History|the gas mines]]", "b"),
        ("[[Cloud City]]", "b"),
        ("[[Lore/Systems/Hoth.md]]", "h"),
        ("![[Hoth]]", "h"),
        ("[[Hoth\\|in a table]]", "h"),
        ("[[Miners’ Guild]]", "g"),
        ("[[Hoth/Nav 1]]", "h1"),
        ("[[Bespin/Bespin]]", "b"),
        ("[[Places/Bespin/Bespin]]", "bp"),
        ("[[Nav 1]]", None),
        ("[[Lando]]", None),
        ("[[Besp]]", None),
    ],
)
def test_a_link_leads_to_the_one_thing_that_it_names(text, id):
    [link] = links_in(f"Go to {text}.")
    assert getattr(linked_thing(MAP, link), "id", None) == id


def test_a_link_to_something_unknown_is_plain_text_without_its_target():
    text = "[[Hoth|Ice]], [[Echo Base|a rumour]] and [[People/Lando]]."
    assert described(text, MAP) == '<p><a href="thing:h">Ice</a>, a rumour and Lando.</p>\n'
    assert without_links(text) == "Ice, a rumour and Lando."


def test_web_links_open_elsewhere_and_nothing_else_is_a_link():
    html = described("[Wiki](https://example.org/a?b=1&c=2), or https://example.org/b.", MAP)
    assert html.count('rel="noopener noreferrer"') == 2
    assert 'href="https://example.org/a?b=1&amp;c=2"' in html and 'href="https://example.org/b"' in html
    html = described("[a](javascript:x) [b](file:///x) <thing:h> [c](thing:h) [[Hoth|<img src=x>]] `[[Hoth]]`")
    assert "href" not in html and "<img" not in html and "<code>[[Hoth]]</code>" in html


def test_a_picture_on_the_web_is_never_loaded():
    assert "<img" not in described("![Map](https://example.org/map.png)")
