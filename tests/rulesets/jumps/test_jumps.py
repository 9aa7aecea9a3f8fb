from random import Random

import pytest

from navigator.campaign.trips import Beat, Hop, Step
from navigator.errors import NavigatorError
from navigator.rulesets.jumps import RULESET
from navigator.rulesets.jumps.fields import Options
from navigator.travel.stages.run import Run
from tests.travel.sectors import at, chain, changed, lane, plan, row, sector, three_systems


def test_a_lane_has_its_own_figures_or_the_campaigns():
    campaign = sector(row("ABCD"), lane("AB"), lane("BC", hours=0), lane("CD", fuel=1.5))
    assert (plan(campaign, "D").hours, plan(campaign, "D").fuel) == (1 + 0 + 1, 5 + 5 + 1.5)
    campaign.apply(campaign.edit("Options", [Options(hours=3, fuel=10).on(campaign.settings)]))
    assert (plan(campaign, "D").hours, plan(campaign, "D").fuel) == (3 + 0 + 3, 10 + 10 + 1.5)


def test_a_run_needs_no_roll_and_can_stop_in_each_system():
    (stage,) = plan(sector(row("ABC"), lane("AB", hours=3), lane("BC")), "C").stages
    run = Run(stage.passage, Random(0))
    assert run.ask is None and stage.odds.success == 1 and all(line.house for line in stage.plan.working)
    assert run.result.pace == (Beat(3, 0.5, 5), Beat(4, 1, 10)) and stage.track.shares == (0, 0.5, 1)
    assert [(event.hour, event.halt) for event in run.result.events] == [(3, at("B"))]
    assert "B" not in run.result.events[0].told


def test_it_marks_where_the_fuel_ends():
    (stage,) = plan(sector(row("ABCDE"), *chain("ABCDE"), dry="ABCDE", fuel=7), "E").stages
    assert [(mark.kind, mark.share) for mark in stage.plan.marks] == [("dry", 0.25)]


def test_a_jump_is_offered_only_at_its_jump_point():
    campaign = three_systems()
    assert not RULESET.offers(campaign, campaign.ship)
    ship = changed(campaign, "ship", location=at("B-in")).ship
    (offer,) = RULESET.offers(campaign, ship)
    stage = RULESET.stage(campaign, ship, Step(ruleset="jumps", kind=offer.kind, start=at("B-in"), end=at("B-in")))
    assert (offer.label, stage.step.end, stage.plan.fuel) == ("Jump to A", at("A-out"), 5)
    assert not RULESET.offers(changed(campaign, "AB", one_way=True), ship)


def test_a_planned_jump_meets_a_changed_map():
    campaign = sector(row("AB"), lane("BA", one_way=True))
    step = Step(ruleset="jumps", kind="jump", start=at("A"), end=at("B"), hops=(Hop("A", "B", "BA"),))
    assert "only the other way" in RULESET.stage(campaign, campaign.ship, step).plan.refusal
    campaign.apply(campaign.edit("Delete", drop=[campaign.lanes["BA"]]))
    with pytest.raises(NavigatorError, match="no longer there"):
        RULESET.stage(campaign, campaign.ship, step)


def test_only_a_lane_with_figures_of_its_own_has_a_badge():
    campaign = sector(row("AB"))
    assert RULESET.badge(campaign, lane("AB")) is None
    assert RULESET.badge(campaign, lane("AB", hours=2.5, fuel=0)).text == "2 h 30 min, 0 fuel"
