"""What the table watches: cards, pictures, trips played back, tokens, choices, the monitor and the recap."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QColorSpace, QGuiApplication, QImage
from PySide6.QtTest import QTest

from navigator.campaign.space.whereabouts import square_name
from navigator.errors import NavigatorError
from navigator.export.markdown import described
from navigator.files.format import encode
from navigator.players.recap import messages
from navigator.ui.pictures import LONGEST_SIDE, give_picture, picture_from
from navigator.ui.player.monitor import Monitor
from tests.ui.live import picture, players_window, texts


def photograph(path):
    image = QImage(3000, 1500, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.darkCyan)
    image.setText("Comment", "The traitor's house")
    assert image.save(str(path)) and b"traitor" in path.read_bytes()
    return path


def test_one_key_shows_a_card_of_what_they_know_and_takes_it_away(desk):
    view = players_window(desk)
    desk.session.put("Edit", replace(desk.named("Harrow"), notes="The wells are poisoned"))
    bare = picture(view)
    desk.session.select([desk.named("Harrow").id])
    desk.key("I")
    card = desk.window.on_air.shown().card
    assert (card.title, dict(card.facts)["Gravity"], "poisoned" in repr(card)) == ("Harrow", "0.9 g", False)
    assert picture(view) != bare
    desk.key("I")
    assert picture(view) == bare


def test_a_secret_has_no_card_and_a_contact_has_no_name(desk):
    players_window(desk)
    on_air = desk.window.on_air
    on_air.show_card(desk.named("Rook's Nest").id)
    assert not on_air.shown().card
    on_air.show_card(desk.named("Wreck of the Halcyon").id)
    assert "Halcyon" not in repr(on_air.shown().card)


def test_a_picture_is_stored_once_small_and_bare_and_handed_out_only_when_charted(desk, tmp_path):
    source = photograph(tmp_path / "photo.png")
    for name in ("Rook's Nest", "Wreck of the Halcyon"):
        give_picture(desk.session, desk.named(name), source)
    (stored,) = desk.campaign.pictures.values()
    assert (QImage.fromData(stored.data).width(), b"traitor" in stored.data) == (LONGEST_SIDE, False)
    assert not desk.session.players().pictures
    desk.session.put("Edit", replace(desk.named("Rook's Nest"), known="charted"))
    assert list(desk.session.players().pictures) == [stored.id]
    for _ in range(3):
        desk.key("Ctrl+Z")
    assert not desk.campaign.pictures


def test_a_description_loads_nothing_and_runs_nothing():
    html = described("**Cold** <script>x</script> <img src=x> ![a](file:///etc/x.png) [b](javascript:x)")
    assert "<strong>Cold</strong>" in html and not [tag for tag in ("<script", "<img", "href=") if tag in html]


def test_a_trip_is_played_back_without_holding_up_the_gm_or_telling_its_end(desk):
    view, playback = players_window(desk, motion=True), desk.window.broadcast.playback
    desk.plot_to("Nav 1")
    desk.session.edited.connect(lambda edit: playback.playing and playback._run.pause())
    desk.roll("20")
    assert desk.ship.location.place == desk.named("Nav 1").id
    assert playback.playing and view.result.text() == "Under way"
    assert b"Arrived on time" not in encode(view.map.campaign)
    view.skipped.emit()
    assert (playback.playing, view.result.text()) == (False, "Arrived on time")


def test_an_encounter_appears_as_tokens_under_the_name_that_the_gm_chose(desk):
    view = players_window(desk)
    desk.plot_to("Nav 3")
    desk.roll("20")
    assert not view.banner.text()
    desk.press("Use")
    assert view.banner.text() == "⚠ Cinder ambush" and "distress" not in texts(view)
    assert len([*view.map.campaign.log.values()][-1].account.met.craft) == 3


def test_the_crew_is_offered_its_routes_side_by_side(desk):
    view = players_window(desk)
    desk.plot_to("Nav 4")
    desk.key("Shift+S")
    assert [name.text() for name, _, _ in view.choices if name.isVisible()] == ["▸ DIRECT", "SAFEST ROUTE"]


def test_the_monitor_says_when_the_view_is_held_and_why(desk):
    monitor = desk.window.findChild(Monitor)
    assert monitor.isHidden()
    players_window(desk)
    said = []
    for step in (lambda: None, lambda: desk.plot_to("Rook's Nest"), lambda: desk.key("B")):
        step()
        monitor.refresh()
        said.append(monitor.state.text())
    assert said == ["● On air", "On air, and held: you are handling a secret", "Blacked out (B)"]


def test_with_one_screen_the_gm_rolls_and_answers_without_showing_a_secret(desk, qtbot):
    desk.window.set_motion(False)
    desk.plot_to("Nav 3")
    desk.activate()
    desk.key("V")
    controls = desk.window.screens.controls
    assert "Esc" in controls.note.text()
    desk.press("Type dice")
    desk.type("20", controls.typed)
    while desk.runner.run:
        desk.press("Roll it")
    assert not [word for word in ("distress", "bait", "Cinder", "Rook") if word in texts(desk.window, True)]
    desk.press("Let it happen")
    assert desk.window.screens.in_place.banner.text() == "⚠ Cinder ambush"
    desk.press("Resume")
    assert not desk.window.screens.in_place._alarm
    QTest.keyClick(desk.window.screens.in_place.map, Qt.Key.Key_Escape)
    qtbot.waitUntil(lambda: not desk.window.screens.one_screen)


def test_the_recap_tells_the_evening_as_the_players_know_it(desk, boxes):
    desk.plot_to("Nav 3")
    desk.roll("20")
    desk.press("Use")
    desk.session.select([desk.named("Rook's Nest").id])
    desk.key("C")

    def copy(dialog):
        assert not dialog.track.pixmap().isNull()
        dialog.copy.click()
        dialog.accept()

    boxes.in_dialog("RecapDialog", copy)
    desk.key("Ctrl+R")
    story = QGuiApplication.clipboard().text()
    wanted = ("2669.112", "from Harrow", "at Nav 3", "Cinder ambush", "Rook")
    assert [words for words in wanted if words not in story] == []
    assert "bait" not in story


@pytest.mark.parametrize("story", [["word " * 900], ["x" * 1500] * 3, ["y" * 4100]])
def test_a_long_recap_is_split_for_chat_with_nothing_lost(story):
    parts = messages(story)
    assert max(map(len, parts)) <= 2000 and "".join("".join(parts).split()) == "".join("".join(story).split())


def test_on_a_small_laptop_the_map_has_most_of_the_window(open_desk):
    desk = open_desk(size=(1366, 738))
    desk.window.foot.fold(True)
    desk.settle()
    assert desk.window.map.width() * desk.window.map.height() > 1366 * 738 / 2


def test_a_name_typed_after_a_refused_click_fires_no_shortcut(desk):
    desk.key("E")
    desk.window.brushes.buttons["Moon"].click()
    desk.click((50, 50))
    before = desk.campaign.copy()
    QTest.keyClicks(desk.window.map, "David")
    assert (desk.campaign, desk.window.screens.one_screen) == (before, False)


def test_a_picture_keeps_its_colours_without_its_profile_and_a_vast_one_is_refused(tmp_path):
    image = QImage(4, 4, QImage.Format.Format_RGB32)
    image.fill(QColor(55, 55, 55))
    image.setColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgbLinear))
    # Linear light of 55 in 255 is the middle grey of sRGB.
    assert QImage.fromData(picture_from(image).data).pixelColor(1, 1).red() == pytest.approx(128, abs=2)
    vast = QImage(10_100, 10_000, QImage.Format.Format_Mono)
    vast.fill(0)
    vast.save(str(tmp_path / "vast.png"))
    with pytest.raises(NavigatorError, match="101,000,000 pixels"):
        picture_from(tmp_path / "vast.png")


def test_the_place_under_the_date_follows_the_ship_while_a_trip_is_played_back(desk):
    view, playback = players_window(desk, motion=True), desk.window.broadcast.playback
    desk.plot_to("Nav 1")
    desk.session.edited.connect(lambda edit: playback.playing and playback._run.pause())
    desk.roll("20")
    playback._run.setCurrentTime(playback._run.duration() - 1)
    assert playback.playing and view.where.text() == f"Veyra {square_name(desk.named('Nav 1').square)}"
