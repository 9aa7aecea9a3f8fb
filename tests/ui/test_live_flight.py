"""A transit in progress, from the GM's side."""

from contextlib import contextmanager

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QLineEdit

from navigator.files.saving import load
from navigator.travel.fly import encounters
from tests.travel.test_flights import FUEL, GATE, HOURS, ON_TIME
from tests.ui.live import play_out, texts, unpainted


@pytest.fixture
def open_desk(open_desk):
    return lambda *campaign: unpainted(open_desk(*campaign))


@contextmanager
def one_step(desk):
    """What is done inside undoes as one, and redoes."""
    before = desk.campaign.copy()
    yield
    after = desk.campaign.copy()
    assert after != before
    desk.key("Ctrl+Z")
    assert desk.campaign == before
    desk.key("Ctrl+Shift+Z")
    assert desk.campaign == after


@pytest.fixture
def desk(open_desk):
    """With no encounters but those that a test brings about."""
    desk = open_desk()
    settings = desk.campaign.settings
    rules = settings.rules | {"wcrpg": settings.rules.get("wcrpg", {}) | {"encounter_cap": 0}}
    desk.session.put("Quiet", replace(settings, rules=rules))
    return desk


def test_a_trip_plays_out_by_the_hour_to_the_next_event_and_to_arrival(desk):
    with one_step(desk):
        play_out(desk, GATE, ON_TIME)
    with one_step(desk):
        desk.press("Next event")
    assert "Radiation" in desk.log[0].lines[-1].text
    struck = desk.runner.flight.flown
    with one_step(desk):
        desk.press("+1 hour")
    assert desk.ship.fuel == pytest.approx(140 - FUEL * (struck + 1) / HOURS)
    with one_step(desk):
        desk.press("Arrive")
    assert (desk.ship.location.place, desk.ship.fuel) == (desk.named(GATE).id, 140 - FUEL)
    assert desk.campaign.settings.clock == 14 + HOURS


def test_each_stage_played_out_is_watched_on_its_own_map(desk):
    play_out(desk, "Bellwether", ON_TIME)
    views = [desk.session.sheet.view]
    for _ in range(2):
        desk.key("A")
        desk.key("R")
        views.append(desk.session.sheet.view)
    assert views == ["nav", "galaxy", "orbits"]


def test_a_move_plays_out_turn_by_turn(open_desk):
    desk = open_desk("moo3")
    desk.plot_to("Velum")
    desk.press("Play it out")
    while not (desk.runner.flight and desk.runner.flight.step.hops):
        desk.key("A" if desk.runner.flight else "R")
    turn = desk.session.rulebook["moo3"].turn_hours(desk.campaign)
    desk.key("H")
    desk.press("+1 turn")
    assert desk.runner.flight.flown == turn


def test_a_diversion_takes_two_clicks_and_pays_for_the_part_flown(desk):
    play_out(desk, GATE, ON_TIME)
    desk.key("H")
    here, fuel = desk.ship.location, 140 - FUEL / HOURS
    desk.click("Nav 3")
    desk.press("Keep to the old course")
    assert "Arrive" in desk.buttons()
    with one_step(desk):
        desk.click("Nav 1")
        desk.press("Divert and roll")
    assert (desk.runner.flight.step.start, desk.ship.fuel) == (here, pytest.approx(fuel))
    assert desk.log[0].outcome == "Stopped short"
    assert desk.log[1].roll


def test_in_a_lane_a_diversion_waits_for_the_next_system_and_takes_three_clicks(open_desk):
    desk = open_desk("moo3")
    desk.plot_to("The Loom")
    desk.press("Play it out")
    while not (desk.runner.flight and desk.runner.flight.step.hops):
        desk.key("A" if desk.runner.flight else "R")
    desk.key("H")
    next_system = desk.runner.flight.step.hops[0].target
    desk.key("1")
    desk.click("Plough")
    assert "The rules allow no change of course before" in texts(desk.window, True)
    with one_step(desk):
        desk.press("Fly on and stop")
    desk.press("Go")
    step = desk.runner.flight.step
    assert (step.start.system, step.end.system) == (next_system, desk.named("Plough").id)


def test_an_encounter_pauses_the_trip_to_be_rerolled_used_or_dismissed(desk):
    play_out(desk, GATE, "99")
    desk.key("A")
    assert desk.runner.flight.flown == pytest.approx(HOURS)
    for answer in ("Reroll", "Dismiss"):
        with one_step(desk):
            desk.press(answer)
    assert (len(desk.log), desk.travel.encounter.isVisible()) == (1, False)
    desk.key("Ctrl+Z")
    group = encounters.group_text(desk.campaign, encounters.waiting(desk.campaign)[0])
    with one_step(desk):
        desk.press("Use")
    assert desk.log[1].outcome == group


def test_a_planned_encounter_stops_even_a_journey_flown_at_once(desk):
    desk.click("Nav 3")
    desk.roll(ON_TIME)
    assert desk.travel.encounter.group.text().startswith("A distress call")


def test_a_half_flown_transit_survives_save_and_reopen(desk, open_desk, tmp_path):
    play_out(desk, GATE, "40")
    desk.key("H")
    desk.key("H")
    desk.window.files.save(tmp_path / "game.starmap")
    card = desk.travel.result.lines.lines
    desk.key("A")
    reopened = open_desk(load(tmp_path / "game.starmap"))
    assert (reopened.travel.result.isVisible(), reopened.travel.result.lines.lines) == (True, card)
    reopened.press("Arrive")
    assert reopened.campaign == desk.campaign


def test_waiting_refuelling_and_repairs_are_logged_and_move_the_clock(desk):
    desk.session.put("Wear", replace(desk.ship, fuel=10.0, hull=5))
    for action in ("Wait", "Refuel", "Repair"):
        desk.act(action)
        with one_step(desk):
            desk.press("Go")
    assert [entry.title for entry in desk.log] == ["Wait", "Refuel", "Repair"]
    assert (desk.ship.fuel, desk.ship.hull) == (140, desk.ship.full_hull)
    assert desk.campaign.settings.clock == 14 + sum(entry.hours for entry in desk.log) >= 14 + 16


def test_a_hazard_that_struck_is_offered_for_revealing(desk):
    desk.click(GATE)
    desk.roll(ON_TIME)
    lash = desk.named("The Lash").id
    assert {id: tick.get() for id, tick in desk.travel.reveals.ticks.items()} == {lash: True}
    desk.travel.reveals.chart.setFocus()
    with one_step(desk):
        desk.press("Chart")
        assert not isinstance(QApplication.focusWidget(), QLineEdit)
    assert lash in desk.session.players().terrain


def test_entering_a_system_offers_its_secrets_unticked_however_many_stages_follow(desk):
    desk.session.put("Hide", replace(desk.named("Farthing"), known="hidden"))
    desk.session.put("Skill", replace(desk.ship, speed=1e6))
    desk.plot_to("Bellwether")
    desk.go("All")
    assert desk.ship.location.place == desk.named("Bellwether").id
    assert desk.travel.reveals.ticks[desk.named("Farthing").id].get() is False


def test_a_keystroke_reveals_many_things(desk):
    ids = [desk.named(name).id for name in ("Rook's Nest", "Magpie", "The Lash")]
    desk.session.select(ids)
    for key, known, named in (("D", "detected", False), ("C", "charted", True)):
        with one_step(desk):
            desk.key(key)
        assert {(one.known, bool(one.name)) for one in map(desk.session.players().get, ids)} == {(known, named)}
    desk.key("X")
    assert not any(map(desk.session.players().get, ids))


def test_a_lost_ship_is_offered_a_new_plan_and_again_once_it_has_its_bearings(open_desk):
    desk = open_desk("brp")
    desk.session.put("Novice", replace(desk.ship, rules={"brp": {"navigation": 1}}))
    desk.plot_to("Plowshare")
    goal = desk.plotter.course.end
    desk.roll("100")
    assert (desk.ship.status, desk.plotter.course.end) == ("lost", goal)
    assert desk.plotter.option.truth.stages[0].title == "Find bearings"
    desk.act("Find bearings")
    desk.press("Go")
    assert (desk.ship.status, desk.plotter.course.end) == ("ready", goal)
    assert desk.runner.can_go


def test_a_destroyed_ship_goes_nowhere_until_it_is_repaired(desk):
    desk.session.put("Doom", replace(desk.named("The Lash"), kind="asteroid-belt"))
    desk.session.put("Wear", replace(desk.ship, shields=0, armor=0, hull=1))
    desk.click(GATE)
    with one_step(desk):
        desk.roll("60")
    assert (desk.ship.status, desk.plotter.drafting) == ("destroyed", False)
    desk.click("Nav 1")
    assert desk.runner.refusal == "Kestrel has been destroyed."
    desk.press("Repair")
    desk.press("Go")
    assert (desk.ship.status, desk.plotter.course.end.place) == ("ready", desk.named(GATE).id)
