from navigator.campaign.parts.own_parts import Hazard
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Region
from navigator.geometry.scene import Sheet
from navigator.ui.map.drawn_routes import routes_of
from tests.travel.sectors import chain, plan, row, sector


def test_a_hazard_is_marked_each_time_that_the_route_enters_it_and_not_on_every_jump():
    """The first field touches the jumps from A to D, and the second only the one from E to F."""
    mines = Hazard(name="Minefield", damage="1")
    fields = [
        Region(id="wide", hazard=mines, shape=Circle((7.5, 0.0), 4.0)),
        Region(id="narrow", hazard=mines, shape=Circle((22.5, 0.0), 1.0)),
    ]
    # It refuels after every jump, which makes each a stage of its own.
    campaign = sector(row("ABCDEF"), *chain("ABCDEF", fuel=1), *fields, fuel=1, tank=1)
    drawn = routes_of(campaign, Sheet(), plan(campaign, "F"))
    assert [sum(mark.kind == "hazard" for mark in route.marks) for route in drawn] == [1, 0, 0, 0, 1]
