"""Two campaigns whose only secret is the one that they differ in give the same bytes from every outlet."""

from collections import defaultdict
from itertools import islice

import pytest

from navigator.campaign.records import Lane, Region
from tests.play.table import Table
from tests.play.twins import outlets
from tests.play.twins.secrets import DISCLOSED, Secret, all_at_once, declared_secrets, rules_secrets, unseen_secrets
from tests.play.twins.world import RULES, open_world
from tests.travel.sectors import at

ROUTE = ("route", "--to", "C-world planet", "--json")


class Outlets:
    """Most twins share their first campaign, so what each campaign gives is kept."""

    def __init__(self, folder):
        self._folder = folder
        self._kept = {}

    def of(self, campaign):
        key = outlets.encode(campaign)
        if key not in self._kept:
            found = outlets.hand_outs(campaign) | outlets.command_line(campaign, self._folder, ROUTE)
            table = Table(campaign.copy())
            table.on_air.watch(self, True)
            table.plotter.aim(at("C-world"))
            table.on_air.offer_choices(True)
            found |= outlets.on_air(table)
            table.runner.go("type", confirmed=True)
            table.runner.pass_by()
            self._kept[key] = found | (
                {"prompt": repr(table.on_air.frame().prompt).encode()} if table.runner.run else {}
            )
        return self._kept[key]


def pairs(campaign, secrets):
    """Each secret field of a charted record has twins of its own. The other fields go by the record."""
    together = defaultdict(list)
    for secret in secrets:
        if secret.how != "field" and secret.path:
            together[secret.how, secret.kind].append(secret)
            continue
        tried = list(islice(secret.twins(campaign), 3 if DISCLOSED.keys() & set(secret.path) else 1))
        assert tried, f"No value was found for {secret}. Give the world what it needs."
        yield from ((str(secret), pair) for pair in tried)
    for (how, kind), group in together.items():
        yield f"every field of a {how} {kind.__name__}", all_at_once(group, campaign)


def leaks(campaign, secrets, folder):
    given, found = Outlets(folder), {}
    for name, (first, second) in pairs(campaign, secrets):
        assert first != second, name
        ours, theirs = given.of(first), given.of(second)
        # A crew that tries a lane and finds it shut has met the secret, and is asked for no roll.
        if different := outlets.differences({outlet: ours.get(outlet, b"") for outlet in theirs}, theirs):
            found[name] = different
    return found


@pytest.mark.parametrize("how", ["field", "hidden", "detected", "private"])
def test_no_declared_secret_changes_a_byte(how, tmp_path):
    secrets = [one for one in declared_secrets() if one.how == how]
    assert len(secrets) > 20
    assert leaks(open_world(), secrets, tmp_path) == {}


def test_nothing_that_becomes_of_a_ship_out_of_sight_changes_a_byte(tmp_path):
    assert leaks(open_world(), unseen_secrets(), tmp_path) == {}


@pytest.mark.parametrize("rules", RULES)
def test_no_secret_of_a_ruleset_and_no_closure_changes_a_byte(rules, tmp_path):
    campaign = open_world(rules)
    of_the_map = [Secret("field", Lane, ("closed",)), Secret("hidden", Lane), Secret("hidden", Region)]
    assert leaks(campaign, [*rules_secrets(campaign), *of_the_map], tmp_path) == {}
