"""Ships that loop among systems. Their jumps are worked out once, which must change nothing of where they go."""

import pytest
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.dates import Closure
from navigator.campaign.parts.fleet_state import Call, Timetable
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Lane, Settings, Ship, System
from navigator.rulesets import rulebook
from navigator.travel.fly.fleet.timetables import leg
from navigator.travel.world import world_at
from tests.play.table import Table


def triangle(closed=None):
    """The trader plies between A and C by way of B. The way by D is longer."""
    at = {"A": (0, 0), "B": (1500, 0), "C": (3000, 0), "D": (1500, 3000)}
    systems = [System(id=name, name=name, x=x + 100.0, y=y + 100.0) for name, (x, y) in at.items()]
    lanes = [Lane(id=a + b, a=a, b=b, closed=closed if a + b == "BC" else None) for a, b in ("AB", "BC", "AD", "DC")]
    calls = tuple(Call(at=Location(system=name), wait=5.0) for name in "CA")
    trader = Ship(id="trader", location=Location(system="A"), timetable=Timetable(calls=calls, loop=True))
    return Campaign(Settings(id="trade", interstellar="ffg"), [*systems, *lanes, trader])


def lanes_taken(campaign, hour):
    flights = leg(rulebook(), world_at(campaign, hour), campaign.ships["trader"], Location(system="C"))
    return [hop.lane for flight in flights for hop in flight.step.hops]


def test_a_jump_that_was_worked_out_before_a_blockade_is_not_flown_through_it():
    campaign = triangle(Closure(start=5000.0, end=9000.0))
    assert lanes_taken(campaign, 0.0) == ["AB", "BC"]
    assert "BC" not in lanes_taken(campaign, 4999.0) + lanes_taken(campaign, 6000.0)
    assert lanes_taken(campaign, 9000.0) == ["AB", "BC"]


def test_a_lane_that_the_gm_closes_is_given_up_at_once():
    campaign = triangle()
    assert lanes_taken(campaign, 0.0) == ["AB", "BC"]
    campaign.apply(campaign.edit("", [replace(campaign.lanes["BC"], closed=Closure())]))
    assert "BC" not in lanes_taken(campaign, 0.0)


def test_a_trader_that_passes_systems_ends_in_one_place_however_the_time_is_split():
    whole, split = Table(triangle()), Table(triangle())
    whole.runner.advance_to(1000.0)
    for step in range(1, 41):
        split.runner.advance_to(25.0 * step)
    first, second = (table.campaign.ships["trader"] for table in (whole, split))
    assert (first.status, first.timetable) == (second.status, second.timetable)
    assert first.trip.flight.flown == pytest.approx(second.trip.flight.flown)
    assert first.location.point == pytest.approx(second.location.point)
