import pytest
from msgspec.structs import replace

from navigator.campaign.naming.names import find
from navigator.campaign.space.indexes import places_in
from navigator.campaign.space.whereabouts import location_of, satellite_orbit, square_of
from navigator.campaign.trips import Course
from navigator.files.samples import load_sample
from navigator.players.campaign import players_campaign
from navigator.rulesets import rulebook
from navigator.travel.plan.journeys import plan_journey


@pytest.fixture(scope="module")
def sample():
    return load_sample("wcrpg")


def journey(campaign, end, start=None):
    course = Course(end=find(campaign, end), start=start and find(campaign, start))
    return plan_journey(rulebook(), campaign, campaign.ship, course)


def test_it_holds_the_places_of_the_books_examples(sample):
    assert square_of(sample, sample.ship.location) == (96, 87)
    assert journey(sample, "Meridian Anchorage", "Brannock").stages[0].plan.values["distance_km"] == 490_000
    hours = [journey(sample, end, "Anvil").hours for end in ("Bellwether", "Caelum", "Farthing")]
    assert hours == pytest.approx([3.179144465, 7.058457741, 190.7836176])
    assert satellite_orbit(sample, find(sample, "Lark")).radius == pytest.approx(70_200)


def test_a_hidden_belt_lies_across_the_obvious_route(sample):
    truth, belief = (journey(one, "Veyra/Jump to Oss") for one in (sample, players_campaign(rulebook(), sample)))
    # 65 points and 10 for Navigation, less 2 hours, and 5 for the belt.
    assert (belief.success, truth.success, truth.fuel) == (0.74, 0.69, 18)


def test_every_system_can_be_reached_and_every_journey_flown(sample):
    assert len(sample.systems) >= 12
    courses = [Course(end=location_of(places_in(sample, id)[-1])) for id in sample.systems]
    tanker = replace(sample.ship, fuel=999.0, tank=999.0)
    assert all(plan_journey(rulebook(), sample, tanker, course).stages for course in courses)
    assert not any(
        plan_journey(rulebook(), sample, sample.ship, one.course).refusal for one in sample.journeys.values()
    )
