"""Whole evenings on imported and generated maps, from an empty window to the hand-out."""

import pytest

from navigator.campaign.campaign import Campaign
from navigator.campaign.space.indexes import Galaxy
from navigator.files.saving import load
from tests.ui.hosting import add_ship, export, fly_on, generate, import_folder
from tests.ui.live import players_window
from tests.ui.test_journeys import switch_to


@pytest.fixture
def desk(open_desk):
    return open_desk(Campaign())


def test_wing_commander(desk, boxes, qtbot, tmp_path):
    import_folder(desk, boxes, qtbot, "vega", "jumps")
    desk.double_click("Tinder")
    desk.right_click("Flint", "Plan an encounter here")
    desk.type("Corsair ambush")
    desk.right_click("Flint", "Hide")
    desk.key("1")
    desk.double_click("Hearth")
    add_ship(desk, "Kindle", "Tallyman")
    desk.act("Land")
    desk.roll("00")
    assert desk.ship.location.surface is not None

    players = players_window(desk)
    desk.plot_to("Coalhaven")
    desk.key("S")
    assert players.route.text() == "To Coalhaven"
    desk.roll("00")  # the launch
    desk.roll("00")  # to the jump point
    while desk.runner.flight:  # a random encounter halts it on the way
        desk.key("A")
    desk.go("Go")
    assert players.map.campaign.ship.location.system == desk.named("Tinder").id

    desk.press("Play it out")
    desk.roll("00")
    desk.key("H")
    assert desk.ship.status == "under-way"
    desk.plot_to("Flint")
    desk.go("Divert and roll")
    while desk.runner.flight:
        desk.key("A")
    assert desk.travel.encounter.group.text().startswith("Corsair ambush")
    assert "Flint" not in players.where.text()
    desk.press("Use")

    desk.runner.set_play_out(False)
    desk.plot_to("Coalhaven")
    desk.press("Land at")
    fly_on(desk)
    assert (desk.ship.location.place, desk.ship.location.surface) == (desk.named("Coalhaven").id, "")

    page = export(desk, boxes, "html", tmp_path / "gemini.html").read_text(encoding="utf-8")
    assert "Coalhaven" in page and "Corsair ambush" not in page and "Flint" not in page
    assert desk.campaign.handouts


def test_star_wars(desk, boxes, qtbot, tmp_path):
    import_folder(desk, boxes, qtbot, "marches", "ffg")
    add_ship(desk, "Aurelia", "Long Odds")
    before = desk.campaign.copy()
    desk.plot_to("Frostholm")
    desk.press("Keep to the lanes")
    desk.press("Hyperdrive class")
    desk.type("2", desk.travel.ship.fields.editor("hyperdrive_class").line)
    assert desk.plotter.option.truth.hours == 120  # five squares of a major lane at 12 hours, in a class 2 ship
    desk.press("How to fly it")
    desk.press("Pilot flies")

    desk.press("Type dice")
    desk.type("ssaat", desk.travel.controls.typed)
    desk.travel.controls.form.editors["business"].spin.stepUp()
    desk.press("Accept")
    desk.type("ssh", desk.travel.controls.typed)
    desk.press("Accept")
    # One advantage went on cost. The other and the Triumph shorten the base time, and the second success the flight.
    assert desk.log[0].hours == pytest.approx(((60 - 1) * 0.75 * 2 + 1) * 0.9)
    assert desk.ship.location.system == desk.named("Frostholm").id

    desk.key("Ctrl+Z")
    assert desk.ship.location == before.ship.location and not desk.log
    desk.plot_to("Frostholm")
    assert export(desk, boxes, "pdf", tmp_path / "briefing.pdf").read_bytes().startswith(b"%PDF")


def test_one_trip_under_three_rulesets_then_a_players_proposal(desk, open_desk, boxes, tmp_path):
    generate(desk, boxes, "psiwars")
    campaign, home = desk.campaign, desk.campaign.systems[desk.ship.location.system]
    lane = campaign.lanes[campaign.index(Galaxy).lanes_at(home.id)[0]]
    far = campaign.systems[lane.a if lane.b == home.id else lane.b]
    for ruleset in ("psiwars", "moo3", "brp"):
        switch_to(desk, boxes, desk.session.rulebook[ruleset].name)
        desk.key("1")
        if desk.ship.location.system != home.id:
            desk.right_click(home.name, "Move the ship here")
        clock = campaign.settings.clock
        desk.plot_to(far.name)
        planned = desk.plotter.option.truth.hours
        fly_on(desk)
        assert desk.ship.location.system == far.id
        assert campaign.settings.clock - clock == pytest.approx(planned)

    player = open_desk(load(export(desk, boxes, "starmap", tmp_path / "handout.starmap")))
    player.plot_to(home.name)
    expected = player.travel.route.answer.cost.text()
    player.press("Copy for chat")

    desk.activate()
    desk.key("Ctrl+V")
    assert (desk.plotter.course.end.system, desk.travel.route.answer.cost.text()) == (home.id, expected)
