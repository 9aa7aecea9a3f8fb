from navigator.files.samples import load_sample
from navigator.rulesets import rulebook
from navigator.travel.plan.journeys import plan_journey


def test_the_kept_journeys_can_be_flown():
    campaign = load_sample("psiwars")
    planned = {
        journey.name: plan_journey(rulebook(), campaign, campaign.ship, journey.course)
        for journey in campaign.journeys.values()
    }
    assert not any(journey.refusal for journey in planned.values())
    assert planned["Milk run to Gannet"].success == 1
    assert "refuel" in [stage.step.kind for stage in planned["The Perdita job"].stages]
