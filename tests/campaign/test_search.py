import pytest

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.search import called, search
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Lane, Place, Ship, System
from navigator.campaign.space.named_routes import route_words
from navigator.campaign.trips import Hop


def chart():
    names = {"a": "Éloïse's Rest", "b": "Brennock", "c": "Corran", "d": "Corrin Deep", "e": "Edge"}
    systems = [System(id=id, name=name, x=at * 5.0, y=0.0) for at, (id, name) in enumerate(names.items())]
    systems.append(
        System(id="f", name="Farside", x=0.0, y=9.0, aliases=("Old Tavish",), details=(("Export", "Saffron"),))
    )
    routes = {"ab": "Lantern Way", "bc": "Lantern Way", "cd": "Tanner's Run", "de": ""}
    lanes = [Lane(id=id, a=id[0], b=id[1], name=name) for id, name in routes.items()]
    others = [
        Place(id="moon", name="K'tal-9", system="b", kind="planet", square=(5.0, 5.0)),
        Ship(id="ship", name="Marigold", location=Location(system="a")),
    ]
    return Campaign(None, [*systems, *lanes, *others])


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("eloises rest", "a"),
        ("KTAL 9", "moon"),
        ("marigold", "ship"),
        ("tavish", "f"),
        ("saffron", "f"),
        ("the lantern way", "ab"),
        ("Brenock", "b"),
        ("Mraigold", "ship"),
    ],
)
def test_one_search_finds_every_kind_however_it_is_spelt(typed, found):
    assert [hit.id for hit in search(chart(), typed)] == [found]


def test_nothing_alike_finds_nothing():
    assert search(chart(), "zzzzzz") == search(chart(), " ") == []


def test_a_name_matches_freely_only_where_there_is_one_clear_answer():
    systems = list(chart().systems.values())
    assert [one.id for one in called(systems, "corran")] == ["c"]
    assert [one.id for one in called(systems, "brenock")] == ["b"]
    assert {one.id for one in called(systems, "corr")} == {"c", "d"}


def test_named_routes_give_the_itinerary_its_words():
    hops = [Hop(a, b, a + b) for a, b in ("ab", "bc", "cd", "de")]
    assert (
        route_words(chart(), hops) == "the Lantern Way to Corran, then Tanner's Run to Corrin Deep, then 1 jump to Edge"
    )
    assert route_words(chart(), hops[-1:]) == ""
