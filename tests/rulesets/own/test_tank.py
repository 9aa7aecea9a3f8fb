"""An own rule remembers the last tank that it worked out, and must never answer with a stale one."""

from msgspec.structs import replace

from navigator.generate.galaxy import generate_galaxy
from navigator.play.what_if import with_figures
from navigator.rulesets import rulebook
from navigator.travel.ruleset import Tank


def test_the_tank_follows_the_fuel_the_ship_and_the_rule():
    campaign = generate_galaxy(rulebook(), 5, 1, "cepheus")
    ruleset = rulebook().interstellar(campaign)
    # Cepheus gives a tenth of the hull for each parsec of jump.
    trader = replace(with_figures(rulebook(), campaign, campaign.ship, ["tons=200", "jump=2"]), fuel=40.0)
    assert ruleset.tank(campaign, trader) == Tank(40, 40)
    assert ruleset.tank(campaign, replace(trader, fuel=15.0)) == Tank(15, 40)
    assert ruleset.tank(campaign, with_figures(rulebook(), campaign, trader, ["tons=100"])) == Tank(20, 20)
    assert ruleset.tank(campaign, trader) == Tank(40, 40)

    rule = campaign.settings.own_rule
    roomy = replace(rule, between=replace(rule.between, tank="tons / 2"))
    campaign.apply(campaign.edit("", [replace(campaign.settings, own_rule=roomy)]))
    assert ruleset.tank(campaign, trader) == Tank(40, 100)
