import pytest
from msgspec.structs import replace

from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Region
from navigator.errors import NavigatorError
from navigator.travel.plan.routes import dead_ends
from tests.travel.sectors import chain, changed, lane, plan, row, sector, three_systems


def why(campaign, end, *via, **course):
    with pytest.raises(NavigatorError, match=r"^No route") as refused:
        plan(campaign, end, via, **course)
    return str(refused.value)


@pytest.mark.parametrize("compared", [0, 100])
def test_the_nearest_gap(compared, monkeypatch):
    monkeypatch.setattr(dead_ends, "_PAIRS_COMPARED", compared)
    message = why(sector(row("ABCD"), lane("AB"), lane("CD")), "D")
    assert message == "No route from A to D. No lanes join them. A lane from B to C (5 pc) would close the gap."


def test_a_system_on_no_lane():
    assert "C is on no lane. A lane from B to C" in why(sector(row("ABC"), lane("AB")), "C")
    assert "A and B are on no lane" in why(sector(row("AB")), "B")


def test_a_one_way_lane():
    assert "lane from B to C runs only the other way" in why(
        sector(row("ABC"), lane("AB"), lane("CB", one_way=True)), "C"
    )


@pytest.mark.parametrize(("avoid", "named"), [("B", "B"), ("BC", "the lane from B to C"), ("zone", "The Reach")])
def test_what_is_avoided(avoid, named):
    zone = Region(id="zone", name="The Reach", shape=Circle((5.0, 0.0), 1.0))
    assert f"avoids {named}: stop avoiding it" in why(sector(row("ABC"), *chain("ABC"), zone), "C", avoid=(avoid,))


def test_it_names_the_waypoint_that_cannot_be_reached():
    assert why(sector(row("ABC"), lane("AB")), "B", "C").startswith("No route from A to C.")


def test_a_long_list_is_cut_short():
    names = "ABCDEFGH"
    assert why(sector(row(names), *chain(names)), "H", avoid=tuple(names)).endswith("3 more such obstacles.")


def test_a_closed_lane_gives_the_rulesets_reason():
    closed = replace(lane("AB"), rules={"moo3": {"level": -4}})
    message = why(sector(row("AB"), closed, ruleset="moo3", local="plain"), "B", lanes_only=True)
    assert "The lane from A to B is closed: " in message and "allow travel off them" in message


def test_deep_space_has_no_jump_points():
    campaign, adrift = sector(row("AB"), lane("AB")), Location(point=(6.0, 1.0))
    assert "the nearest is B" in why(campaign, "A", start=adrift)
    assert "the nearest is B" in why(campaign, adrift)
    assert "deep space" in why(campaign, "B", adrift, Location(point=(7.0, 1.0)), adrift)


def test_a_system_that_cannot_be_crossed():
    assert "B-out has no square" in why(changed(three_systems(), "B-out", square=None), "C")
