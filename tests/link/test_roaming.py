"""The live page between the rolls: following the GM or roaming, asking about trips, and sharing pins."""

import pytest
from msgspec.structs import replace

from navigator.geometry.camera import Camera
from navigator.geometry.scene import Sheet
from navigator.link.offers import offers
from navigator.play.players_camera import Gaze


def gm_looks_at(game, centre):
    game.session.show(Sheet())
    game.on_air.camera.gaze = lambda: Gaze(Sheet(), Camera(centre, 150.0, 900, 600))
    game.on_air.camera.follow_gm()


def test_a_phone_follows_the_gm_until_it_roams_and_its_trips_follow_the_map(game, phones):
    ann, bob = phones(2, game.url, game.pump)
    bob.press("Zoom in")
    gm_looks_at(game, (10.0, 2.0))
    ann.until(lambda: ann.chart("[chart.sheet.view, chart.camera.x, chart.camera.y]") == ["galaxy", 10, 2])
    assert bob.chart("chart.sheet.view") == "nav"
    bob.press("Follow the GM")
    assert bob.chart("[chart.camera.x, chart.camera.y]") == pytest.approx([10, 2])

    ann.find("Oss to Tarn or Harrow")
    ann.reads("2 jumps", ".way")  # The answer for Harrow may come first.
    ann.until(lambda: ann.run("return document.querySelectorAll('.way').length") >= 2)
    game.session.put("", replace(game.campaign.lanes["sly"], known="charted"))
    ann.reads("1 jump", ".way")
    game.session.put("", replace(game.campaign.systems["tarn"], known="hidden"))
    ann.until(lambda: "Tarn" not in ann.text())
    bob.find("nearest fuel")
    bob.reads("fit", "#content .title")
    bob.press("Trips")
    bob.reads("Harrow")


def test_a_pin_is_private_until_shared_and_follows_its_player_to_a_new_address(game, phones):
    ann, bob, tablet = phones(3, game.url, game.pump)
    ann.give_name("Ann")
    ann.find("40x40")
    ann.press("Pin it")
    ann.type("#content input", "Cache")
    ann.type("#content textarea", "Three crates")
    bob.until(lambda: any(getattr(one, "jotting", None) for one in game.host.board.items.values()))
    assert "Cache" not in bob.labels()
    ann.press("Share this pin")
    bob.until(lambda: "Cache" in bob.labels())
    bob.find("Cache")
    bob.reads("Ann's pin")
    assert not bob.run("return document.querySelector('#content textarea')")

    tablet.press("Crew")
    tablet.type("#content input", "ann")
    tablet.press("That's me")
    tablet.reads("Ann is taken")
    game.host.board.recognise(offers(game.host.board, game.on_air.shown().campaign)[0].name)
    tablet.press("Notes")
    tablet.until(lambda: "Three crates" in tablet.text() and "Shared by the others" not in tablet.text())
    tablet.find("Cache")
    tablet.type("#content textarea", "Three crates, one gone")
    ann.until(lambda: ann.one("#content textarea").get_attribute("value") == "Three crates, one gone")
    bob.reads("one gone")


def test_a_search_frames_the_whole_trip_once_the_program_has_sent_it(game, phones):
    [ann] = phones(1, game.url, game.pump)
    ann.find("Oss")
    for _ in range(4):
        ann.press("Zoom in")
    ann.find("Tarn")
    ann.until(lambda: ann.text("#content h1") == "Tarn" and ann.chart("Boolean(chart.trip)"))
    width, height = ann.chart("chart.room")
    ends = [[system.x, system.y] for system in map(game.campaign.systems.get, ("veyra", "tarn"))]
    pixels = ann.chart(f"{ends}.map((point) => chart.camera.pixel(point))")
    assert all(0 < x < width and 0 < y < height for x, y in pixels)
