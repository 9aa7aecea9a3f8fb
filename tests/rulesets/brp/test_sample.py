from navigator.files.samples import load_sample
from navigator.players.campaign import players_campaign
from navigator.rulesets import rulebook
from navigator.travel.plan.journeys import plan_journey


def test_only_a_secret_gets_the_crew_to_the_cadets_safely_in_four_days():
    campaign = load_sample("brp")
    (course,) = [journey.course for journey in campaign.journeys.values() if journey.name == "Graduation night"]
    players = players_campaign(rulebook(), campaign)
    truth, belief = (plan_journey(rulebook(), known, known.ship, course) for known in (campaign, players))
    assert (truth.success, belief.success) == (1, 1)
    assert truth.hours <= 96 < belief.hours
