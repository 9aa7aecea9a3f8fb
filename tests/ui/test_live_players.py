"""The player window, and the main window in its place."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QKeySequence, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Encounter, Thing
from navigator.campaign.space.whereabouts import location_of
from navigator.document.document import Document
from navigator.files.format import encode
from navigator.files.samples import load_sample
from navigator.geometry.scene import Sheet
from navigator.rulesets import rulebook
from navigator.travel.words.totals import totals
from navigator.ui.player.view import TITLE
from tests.players.world import MARKER, marked
from tests.ui.live import picture, play_out, players_window, texts, unpainted

GATE = "Jump to Oss"


@pytest.fixture
def open_desk(open_desk):
    return lambda *campaign: unpainted(open_desk(*campaign))


def marked_sample(name):
    """With the marker in every secret text, and in the name of everything uncharted."""
    campaign = load_sample(name)

    def mark(record):
        known = getattr(record, "known", "charted")
        secret = marked(record, rulebook(), known == "hidden", known == "charted")
        return record if record.table == "roster" else secret

    return Campaign(mark(campaign.settings), map(mark, campaign))


@pytest.mark.parametrize(
    ("name", "goal"),
    [("wcrpg", "Bellwether"), ("psiwars", "Vigil"), ("ffg", "Quill"), ("moo3", "The Loom"), ("brp", "Third Stone")],
)
def test_the_player_window_holds_no_secret_at_any_point_of_a_game(open_desk, name, goal):
    desk = open_desk(marked_sample(name))
    view = players_window(desk)

    def look():
        assert view.windowTitle() == TITLE
        assert MARKER not in texts(view) + repr(view.map.overlay) + QApplication.clipboard().text()
        assert MARKER.encode() not in encode(view.map.campaign)

    desk.plot_to(goal)
    desk.press("Play it out")
    desk.key("S")
    assert view.route.text() == f"To {goal}"
    desk.go("Go" if "Go" in desk.buttons() else "Roll")
    if desk.runner.run:
        desk.press("Accept")
    for key in ("H", "Ctrl+Shift+C", "N", "A"):
        desk.key(key)
        look()
    hidden = next(one for one in desk.campaign.systems.values() if one.known == "hidden")
    desk.key("1")
    desk.click(hidden.name)
    for key in ("S", "Ctrl+Shift+C", "2", "Shift+R", "Ctrl+Shift+C"):
        desk.key(key)
        if desk.runner.confirming:
            desk.press("Risk it")
        look()
    assert MARKER in texts(desk.window)


def test_nothing_that_the_gm_does_with_a_secret_moves_a_pixel(desk):
    view = players_window(desk)
    desk.plot_to(GATE)
    desk.key("S")
    before = picture(view)
    desk.session.put("Edit", replace(desk.named("The Lash"), kind="black-hole"))
    desk.session.put("Plan", Encounter(id="trap", name="Trap", place=desk.named("Nav 2").id))
    desk.settle()
    assert picture(view) == before
    desk.key("Esc")
    before = picture(view)
    desk.click("Rook's Nest")
    desk.window.map.look_at((45, 77), 30)
    desk.key("S")
    assert "cannot be shown" in desk.window.map.message.text()
    desk.key("3")
    desk.choose(desk.travel.ship.ships, "Magpie")
    desk.key("Esc")
    desk.session.select([])
    desk.key("1")
    desk.session.enter(desk.named("Gallows").id)
    desk.settle()
    assert picture(view) == before


def test_the_view_does_not_follow_the_gm_into_empty_space(desk):
    view = players_window(desk)
    desk.key("1")
    before, gallows = view.map.camera, desk.named("Gallows")
    desk.window.map.look_at((gallows.x, gallows.y), 300)
    assert view.map.camera == before


def test_it_follows_or_holds_still(desk):
    view = players_window(desk)
    desk.window.map.look_at((10, 42), 20)
    assert view.map.camera.centre == (10, 42)
    desk.key("L")
    desk.key("1")
    assert (view.map.sheet.view, view.map.camera.centre) == ("nav", (10, 42))
    desk.key("L")
    assert view.map.sheet == Sheet()


@pytest.fixture
def zooming(desk):
    """The players' map, after the first step of a zoom."""
    view = players_window(desk)
    desk.window.map.look_at((20, 20), 11)
    picture(view)
    desk.window.map.zoom(1.1)
    return view.map


def test_it_follows_each_step_of_a_zoom_by_stretching_and_then_sharpens(desk, zooming, qtbot):
    first, sharp = zooming.camera.scale, zooming.renderer.paints
    desk.window.map.zoom(1.1)
    zooming.grab()
    assert (zooming.camera.scale, zooming.renderer.paints) == (pytest.approx(first * 1.1), sharp)
    qtbot.waitUntil(lambda: zooming.renderer.paints > sharp)


def test_a_stretched_picture_is_not_kept_once_something_in_it_is_hidden(desk, zooming):
    sharp = zooming.renderer.paints
    desk.session.put("Hide", replace(desk.named("Skimmers' Wake"), known="hidden"))
    zooming.grab()
    assert zooming.renderer.paints > sharp


def test_following_a_zoom_never_shows_where_the_gm_has_looked_at_a_secret(desk, zooming):
    before = zooming.camera
    desk.session.focus(location_of(desk.named("Rook's Nest")))
    assert desk.window.map.camera.centre != before.centre
    QTest.qWait(250)
    assert zooming.camera == before


def test_it_follows_every_step_of_a_drag_by_sliding_its_ground(desk):
    view = players_window(desk)
    desk.window.map.look_at((10, 42), 20)
    picture(view)
    renderer = view.map.renderer
    slides, grounds = renderer.slides, renderer.grounds
    for _ in range(4):
        desk.window.map.pan(13, 7)
        picture(view)
    assert (renderer.slides, renderer.grounds) == (slides + 4, grounds)
    assert view.map.camera.centre == pytest.approx(desk.window.map.camera.centre, abs=0.5 / view.map.camera.scale)


def test_it_keeps_the_ship_in_sight_while_it_cannot_follow_the_gm(desk):
    view = players_window(desk)
    desk.session.select([desk.named("Magpie").id])
    desk.runner.place(replace(desk.ship.location, system=desk.named("Oss").id, place=desk.named("Anvil").id))
    assert view.map.sheet.system == desk.named("Oss").id


def test_the_route_is_seen_only_once_shown_and_as_the_crew_believes_it(desk):
    view = players_window(desk)
    desk.plot_to(GATE)
    assert "They expect 74% to pass; with the hidden radiation belt (The Lash) it is 69%." in texts(desk.window, True)
    assert not view.map.overlay.routes
    desk.key("S")
    assert view.odds.text() == totals(desk.plotter.option.believed).lead
    assert [route.marks for route in view.map.overlay.routes] == [()]
    desk.key("Ctrl+Shift+C")
    assert "Jump to Oss" in QApplication.clipboard().text()
    desk.press("Safest route (GM only)")
    assert not view.map.overlay.routes
    desk.press("Direct")
    desk.key("S")
    desk.click("Nav 2")
    desk.click(GATE)
    assert (view.map.overlay.routes, view.map.overlay.end) == ((), None)


def test_a_doomed_trip_looks_like_a_sound_one_until_it_ends(open_desk):
    seen = []
    for roll in ("5", "18"):
        desk = open_desk("psiwars")
        view = players_window(desk)
        desk.plot_to("Perdita")
        desk.key("S")
        desk.press("Play it out")
        desk.roll(roll)
        desk.key("H")
        view.layers.settle()
        assert view.events.text() == f"Navigation: {roll}"
        seen.append((texts(view, True).replace(view.events.text(), ""), view.map.overlay))
    assert seen[0] == seen[1]
    desk.key("A")
    assert view.result.text() == "Badly lost"
    assert desk.plotter.drafting
    assert not view.route.text()


def test_public_rolls_and_results_are_shown_but_not_an_override(desk):
    view = players_window(desk)
    desk.plot_to("Nav 1")
    desk.roll("20")
    assert (view.result.text(), [face.text for face in view.tray.faces]) == ("Arrived on time", ["2", "0"])
    desk.plot_to("Harrow")
    desk.press("Type dice")
    desk.pick(desk.travel.controls.buttons["Override"].menu(), "Failure")
    assert b"GM's call" not in encode(view.map.campaign)


def test_the_players_see_their_symbols_while_they_choose_how_to_spend_them(open_desk):
    desk = open_desk("ffg")
    view = players_window(desk)
    desk.plot_to("Quill")
    before = view.result.text()
    desk.press("Type dice")
    desk.type("ssaa", desk.travel.controls.typed)
    assert (bool(desk.travel.controls.form), view.result.text()) == (True, "2 successes, 2 advantages")
    desk.press("Cancel")
    assert view.result.text() == before and not desk.log


def test_blackout_text_size_full_screen_and_ping(desk):
    view = players_window(desk)
    desk.hover("Nav 2")
    desk.key("G")
    while not view.map.overlay.ping:
        QTest.qWait(10)
    assert view.map.overlay.ping[0] == pytest.approx(desk.named("Nav 2").square, abs=0.5)
    desk.key("Ctrl+Shift+Up")
    assert (view.map.text_scale, desk.window.map.text_scale) == (1.4, 1)
    desk.key("B")
    black = picture(view)
    black_all_over = black.copy()
    black_all_over.fill(Qt.GlobalColor.black)
    assert black == black_all_over
    desk.key("F11")
    assert view.isFullScreen()
    QTest.keyClick(view, Qt.Key.Key_Escape)
    assert not view.isFullScreen()


def test_opening_another_campaign_blacks_the_players_out(desk):
    view = players_window(desk)
    play_out(desk, GATE, "20")
    desk.session.open(Document(load_sample("moo3")))
    desk.settle()
    assert view.black.isVisible()
    desk.key("B")
    assert (view.black.isVisible(), view.crew.rows[0].name.text().lstrip("▸ "), view.map.overlay.routes) == (
        False,
        "First Overture",
        (),
    )


def test_on_one_screen_no_other_key_or_drop_shows_the_gms_side(open_desk):
    desk = open_desk(marked_sample("wcrpg"))
    window = desk.window
    play_out(desk, GATE, "99")
    desk.key("V")
    view, others = window.screens.in_place, set(QApplication.topLevelWidgets())
    keys = [key for action in window.menus.actions.values() for key in action.shortcuts()]
    keys = [key for key in keys if key[0].key() < Qt.Key.Key_Back]  # QTest cannot press a keyboard's extra keys
    keys += [QKeySequence(key) for key in ("Tab", "Return", "Space", "Alt+F", "Alt+E", "Menu", "F10", "Ctrl+Tab", "B")]
    for key in (key for key in keys if key.toString() not in ("V", "Esc")):
        QTest.keySequence(QApplication.focusWidget() or window, key)
        desk.settle()
        assert view.isVisible(), key
        assert (window.windowTitle(), window.desk.isVisible(), window.menuBar().isVisible()) == (TITLE, False, False)
        assert MARKER not in texts(window, True)
        assert not [one for one in set(QApplication.topLevelWidgets()) - others if one.isVisible()]
    assert desk.log[0].hours > 0  # the keys that move the clock do work
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile("/other.starmap")])
    drag = QDragEnterEvent(
        QPoint(9, 9), Qt.DropAction.CopyAction, files, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    )
    QApplication.sendEvent(window, drag)
    assert not drag.isAccepted()
    QTest.keyClick(view.map, Qt.Key.Key_V)
    assert window.desk.isVisible()


def test_names_are_never_read_as_rich_text_in_either_window(open_desk):
    campaign = load_sample("wcrpg")

    def shouted(record):
        return replace(record, name=f"<b>{record.name}</b>") if getattr(record, "name", "") else record

    desk = open_desk(Campaign(shouted(campaign.settings), map(shouted, campaign)))
    view, names_seen = players_window(desk), set()

    def look():
        for part in (*desk.window.findChildren(QWidget), *view.findChildren(QWidget), *desk.window.actions()):
            shown = [part.toolTip()] if isinstance(part, QWidget) or part.toolTip() != part.iconText() else []
            if isinstance(part, QLabel) and part.textFormat() != Qt.TextFormat.PlainText:
                shown.append(part.text())
            assert not [text for text in shown if "<b>" in text], part
            for text in shown:
                (page := QTextDocument()).setHtml(text)
                names_seen.add("<b>" in page.toPlainText())

    desk.click(f"<b>{GATE}</b>")
    desk.key("S")
    look()
    desk.press("Play it out")
    desk.roll("99")
    desk.key("A")
    look()
    desk.press("Use")
    look()
    assert "<b>" in view.result.text()
    for record in {one.table: one for one in desk.campaign if isinstance(one, Thing)}.values():
        desk.session.select([record.id])
        desk.window.inspect()
        desk.settle()
        look()
    desk.window.log.table.selectRow(0)
    look()
    assert True in names_seen
