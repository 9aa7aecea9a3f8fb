"""One random game, played on two campaigns that differ in one secret, until the crew meets it."""

from random import Random
from types import SimpleNamespace

import pytest

from navigator.campaign.fleet import wing_of
from navigator.campaign.time.dated import dated, exists
from navigator.link.feed import Feed
from navigator.play.gate import rest_of_journey
from navigator.rulesets import rulebook
from navigator.travel.fly import encounters
from navigator.travel.fly.flights import flight_of
from tests.play.table import Table
from tests.play.twins import outlets
from tests.play.twins.acts import ACTS
from tests.play.twins.secrets import DISCLOSED, declared_secrets, rules_secrets
from tests.play.twins.world import RULES, crowded_world, open_world

TURNS = 16


def felt(table):
    """What has truly befallen the crew, and the ships in their sight. It is read from the GM's side alone."""
    campaign, run = table.campaign, table.runner.run
    ships = [one for one in campaign.ships.values() if one.known != "hidden" and not one.last_seen]
    states = [
        (one.id, one.location, one.status, one.fuel, one.shields, one.armor, one.hull, one.stores) for one in ships
    ]
    flights = [flight.result for one in ships if one.crewed and (flight := flight_of(one))]
    stages = [(one.truth.hours, one.truth.roll, one.truth.outcome, one.truth.check) for one in _entries(campaign)]
    waiting = [(one.id, one.other) for one in encounters.waiting(campaign)]
    company = [one.id for one in wing_of(campaign, campaign.ship) if one.known != "hidden"]
    dice = run and [throw.text for _, throw in run.throws]
    clock = campaign.settings.clock
    # Anyone can see that something charted has gone, or has been closed with no attempt to hide it.
    charted = [one for one in dated(campaign) if one.known == "charted"]
    gone = [one.id for one in charted if not exists(one, clock)]
    shut = [
        one.id for one in charted if (span := getattr(one, "closed", None)) and span.cover(clock) and not span.secret
    ]
    return clock, sorted(states, key=lambda one: one[0]), flights, stages, waiting, company, dice, gone, shut


def _entries(campaign):
    return [one for one in campaign.log.values() if one.truth and getattr(campaign.get(one.ship), "crewed", False)]


def draw_twins(rules, random):
    campaign = random.choice([open_world, crowded_world, crowded_world])(rules)
    secrets = [*declared_secrets(), *rules_secrets(campaign)]
    # Most fields are inert, so half of the games take a secret that can bear on a route.
    bearing = [one for one in secrets if one.ruleset or not one.path or one.path[0] in DISCLOSED]
    while True:
        secret = random.choice(random.choice([secrets, bearing]))
        if pairs := list(secret.twins(campaign)):
            return secret, random.choice(pairs)


def play(rules, seed, monkeypatch, folder, *, every=False):
    """Returns how many turns went by before the crew met the secret."""
    random = Random(f"{rules} {seed}")
    secret, twins = draw_twins(rules, random)
    tables = [Table(campaign) for campaign in twins]
    for table in tables:
        table.on_air.watch("test", True)
    feeds = [Feed(rulebook()) for _ in tables]
    done = []
    for turn in range(TURNS):
        act, luck = random.choice(ACTS), random.random()
        done.append(act.__name__)
        for table in tables:  # both get the same dice and the same new ids
            table.session.random.seed(luck)
            monkeypatch.setattr(
                "navigator.campaign.records.secrets", SimpleNamespace(token_bytes=Random(luck).randbytes)
            )
            act(table, Random(luck))
        if felt(tables[0]) != felt(tables[1]):
            return turn
        given = [outlets.on_air(table) | outlets.link(table, feed) for table, feed in zip(tables, feeds, strict=True)]
        assert outlets.differences(*given) == {}, (str(secret), done)
    given = []
    for campaign in (table.campaign for table in tables):
        plot = rest_of_journey(rulebook(), campaign, campaign.ship)
        printed = outlets.command_line(campaign, folder, ("route", "--to", "Star C"), ("route", "--to", "Packet"))
        given.append(outlets.hand_outs(campaign, every=every, plot=plot) | outlets.cards(campaign) | printed)
    assert outlets.differences(*given) == {}, (str(secret), done)
    return TURNS


@pytest.mark.parametrize("rules", RULES)
def test_twins_give_the_same_bytes_through_a_random_game(rules, monkeypatch, tmp_path, qapp):
    turns = [play(rules, seed, monkeypatch, tmp_path, every=(rules, seed) == ("jumps", 0)) for seed in range(2)]
    assert TURNS in turns, "Every game met its secret, so little was tried."
