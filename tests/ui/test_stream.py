"""A sortie as the players watch it: their rows, their rolls, the big moments, and the mission's screens."""

import re

import msgspec
import pytest
from msgspec.structs import replace

from navigator.campaign.mission_records import Mission, Objective, Return
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Terrain
from navigator.campaign.space.whereabouts import location_of
from navigator.play import fights
from navigator.play.fight_control import FightControl
from navigator.travel.fly import encounters
from navigator.travel.words.totals import totals
from tests.ui.live import picture, players_window, texts, unpainted


@pytest.fixture
def desk(desk):
    desk.session.activate(desk.named("Shrike").id)
    desk.session.put("Pilot", replace(desk.ship, pilot="Hunter"))
    desk.settle()
    return unpainted(desk)


def test_every_players_ship_has_the_same_row_of_figures_wherever_the_gm_is(desk):
    view = players_window(desk)

    def rows():
        return [(one.id, {name: part.text() for name, part in one.gauges.figures.items()}) for one in view.crew.rows]

    before = rows()
    crews = [one for one in desk.campaign.ships.values() if one.crewed]
    figures = {
        one.id: {name: f"{getattr(one, name):.0f}" for name in ("fuel", "shields", "armor", "hull")} for one in crews
    }
    assert dict(before) == figures and len(figures) > 2
    desk.session.activate(desk.named("Kestrel").id)
    assert rows() == before


def test_the_stream_asks_the_pilot_for_the_roll_that_the_crew_expects(desk):
    view = players_window(desk)
    desk.plot_to("Nav 1")
    needs = desk.plotter.option.believed.stages[0].plan.values["dc"]
    belt = Terrain(id="x", system=desk.ship.location.system, kind="asteroid-belt", shape=Circle((70.0, 57.0), 8.0))
    desk.session.put("Trap", replace(belt, known="hidden"))
    desk.settle()
    desk.plotter.choose(0)
    assert desk.plotter.option.truth.stages[0].plan.values["dc"] < needs and not view.prompt.isVisible()
    desk.runner.go("type", confirmed=True)
    assert view.prompt.isVisible()
    assert view.prompt.text().startswith("Hunter, Piloting") and view.prompt.text().endswith(f", {needs} or under")
    assert msgspec.json.decode(msgspec.json.encode(desk.window.on_air.frame()))["prompt"]["ship"] == desk.ship.id
    desk.runner.cancel()
    assert not view.prompt.isVisible()


def test_taking_another_ship_in_hand_brings_back_no_old_headline(desk):
    view = players_window(desk)
    for name, goal, roll in (("Kestrel", "Nav 1", "97"), ("Shrike", "Nav 2", "05")):
        desk.session.activate(desk.named(name).id)
        desk.plot_to(goal)
        desk.roll(roll)
        desk.session.record(encounters.dismissed(desk.campaign, encounters.waiting(desk.campaign)))
        while desk.runner.flight:
            desk.key("A")
    latest = desk.window.on_air.shown().entry
    desk.session.activate(desk.named("Kestrel").id)
    assert desk.window.on_air.shown().entry == latest and latest.ship == desk.named("Shrike").id
    assert [face.text for face in view.tray.faces] == ["0", "5"]


def test_the_view_closes_in_on_a_loss_and_goes_back(desk, qtbot):
    view, staging = players_window(desk, motion=True), desk.window.broadcast.staging
    far = view.map.camera
    desk.session.put("Hit", replace(desk.named("Kestrel"), status="destroyed"))
    assert view.banner.text() == "⚠ Kestrel lost"
    qtbot.waitUntil(lambda: view.map.camera.centre == pytest.approx(desk.named("Harrow").square, abs=0.01))
    assert view.map.camera.scale > 3 * far.scale
    staging.release()
    qtbot.waitUntil(lambda: not staging.active)
    desk.settle()  # the map takes back the banner's room only when the window is next laid out
    assert (view.map.camera, view.banner.text()) == (far, "")
    desk.key("Ctrl+Z")
    assert not staging.active


def test_a_launch_an_ambush_and_a_homecoming_are_staged_unless_the_view_is_held(desk):
    view, on_air, seen = players_window(desk, motion=True), desk.window.on_air, []
    on_air.aired.connect(lambda: seen.extend(filter(None, [on_air.moments.launch, on_air.moments.latest])))
    desk.key("L")
    desk.plot_to("Nav 3")
    desk.roll("20")
    view.skipped.emit()
    desk.session.record(fights.opened(desk.campaign, encounters.waiting(desk.campaign)[0]))
    assert not desk.window.broadcast.staging.active
    FightControl(desk.runner).finish(fly_on=True)
    assert not on_air.moments.latest
    carrier = desk.named("Long Vigil")
    desk.runner.place(carrier.location)
    next(one for one in desk.window.fleet.acts(desk.ship) if one.label.startswith("Dock")).run()
    assert on_air.frame().log and not re.search(r"\d\dx\d\d|, :", "".join(on_air.frame().log))
    assert list(dict.fromkeys((one.kind, one.caption) for one in seen)) == [
        ("launch", "Merlin, Shrike and Wren away"),
        ("ambush", "Cinder ambush"),
        ("homecoming", "Merlin, Shrike and Wren aboard Long Vigil"),
    ]


def test_a_briefing_is_shown_once_they_know_of_it_and_a_debrief_once_it_is_given(desk):
    view, on_air = players_window(desk), desk.window.on_air
    aims = (Objective(text="Sweep the belt"),)
    mission = Mission(id="m", name="Broom", known="hidden", description="Go.", debrief="A trap.", objectives=aims)
    desk.session.put("Prepare", mission)
    on_air.show_card("m")
    assert not on_air.frame().card
    bare = picture(view)
    desk.session.put("Begin", mission := replace(mission, known="charted", state="active"))
    on_air.show_card("m")
    card = on_air.frame().card
    assert (card.kind, card.description, card.objectives) == ("Briefing", "Go.", (("Sweep the belt", "open"),))
    assert picture(view) != bare and "trap" not in texts(view)
    desk.session.put("End", replace(mission, state="done", told="A trap.", returns=(Return(ship="Wren"),)))
    card = on_air.frame().card
    assert (card.kind, card.description, [line.text for line in card.ships]) == ("Debrief", "A trap.", ["Wren"])


def test_a_blacked_out_frame_holds_nothing_and_a_held_camera_is_not_sent(desk):
    on_air = desk.window.on_air
    on_air.watch("a link", True)
    desk.window.map.look_at((10, 42), 20)
    before = on_air.frame()
    assert before.vantage.camera.centre == (10, 42)
    desk.click("Brannock")
    desk.session.select([desk.named("Rook's Nest").id])
    desk.window.map.look_at((45, 77), 30)
    assert on_air.frame().vantage == before.vantage
    desk.key("B")
    on_air.ping((1.0, 1.0))
    assert on_air.frame() == type(before)(black=True)
    desk.key("B")
    assert not on_air.frame().ping


def test_a_technology_check_shows_the_crew_what_they_face_only_if_it_passes(desk):
    view, control = players_window(desk), FightControl(desk.runner)
    desk.plot_to("Nav 3")
    desk.roll("20")
    desk.session.record(fights.opened(desk.campaign, encounters.waiting(desk.campaign)[0]))
    control.scan("99")
    assert view.banner.isVisible() and not view.scan.isVisible()
    desk.session.document.undo()
    control.scan("00")
    craft = desk.campaign.roster[control.encounter.group[0]]
    assert view.scan.isVisible() and f"{craft.name}: SI {craft.si}" in view.scan.text()


def test_destinations_are_offered_side_by_side_but_never_a_secret_one(desk):
    view = players_window(desk)

    def offered():
        return [name.text() for name, _, _ in view.choices if name.isVisible()]

    desk.plot_to("Nav 2")
    desk.plotter.compare(True)
    for name in ("Rook's Nest", "Nav 1"):
        desk.plotter.aim(location_of(desk.named(name)))
    desk.settle()
    assert offered() == []
    desk.key("Shift+S")
    assert offered() == ["NAV 2", "▸ NAV 1"] and "Rook" not in texts(view)
    assert view.choices[0][1].text() == totals(desk.plotter.options[0].believed).cost
    desk.plotter.choose(0)
    assert offered() == ["▸ NAV 2", "NAV 1"]
    desk.plotter.aim(location_of(desk.named("Nav 4")))
    desk.settle()
    assert offered() == []


def test_a_journey_flown_all_at_once_is_played_back_leg_by_leg(desk, monkeypatch):
    view, legs = players_window(desk, motion=True), []
    monkeypatch.setattr(desk.window.broadcast.playback, "play", legs.extend)
    desk.session.activate(desk.named("Kestrel").id)
    desk.plot_to("Oss")
    began = desk.campaign.settings.clock
    desk.runner.go("all", confirmed=True)
    entries = [one for one in view.map.campaign.log.values() if one.kind == "stage" and one.ship == desk.ship.id]
    assert [leg.track for leg in legs] == [one.account.track for one in entries] and len(legs) > 1
    assert [leg.before.campaign.settings.clock for leg in legs] == pytest.approx([one.when for one in entries])
    assert (entries[0].when, legs[0].span[0], legs[-1].span[1]) == (began, 0, 1)
    assert {leg.before.news.outcome for leg in legs} == {"Under way"}
