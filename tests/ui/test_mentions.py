"""The GM is asked before the players read the name of something hidden."""

from msgspec.structs import replace

from navigator.files.format import encode
from navigator.ui.player.monitor import Monitor
from tests.ui.live import players_window


def test_a_description_is_kept_from_the_stream_until_the_gm_means_it(desk, boxes):
    view = players_window(desk)
    monitor = desk.window.findChild(Monitor)
    desk.session.put("Edit", replace(desk.named("Harrow"), description="Pilots whisper of Rook's Nest."))
    monitor.refresh()
    assert "Harrow: Description names Rook's Nest" in desk.window.map.message.text()
    assert b"whisper" not in encode(view.map.campaign)

    def mean_it(dialog):
        dialog.ticks[0].click()
        dialog._save_ticks()

    boxes.in_dialog("MentionsDialog", mean_it)
    monitor.kept_back.click()
    monitor.refresh()
    assert b"whisper" in encode(view.map.campaign) and monitor.kept_back.isHidden()
    desk.activate()
    desk.key("Ctrl+Z")
    assert b"whisper" not in encode(view.map.campaign)
