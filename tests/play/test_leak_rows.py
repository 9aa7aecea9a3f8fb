"""Secrets that only play brings into reach: a lost wing's true place, and a hidden ship's dice."""

from random import Random
from types import SimpleNamespace

import msgspec
import pytest
from msgspec.structs import replace

from navigator.campaign.parts.dates import Closure, Reckoning
from navigator.campaign.parts.own_parts import Hazard
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Lane, Terrain
from navigator.files.samples import load_sample
from navigator.players.recap import recap_markdown
from tests.play.table import Table
from tests.play.test_fleet import game, other, players, square
from tests.play.twins import outlets
from tests.travel.sectors import at, lane, row, sector


def test_a_lost_wing_is_nowhere_but_where_it_believes():
    campaign = load_sample("psiwars")
    second = replace(campaign.ship, id="second", name="Second", leader=campaign.ship.id)
    campaign.apply(campaign.edit("", [second, replace(campaign.settings, active_ship=campaign.ship.id)]))
    table = Table(campaign)
    table.plot_to("Tollgate")
    table.plotter.choose(next(index for index, one in enumerate(table.plotter.options) if "time" in one.truth.goals))
    table.roll("16")
    assert table.ship.status == "lost" and table.ship.believed != table.ship.location
    theirs = players(table)
    assert theirs.ships["second"].location == theirs.ships[table.ship.id].location == table.ship.believed
    truly = msgspec.json.encode(table.ship.location.point)
    assert truly in outlets.encode(table.campaign)
    assert not [
        name for name, data in (outlets.on_air(table) | outlets.hand_outs(table.campaign)).items() if truly in data
    ]


def test_the_crew_plans_through_a_secret_closure_and_the_detour_is_the_gms():
    lanes = [lane("AB"), Lane(id="BC", a="B", b="C", closed=Closure(secret=True)), lane("AD", hours=50), lane("DC")]
    table = Table(sector(row("ABC") | {"D": (10.0, 30.0)}, *lanes, crewed=True))
    table.plotter.aim(at("C"))
    table.on_air.show_route(True)
    assert [hop.target for hop in table.on_air.shown().route.hops] == ["B", "C"]
    assert [[hop.target for hop in one.truth.hops] for one in table.plotter.options if one.secret] == [["D", "C"]]


def test_a_hidden_ship_in_the_wing_is_never_asked_for_a_roll_and_shows_no_dice():
    assassin = other("Assassin", square(0, 50), leader="ship", known="hidden")
    table = game(other("Lark", square(0, 50), crewed=True, leader="ship", pilot="Angel"), assassin, each_rolls=True)
    table.on_air.watch("test", True)
    table.plot_to("A-nav")
    table.runner.go("type", confirmed=True)
    asked = []
    while run := table.runner.run:
        asked.append(table.on_air.frame().prompt.text.partition(",")[0])
        run.type(f"1{len(asked)}")
        table.runner.answered()
    assert asked == ["Kestrel", "Angel"]
    assert [face.text for face in table.on_air.shown().faces] == ["1", "1", "1", "2"]
    assert [line[-2:] for line in table.on_air.frame().details] == ["11", "12"]
    given = outlets.on_air(table) | outlets.hand_outs(table.campaign)
    assert not [name for name, data in given.items() if b"Assassin" in data]


def test_the_stream_says_whose_each_hit_is():
    mines = Hazard(name="Mines", damage="9", always=True, feels="Mines go off.")
    field = Terrain(id="mines", system="A", hazard=mines, shape=Circle((36.0, 50.0), 5.0))
    table = game(field, other("Lark", square(0, 50), crewed=True, leader="ship"))
    table.plot_to("A-nav")
    table.plotter.choose(0)
    table.roll("20")
    frame = table.on_air.frame()
    assert [line for line in (*frame.details, *frame.log) if line.startswith("Lark · ") and "9 damage" in line]


def test_an_era_cannot_mention_everyone():
    table = game()
    table.session.put("Era", replace(table.campaign.settings, reckoning=Reckoning(era="@everyone")))
    table.plot_to("A-nav")
    table.roll("20")
    told = recap_markdown(players(table), 0.0) + table.on_air.for_chat()
    assert "everyone" in told and "@everyone" not in told


@pytest.mark.parametrize("each_rolls", [False, True])
@pytest.mark.parametrize("friends", [0, 1])
def test_a_hidden_ship_that_keeps_up_with_the_wing_changes_no_byte(each_rolls, friends, monkeypatch):
    given = []
    for stowaways in ([], [other("Assassin", square(0, 50), leader="ship", known="hidden")]):
        lark = [other("Lark", square(0, 50), crewed=True, leader="ship")][:friends]
        table = game(*lark, *stowaways, each_rolls=each_rolls)
        monkeypatch.setattr("navigator.campaign.records.secrets", SimpleNamespace(token_bytes=Random(1).randbytes))
        table.on_air.watch("test", True)
        table.plot_to("A-nav")
        table.on_air.show_route(True)
        planned = outlets.on_air(table)["frame"]
        table.roll(*["20"] * (1 + friends * each_rolls))
        given.append(outlets.on_air(table) | outlets.hand_outs(table.campaign) | {"plan": planned})
    assert outlets.differences(*given) == {}
