"""The side panel at 1366×768: what it leads with, and each question that a table asks."""

import threading
import time
from functools import partial

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QSpinBox

from navigator.campaign.parts.dates import Closure
from navigator.campaign.parts.fleet_state import Call, Timetable
from navigator.campaign.parts.own_parts import Store
from navigator.campaign.records import Ship
from navigator.campaign.trips import Course
from navigator.export.page.proposal import proposal_line
from navigator.play.searches import DraftSearch
from navigator.players.campaign import players_campaign
from navigator.rulesets import rulebook
from navigator.travel.plan.journeys import plan_journey
from tests.travel.sectors import at, chain, changed, lane, place, row, sector

LAPTOP = (1366, 700)  # what a title bar and a task bar leave of 768


@pytest.fixture
def laptop(open_desk):
    return partial(open_desk, size=LAPTOP)


def line_of_stars(**ship):
    """Each jump is an hour and 5 fuel."""
    return sector(row("ABCDEF"), *chain("ABCDEF"), crewed=True, **ship)


def words(widget):
    return " | ".join(one.text() for one in widget.findChildren(QLabel) if one.isVisible())


def is_in_view(desk, widget):
    viewport = desk.travel.area.viewport()
    return widget.isVisible() and viewport.rect().contains(QRect(widget.mapTo(viewport, QPoint()), widget.size()))


def cards(desk):
    return [card.accessibleName() for card in desk.travel.route.choices if card.isVisible()]


def stops(desk):
    return [(stop.name, stop.hours) for stop in desk.travel.route.stops.stops]


def test_a_patrols_answer_and_roll_need_no_scrolling_and_only_its_own_choices_are_offered(laptop):
    desk = laptop("wcrpg")
    desk.choose(desk.travel.ship.ships, "Shrike")
    desk.plot_to("Nav 1, Nav 2, Nav 3, Nav 4 then Long Vigil")
    answer = desk.travel.route.answer
    assert is_in_view(desk, answer.cost) and is_in_view(desk, answer.roll)
    assert answer.roll.text().startswith("Piloting, ") and "Arrives" not in words(desk.travel)
    assert [name for name, _ in stops(desk)] == ["Nav 1", "Nav 2", "Nav 3", "Nav 4", "Long Vigil"]
    desk.press("How to fly it")
    assert "Count" in words(desk.travel) and "Orbit method" not in words(desk.travel)
    assert "Shields up to land" not in desk.buttons()


def test_a_route_with_no_risk_shows_none_and_one_with_a_risk_leads_with_it(laptop):
    desk = laptop(line_of_stars(stores=(Store(name="Air", left=0.1, per_day=1),)))
    answer = desk.travel.route.answer
    desk.plot_to("B")
    assert (answer.cost.text(), answer.roll.isVisible(), answer.risks.isVisible()) == ("1 h · 5 fuel", False, False)
    desk.plot_to("F")
    assert is_in_view(desk, answer.risks) and "Air" in answer.risks.text()


def test_cards_show_only_what_routes_differ_in(laptop):
    desk = laptop(sector(row("ABC"), *chain("ABC"), lane("AC", hours=9, fuel=10)))
    desk.plot_to("C")
    assert cards(desk) == ["Fastest, safest · 2 h", "Fewest jumps · 9 h · 1 jump"]


def test_routes_that_differ_in_nothing_are_one(laptop):
    """The way by D is a quarter of an hour slower in 100 days, and burns a thousandth of a point less."""
    by_b = chain("ABC", hours=1200)
    desk = laptop(sector(row("ABCD"), *by_b, lane("AD", hours=1200.25, fuel=4.999), lane("DC", hours=1200)))
    desk.plot_to("C")
    assert (cards(desk), desk.travel.route.answer.cost.text()) == ([], "100 d · 10 fuel")


def test_dice_choices_stay_folded_away_but_are_named_once_made(laptop):
    desk = laptop("ffg")
    desk.plot_to("Aurelle" if desk.named("Aurelle").id != desk.ship.location.system else "Last Candle")
    assert not [spin for spin in desk.travel.findChildren(QSpinBox) if spin.isVisible()]
    desk.key("1")
    assert "27x27" not in desk.travel.course.end.placeholderText()
    desk.press("How to fly it")
    desk.press("Pilot flies")
    assert desk.travel.route.how.head.text() == "How to fly it: pilot flies"
    desk.press("Charts")
    assert desk.travel.route.chart.profile.strength == ()


def test_destinations_side_by_side_are_chosen_among_and_offered(laptop):
    desk = laptop(line_of_stars(stores=(Store(name="Food", left=10, per_jump=1),)))
    desk.plot_to("C or E?")
    assert cards(desk) == ["C · 2 h · 10 fuel · Food left on arrival 8", "E · 4 h · 20 fuel · Food left on arrival 6"]
    desk.press("Copy for chat")
    assert QApplication.clipboard().text().startswith("**C or E?**\n▸ C: 2 h · 10 fuel · Food")
    desk.click("F")
    assert [card[0] for card in cards(desk)] == list("CEF")
    desk.window.on_air.offer_choices(True)
    assert len(desk.window.on_air.shown().choices) == 3
    desk.press("E · 4 h")
    desk.key("R")
    assert (desk.ship.location, desk.plotter.compared) == (at("E"), ())


def test_compare_by_clicking_and_a_destination_with_no_route_is_named(laptop):
    desk = laptop(sector(row("ABCD"), *chain("ABC")))
    desk.click("B")
    desk.press("Compare")
    desk.click("D")
    assert len(cards(desk)) == 1 and "No route from A to D" in words(desk.travel)
    desk.press("Compare")
    desk.click("C")
    assert (cards(desk), desk.plotter.course.end) == ([], at("C"))


def test_the_box_takes_a_way_by_a_start_and_forgets_them_for_the_next_name(laptop):
    desk = laptop(line_of_stars())
    desk.plot_to("B via D")
    assert (desk.travel.route.answer.cost.text(), stops(desk)) == ("5 h · 25 fuel", [("D", 3), ("B", None)])
    desk.plot_to("C to F")
    assert desk.travel.route.answer.cost.text() == "3 h · 15 fuel" and "Roll" not in desk.buttons()
    desk.plot_to("B")
    assert desk.plotter.course == Course(end=at("B"))


def test_a_name_is_completed_at_the_end_of_a_sentence(laptop):
    desk = laptop("wcrpg")
    box = desk.travel.course.end
    box.setFocus()
    QTest.keyClicks(box, "Kesh via Cald")
    assert box.found()[0].name == "Calder"
    QApplication.activePopupWidget().hide()
    box.take("Calder", "")
    desk.settle()
    assert [stop.system for stop in desk.plotter.course.via] == [desk.named("Calder").id]


def test_the_box_takes_a_players_pasted_line(laptop):
    desk = laptop(line_of_stars())
    players = players_campaign(rulebook(), desk.campaign)
    journey = plan_journey(rulebook(), players, players.ship, Course(end=at("D")))
    desk.plot_to("Mira: " + proposal_line(players, players.ship, journey, "time", "3 h"))
    assert desk.plotter.course.end == at("D") and desk.travel.course.end.text() == "D"


def test_the_nearest_is_typed_or_picked_from_a_menu(laptop):
    campaign = changed(line_of_stars(), "E", details=(("Shipyard", "yes"), ("Starport", "A")))
    desk = laptop(changed(campaign, "C", details=(("Shipyard", "yes"), ("Starport", "B"))))
    desk.plot_to("The nearest shipyard?")
    assert desk.plotter.course.end == at("C") and "nearest of 2" in words(desk.travel)
    menu = desk.travel.course.nearest_menu
    menu.aboutToShow.emit()
    desk.pick(next(action.menu() for action in menu.actions() if action.text() == "Starport"), "A")
    assert desk.plotter.course.end == at("E")


def test_one_click_orders_five_deliveries_and_another_keeps_the_last_one_last(laptop):
    desk = laptop(line_of_stars())
    desk.plot_to("E, B, F, D and C")
    desk.press("Best order")
    assert stops(desk) == [("B", 1), ("C", 2), ("D", 3), ("E", 4), ("F", None)]
    desk.press("Keep C last")
    assert (stops(desk)[-1][0], desk.plotter.option.truth.hours) == ("C", 8)


def test_leaving_next_week_is_a_what_if_until_the_gm_waits(laptop):
    desk = laptop(
        sector(row("ABC"), lane("AB", hours=1, closed=Closure(end=100, announced=True)), *chain("ACB", hours=5))
    )
    answer = desk.travel.route.answer
    desk.plot_to("B")
    desk.press("Leave later")
    assert answer.cost.text() == "1 h · 5 fuel" and "Leaving now: 10 h · 10 fuel" in words(desk.travel)
    desk.key("R")
    assert (desk.campaign.settings.clock, desk.ship.location) == (0, at("A"))
    desk.type("5 d", desk.travel.route.questions.when)
    desk.press("Wait until then")
    desk.key("R")
    assert (desk.campaign.settings.clock, desk.ship.location) == (121, at("B"))


def test_a_wait_for_a_lane_to_open_is_one_of_the_stops(laptop):
    shut = lane("BC", closed=Closure(end=3, announced=True))
    desk = laptop(sector(row("ABC"), lane("AB"), shut, crewed=True))
    desk.plot_to("C")
    assert stops(desk) == [("Wait at B, 2 h", 1), ("C", None)]


def test_a_first_figure_is_not_marked_final_and_a_roll_waits_for_the_answer(laptop, monkeypatch, qtbot):
    gates = {"first": threading.Event(), "whole": threading.Event()}
    for name, gate in gates.items():
        step = getattr(DraftSearch, name)
        monkeypatch.setattr(DraftSearch, name, lambda *given, step=step, gate=gate: gate.wait(20) and step(*given))
    desk = laptop(line_of_stars())
    answer = desk.travel.route.answer
    desk.plotter.aim(at("D"))
    qtbot.waitUntil(lambda: answer.cost.text() == "At least 3 h")
    assert answer.isVisible() and answer.details.text().startswith("Not final")
    gates["first"].set()
    qtbot.waitUntil(lambda: answer.cost.text() == "≈ 3 h · 15 fuel")
    assert answer.details.text().startswith("Not final")
    desk.window.trigger("roll")
    assert desk.ship.location == at("A")
    gates["whole"].set()
    desk.settle()
    assert desk.ship.location == at("D")


def test_after_a_roll_its_track_stays_on_the_map(laptop):
    desk = laptop(line_of_stars())
    desk.window.set_motion(False)
    desk.plot_to("B")
    desk.key("R")
    assert [(route.style, route.track.points) for route in desk.routes] == [("travelled", ((0, 0), (5, 0)))]


def test_each_players_ship_has_a_row_and_one_that_can_only_just_get_home_an_alarm(laptop):
    """The carrier is 50 squares off, which is 10 fuel."""
    out = {"location": at("A1"), "crewed": True, "home": "ark", "tank": 100}
    lark = Ship(id="lark", name="Lark", pilot="Mira", leader="ship", fuel=12, hull=35, **out)
    ark = Ship(id="ark", name="Ark", location=at("A0"), berths=4)
    campaign = sector(row("A"), place("A0", 0, 0), place("A1", 50, 0), ark, lark, fuel=80, **out)
    desk = laptop(changed(campaign, "settings", active_ship="ship"))
    rows = desk.travel.ship.rows
    assert [name.text() for name in rows.names.values()] == ["Kestrel", "Lark · Mira"]
    assert [rows.figures[id, "hull"].text() for id in ("ship", "lark")] == ["200", "35"]
    assert [alarm.text() for alarm in rows.alarms.values()] == ["", "⚠ Only just reaches Ark: 2 fuel to spare"]
    desk.session.put("Top up", replace(lark, fuel=50))
    desk.settle()
    assert not rows.alarms["lark"].isVisible()
    desk.press("Lark")
    assert desk.ship.id == "lark"


def test_editing_a_note_leaves_the_answer_standing(laptop):
    desk = laptop(line_of_stars())
    desk.plot_to("C")
    before = desk.plotter.option
    desk.session.put("Note", replace(desk.named("B"), notes="A note."))
    assert desk.plotter.option is before
    desk.session.put("Slow", replace(desk.campaign.lanes["AB"], rules={"jumps": {"hours": 3}}))
    desk.settle()
    assert desk.travel.route.answer.cost.text() == "4 h · 10 fuel"


def test_the_clock_advances_a_year_in_one_press(laptop):
    desk = laptop(line_of_stars())
    desk.window.top.clock.menu().aboutToShow.emit()
    desk.pick(desk.window.top.clock.menu(), "Advance a year")
    assert desk.window.top.clock.text() == "2670.001 00:00"


@pytest.mark.parametrize(("game", "own_word"), [("psiwars", " skips"), ("moo3", " turns (")])
def test_a_game_is_answered_in_its_own_units(laptop, game, own_word):
    desk = laptop(game)
    desk.travel.course.take_up(next(iter(desk.campaign.journeys.values())))
    desk.settle()
    assert own_word in desk.travel.route.answer.cost.text()


def test_between_two_stages_the_next_roll_stands_by_its_button(laptop):
    desk = laptop("psiwars")
    desk.travel.course.take_up(next(iter(desk.campaign.journeys.values())))
    desk.settle()
    desk.roll("8")
    assert " or under (" in words(desk.travel.controls) and " or under (" not in words(desk.travel.route)


def test_a_long_step_of_the_clock_shows_its_progress_and_can_be_cancelled(laptop, boxes, monkeypatch):
    def until_cancelled(*given, progress, **others):
        while True:
            progress(0.5, "Moving the ships")
            time.sleep(0.005)

    shuttle = Timetable(calls=(Call(at=at("E"), wait=500), Call(at=at("F"), wait=500)), loop=True)
    traders = [Ship(id=f"t{n}", name=f"Trader {n}", location=at("F"), timetable=shuttle) for n in range(3)]
    campaign = sector(row("ABCDEF"), *chain("ABCDEF"), *traders, crewed=True)
    desk = laptop(changed(campaign, "settings", active_ship="ship"))
    with monkeypatch.context() as patched:
        patched.setattr("navigator.travel.fly.clock.advance", until_cancelled)
        boxes.in_dialog("_Waiting", lambda dialog: dialog.reject())
        desk.window.trigger("advance_year")
    assert desk.campaign.settings.clock == 0
    desk.window.trigger("advance_year")
    assert desk.campaign.settings.clock == 365 * 24
