"""A risk is named when there is one, and only then."""

import pytest

from navigator.campaign.mission_records import Mission
from navigator.campaign.parts.own_parts import Hazard
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Region, Ship
from navigator.travel.words.totals import totals
from tests.travel.sectors import at, chain, changed, plan, row, sector


def test_a_safe_journey_names_no_risk():
    assert str(totals(plan(sector(row("ABC"), *chain("ABC")), "C"))) == "2 h · 10 fuel."


def test_the_one_ship_of_a_wing_that_would_be_lost_is_named():
    """The mines do 100 damage to each ship, which only Lark cannot take."""
    mines = Region(id="mines", shape=Circle((2.5, 0), 1), hazard=Hazard(damage="100", always=True))
    lark = Ship(id="lark", name="Lark", location=at("A"), leader="ship", shields=0, armor=0, hull=10)
    campaign = changed(sector(row("AB"), *chain("AB"), mines, lark), "settings", active_ship="ship")
    assert totals(plan(campaign, "B")).danger == "100% Lark lost"


@pytest.mark.parametrize(
    ("deadline", "via", "end", "risk"),
    [
        (2, "", "C", ""),
        (1.5, "", "C", "100% late for The ore"),
        (1.5, "C", "D", "30 min late for The ore"),
        (1.5, "", "B", ""),
    ],
)
def test_a_job_that_the_journey_would_be_late_for(deadline, via, end, risk):
    job = Mission(id="job", name="The ore", state="active", destination="C", deadline=deadline)
    assert totals(plan(sector(row("ABCD"), *chain("ABCD"), job), end, via)).risk == risk
