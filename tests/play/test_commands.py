"""What the GM does to ships in flight counts from that moment, and each command is one edit."""

import dataclasses

import pytest
from msgspec.structs import replace

from navigator.campaign.editing.removal import removal
from navigator.campaign.parts.dates import Closure
from navigator.campaign.parts.locations import Orbit
from navigator.campaign.parts.own_parts import Store
from navigator.campaign.records import Encounter, Place
from navigator.campaign.trips import Course
from navigator.errors import NavigatorError
from navigator.files.format import encode
from navigator.play.commands import Answer, Arrive, Stop
from navigator.travel.fly import encounters
from navigator.travel.fly.fleet.company import docked
from navigator.travel.fly.fleet.paths import are_together
from navigator.travel.plan.supplies import outlook
from navigator.travel.stages.upkeep import Stay, offered
from tests.play.table import Table
from tests.play.test_fleet import clock, game, other, schedule, square
from tests.travel.sectors import at, chain, lane, place, row, sector


def change(table, name, **fields):
    assert table.session.put("Edit", replace(table.named(name), **fields))


def under_way(*records, **ship):
    """An hour into the 72 squares to A-nav, which take 14 fuel."""
    table = game(*records, **ship)
    table.runner.set_play_out(True)
    table.plot_to("A-nav")
    table.roll("50")
    table.runner.advance("hour")
    return table


def lark(**fields):
    return other("Lark", square(0, 50), **{"crewed": True, "leader": "ship", **fields})


def fates(table):
    return [(entry.ship, entry.account.fate) for entry in table.campaign.log.values() if entry.account.fate]


def test_a_roll_is_one_edit():
    table = game(lark())
    edits = []
    table.session.document.listen(edits.append)
    table.plot_to("A-nav")
    table.roll("50")
    assert len(edits) == 1 and table.named("Lark").location == at("A-nav")


@pytest.mark.parametrize("loss", [{"hull": 0}, {"status": "destroyed"}])
def test_a_leader_lost_in_flight_is_a_wreck_and_the_wing_flies_on(loss):
    table = under_way(lark())
    before = table.campaign.copy()
    change(table, "Kestrel", **loss)
    assert (table.ship.id, fates(table)) == ("Lark", [("ship", "destroyed")])
    table.runner.advance("arrival")
    wreck = table.named("Kestrel")
    assert (wreck.status, wreck.location, table.ship.location) == ("destroyed", square(36, 50), at("A-nav"))
    table.session.document.undo()
    table.session.document.undo()
    assert table.campaign == before


def test_a_ship_that_was_saved_in_flight_with_no_hull_is_destroyed():
    table = under_way(lark())
    table.campaign.apply(table.campaign.edit("", [replace(table.named("Lark"), hull=0)]))
    table.runner.advance("arrival")
    assert (table.named("Lark").status, fates(table)) == ("destroyed", [("Lark", "destroyed")])


def test_a_wingman_whose_fuel_is_cut_is_stranded_where_it_runs_dry():
    table = under_way(lark())
    change(table, "Lark", fuel=3.5)  # half of the 7 that the second hour takes
    table.runner.advance("arrival")
    stranded = table.named("Lark")
    assert (stranded.status, stranded.fuel, stranded.location) == ("stranded", 0, square(54, 50))
    assert (clock(table), fates(table)) == (1.5, [("Lark", "stranded")])
    table.runner.advance("arrival")
    assert table.ship.location == at("A-nav")


def wait(table, hours):
    ruleset, offer = next(
        one for one in offered(table.session.rulebook, table.campaign, table.ship) if one[1].kind == "wait"
    )
    table.plotter.take_action(ruleset, dataclasses.replace(offer, form=Stay(hours=hours)))


def test_a_wait_in_mid_flight_leaves_the_whole_wing_at_rest():
    table = under_way(lark())
    table.runner.set_play_out(False)
    wait(table, 1)
    table.roll()
    assert [(ship.status, ship.trip) for ship in table.campaign.ships.values()] == [("ready", None)] * 2


def test_a_long_wait_warns_of_the_day_that_a_store_runs_out():
    table = game(stores=(Store(name="Air", left=53.0, per_day=1.0),))
    wait(table, 90 * 24)
    (line,) = outlook(table.plotter.option.truth).lines
    assert (line.text, line.value, line.why) == ("Air runs out", "37 short", "It lasts until 2669.054 00:00.")


def test_flying_the_leader_warns_of_a_wingmans_repair_and_closes_its_entry():
    table = game(lark(hull=50))
    table.take("Lark")
    table.runner.set_play_out(True)
    table.plotter.take_action(
        *next(one for one in offered(table.session.rulebook, table.campaign, table.ship) if one[1].kind == "repair")
    )
    table.roll()
    table.take("Kestrel")
    table.runner.set_play_out(False)
    table.plot_to("A-nav")
    assert "Lark breaks off its repair" in [line.text for line in table.runner.stage.plan.warnings]
    table.roll("50")
    assert [entry.account.ending for entry in table.campaign.log.values()] == ["stopped", "arrived"]


def test_deleting_a_carrier_in_mid_jump_leaves_its_hangar_in_a_system_and_says_so():
    table = game(lane("AB", hours=10.0), other("Lark", square(0, 50), aboard="ship"), berths=1)
    table.runner.set_play_out(True)
    table.plotter.aim(at("B"))
    table.roll()
    while not (table.runner.flight and table.runner.flight.step.hops):
        table.runner.advance("arrival")
        table.roll()
    table.runner.advance("hour")
    table.session.apply(removal(table.campaign, "Delete", [table.ship], table.session.rulebook.schemas))
    assert table.named("Lark").location.system == "B" and "Lark" in table.said[-1]


def test_a_ship_on_a_moon_cannot_dock_with_a_carrier_at_its_planets_square():
    moon = Place(id="A-moon", name="Moon", system="A", kind="moon", parent="A-world", orbit=Orbit(1, 90_000.0))
    carrier = other("Carrier", square(9, 9), berths=1)
    for start in (at("A-moon"), at("A-moon", ""), at("A-world", "")):
        table = game(place("A-world", 9, 9, "planet"), moon, carrier, location=start)
        with pytest.raises(NavigatorError):
            docked(table.session.rulebook, table.campaign, table.ship, carrier)


def test_a_players_ship_on_a_timetable_burns_fuel_and_stores():
    there_and_back = schedule((at("A-nav"), 0.0), (square(0, 50), 0.0), loop=True)
    table = game(timetable=there_and_back, fuel=30.0, stores=(Store(name="Air", left=9.0, per_day=24.0),))
    table.runner.advance_to(8)
    ship = table.ship
    assert (ship.fuel, ship.stores[0].left, ship.location) == (2, 1, square(0, 50))
    assert "cannot keep its timetable" in table.said[-1]


@pytest.mark.parametrize("mode", ["roll", "all"])
def test_an_encounter_is_met_at_its_own_hour_and_place_and_only_all_passes_it(mode):
    table = game(rules={"wcrpg": {"piloting": 300, "stealth": 0, "navigation": 0}}, speed=66.0)
    table.plot_to("A-nav")
    table.session.random.seed(5)
    table.runner.go(mode)
    first = min(encounters.waiting(table.campaign), key=lambda one: one.hour)
    assert first.hour == 1 and first.at.square[0] < 72
    assert (clock(table) == 1, table.ship.location == first.at) == (mode == "roll",) * 2


def test_the_next_event_of_a_long_jump_is_its_incident_and_not_a_system_passed():
    table = Table(sector(row("ABCD", 1600.0), *chain("ABCD"), ruleset="ffg", local="plain"))
    table.runner.set_play_out(True)
    table.plotter.set_course(Course(end=at("D"), lanes_only=True))
    table.roll("ff")
    table.runner.advance("event")
    assert clock(table) == pytest.approx(table.runner.flight.result.hours / 2) and "Incident" in table.said[-1]


def test_many_lanes_that_change_together_are_one_notice():
    lanes = [lane("AB", id=f"lane {n}", closed=Closure(start=0.5, reason="Blockade")) for n in range(5)]
    table = game(*lanes)
    table.runner.advance("hour")
    assert table.said == ["5 lanes close: Blockade."]


def test_a_hunter_goes_after_its_quarry_wherever_it_goes():
    hunter = other("Hound", square(0, 14), hunts="ship")
    table = game(hunter, place("A-far", 72, 86))
    for goal in ("A-nav", "A-far"):
        table.plot_to(goal)
        table.roll("50")
        for _ in range(8):
            table.runner.pass_by()
            table.runner.advance("arrival" if table.runner.flight else "hour")
        assert are_together(table.campaign, table.named("Hound").location, at(goal))


def test_a_player_may_answer_only_the_roll_that_is_asked_of_their_ship():
    table = game(lark(), each_rolls=True)
    table.runner.game.taken = {"Lark"}
    table.plot_to("A-nav")
    table.runner.go("roll")
    play = table.runner.game
    assert play.asked.ship == "Lark"
    for command, by in ((Answer("10"), "ship"), (Stop(), "Lark")):
        with pytest.raises(NavigatorError):
            play.do(command, by)
    assert play.do(Answer("10"), "Lark").edit and play.asked is None


def test_a_hidden_wingman_is_not_asked_to_roll():
    table = game(lark(crewed=False, known="hidden"), each_rolls=True)
    table.plot_to("A-nav")
    table.runner.go("type")
    assert table.runner.game.do(Answer("50")).edit
    assert "Lark" not in encode(table.on_air.shown().campaign).decode()


def test_a_planned_encounter_that_is_passed_keeps_its_own_hour_and_place():
    table = under_way(Encounter(id="ambush", hour=1.5))
    table.runner.advance("hour")
    halted = table.campaign.ship.location
    assert clock(table) == 1.5
    table.runner.do(Arrive())
    assert clock(table) > 1.5
    assert encounters.met_at(table.campaign, table.campaign.encounters["ambush"], table.campaign.ship) == (1.5, halted)
