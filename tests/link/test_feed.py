"""A browser that takes each change ends with the map that a new one is sent, and a secret sends it nothing."""

import json
from random import Random

import pytest
from msgspec.structs import replace

from navigator.campaign import records as r
from navigator.campaign.editing.removal import removal
from navigator.campaign.parts.dates import Closure
from navigator.campaign.space.ephemeris import with_motion
from navigator.campaign.space.whereabouts import location_of
from navigator.export.page.keys import key_of
from navigator.link.feed import Feed, Given
from navigator.players.handouts import record_handout
from navigator.rulesets import rulebook
from tests.link.sockets import applied
from tests.play.table import Table
from tests.players.world import world


def given_by(table):
    shown = table.on_air.shown()
    return Given(table.on_air.frame(), shown.campaign.records_now(), shown.handout, hosted=True)


def fed(table):
    feed = Feed(rulebook())
    feed.update(given_by(table))
    return feed


def caught_up(feed, tables, version):
    message = feed.map_since(version)
    return applied(tables, json.loads(message)["map"]) if message else tables


def drawn(tables):
    """Symbols and motifs that nothing uses any longer may linger."""
    used = {one.get("symbol") for name, table in tables.items() if name != "head" for one in table.values()}
    assert used - {None} <= set(tables["symbols"])
    return {name: table for name, table in tables.items() if name not in ("symbols", "motifs") and table}


def edit_at_random(table, random):
    campaign, session = table.campaign, table.session
    things = [one for one in campaign if isinstance(one, r.Thing) and not isinstance(one, r.Ship | r.Backdrop)]
    thing, other = random.choice(things), random.choice(things)
    system, lane = random.choice(list(campaign.systems.values())), random.choice(list(campaign.lanes.values()))
    place, ship = random.choice(list(campaign.places.values())), random.choice(list(campaign.ships.values()))
    settings = campaign.settings
    acts = [
        lambda: session.put("", replace(thing, known=random.choice(["hidden", "detected", "charted"]))),
        lambda: session.put("", replace(thing, name=f"Name {random.randrange(99)}")),
        lambda: session.put("", replace(thing, description=f"See [[{other.name}]] and [[Name 7]].")),
        lambda: session.put("", replace(system, x=system.x + 3, star="red", landmark=not system.landmark)),
        lambda: session.put("", replace(system, shared=(("Trade", str(random.randrange(9))),))),
        lambda: session.put("", replace(lane, closed=Closure(start=settings.clock + 1, end=settings.clock + 4))),
        lambda: session.put("", replace(place, square=(float(random.randrange(99)), 9.0))),
        lambda: session.put("", replace(ship, location=location_of(place))),
        lambda: session.put("", replace(settings, style=replace(settings.style, colour_by="Trade", size_by="Trade"))),
        lambda: session.put("", with_motion(settings, True)),
        lambda: session.put("", replace(settings, clock=settings.clock + 2)),
        lambda: session.put("", *(replace(one, colour="#aa3311") for one in campaign.factions.values())),
        lambda: session.apply(removal(campaign, "", [random.choice([lane, place])], rulebook().schemas)),
        lambda: session.apply(record_handout(campaign)),
        lambda: (table.plotter.aim(location_of(place)), table.runner.go("all", confirmed=True), table.plotter.clear()),
        lambda: session.document.undo(),
    ]
    random.choice(acts)()


@pytest.mark.parametrize("sample", ["wcrpg", "moo3", "brp"])
def test_changes_add_up_to_the_whole_map_however_many_were_missed(sample):
    table, random = Table(sample), Random(sample)
    feed = fed(table)
    attentive, drowsy = caught_up(feed, {}, ""), caught_up(feed, {}, "")
    last_woken = feed.version
    for step in range(25 if sample == "wcrpg" else 40):
        before = feed.version
        edit_at_random(table, random)
        feed.update(given_by(table), table.campaign.systems)
        fresh = drawn(caught_up(fed(table), {}, ""))
        assert drawn(caught_up(feed, attentive, before)) == fresh, step
        if step % 7 == 6:
            assert drawn(caught_up(feed, drowsy, last_woken)) == fresh
            last_woken = feed.version


def test_planets_are_moved_where_someone_looks_and_catch_up_elsewhere_when_someone_does():
    table = Table("wcrpg")
    table.session.put("", with_motion(table.campaign.settings, True))
    feed = fed(table)
    tables, before = caught_up(feed, {}, ""), feed.version
    table.session.put("", replace(table.campaign.settings, clock=5000.0))
    feed.update(given_by(table))
    fresh = caught_up(fed(table), {}, "")["places"]

    def behind():
        return {
            one["at"]["system"] for key, one in caught_up(feed, tables, before)["places"].items() if one != fresh[key]
        }

    home, oss = table.named("Veyra").id, table.named("Oss").id
    assert key_of(home) not in behind() and key_of(oss) in behind()
    feed.update(given_by(table), [oss])
    assert key_of(oss) not in behind()


def test_a_rewritten_description_is_sent_alone_and_marked_new():
    table = Table(world())
    table.session.apply(record_handout(table.campaign))
    feed = fed(table)
    before = feed.version
    table.session.put("", replace(table.named("Oss"), description="Burnt."))
    feed.update(given_by(table))
    change = json.loads(feed.map_since(before))["map"]
    assert [{name: one[name] for name in ("key", "new", "html")} for one in change["put"].pop("systems")] == [
        {"key": key_of("oss"), "new": True, "html": "<p>Burnt.</p>\n"}
    ]
    assert not change["put"] and len(feed.map_since(before)) < 250


def test_a_secret_edit_sends_nothing_and_a_reveal_taken_back_is_never_replayed():
    table = Table(world())
    feed = fed(table)
    before, nyx = feed.version, table.named("Nyx")
    table.session.put("", replace(nyx, name="Erebus"), replace(table.named("Oss"), notes="A traitor lives here"))
    feed.update(given_by(table))
    assert feed.version == before and feed.map_since(before) == b""
    for known in ("charted", "hidden"):
        table.session.put("", replace(nyx, known=known))
        feed.update(given_by(table))
    assert feed.version != before and b"Nyx" not in feed.map_since(before) + feed.map_since("")
