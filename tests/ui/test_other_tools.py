"""Notes, links and Discord, from the window."""

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QImage

from navigator.campaign.naming.names import find
from navigator.files.format import encode
from navigator.players.campaign import players_campaign
from navigator.rulesets import rulebook
from navigator.ui.dialogs.discord import AGAIN, ARRIVED, LATER
from tests.export.stand_in_discord import TOKEN, StandIn
from tests.files.importers.maps import written
from tests.players.world import changed, world


def test_a_dropped_folder_is_read_as_one_edit_and_again_with_one_key(open_desk, boxes, tmp_path):
    desk = open_desk(world())
    note = written(tmp_path / "lore", "Veyra.md", "---\nruler: Duke\n---\n## For players\nGrain.")
    before = desk.campaign.copy()
    boxes.in_dialog("NotesDialog", lambda dialog: dialog.take.click())
    desk.window.files.import_maps([note.parent])
    assert desk.campaign.systems["veyra"].description.endswith("Grain.")
    desk.activate()
    desk.key("Ctrl+Z")
    assert desk.campaign == before
    desk.key("Ctrl+Shift+Z")

    def choose_the_note(dialog):
        [card] = dialog.cards
        assert (card.clash.in_campaign, dialog.take.isEnabled()) == ("Ash.", False) and dialog.height() <= 720
        card.choices["notes"].click()
        dialog.take.click()

    changed(desk.campaign, "veyra", description="Ash.")
    note.write_text("## For players\nWine.")
    boxes.in_dialog("NotesDialog", choose_the_note)
    desk.key("Ctrl+Shift+I")
    assert desk.campaign.systems["veyra"].description == "Wine."
    assert "ruler" not in dict(desk.campaign.systems["veyra"].details)


@pytest.mark.parametrize("reader", ["gm", "player"])
def test_a_link_in_the_details_leads_to_its_thing(open_desk, monkeypatch, reader):
    opened = []
    monkeypatch.setattr("PySide6.QtGui.QDesktopServices.openUrl", opened.append)
    changed(campaign := world(), "veyra", description="Past [[Oss]]. See https://example.org/veyra.")
    desk = open_desk(campaign if reader == "gm" else players_campaign(rulebook(), campaign))
    desk.session.select(["veyra"])
    desk.window.side.setCurrentWidget(desk.window.inspector)
    text = desk.window.inspector.description
    assert text.isVisible() and 'href="thing:oss"' in text.text() and "[[" not in text.text() and not opened
    for address in ("https://example.org/veyra", "file:///etc/passwd", "thing:oss"):
        text.linkActivated.emit(address)
    assert (opened, list(desk.session.selection)) == ([QUrl("https://example.org/veyra")], ["oss"])


@pytest.fixture
def channel():
    with StandIn() as stand_in:
        yield stand_in


def posting(desk, boxes, act):
    def act_and_close(dialog):
        act(dialog)
        dialog.accept()

    boxes.in_dialog("DiscordDialog", act_and_close)
    desk.window.trigger("discord")


def test_the_recap_a_route_and_the_hand_out_each_go_with_one_click(open_desk, boxes, channel, tmp_path):
    changed(campaign := world(), "campaign", active_ship="kestrel")
    desk = open_desk(campaign)
    desk.plotter.aim(find(campaign, "Oss"))
    desk.settle()

    def post_each(dialog):
        dialog.address.setText(channel.address)
        for choice in (dialog.recap, dialog.route, dialog.hand_out):
            choice.click()
            assert dialog.text.toPlainText() and not dialog.picture.pixmap.isNull()
            dialog.post.click()
            assert dialog.status.text() == "Posted."

    posting(desk, boxes, post_each)
    recap, route, hand_out = channel.posted
    assert not QImage.fromData(recap.files["track.png"]).isNull() and "Oss" in route.payload["content"]
    [(name, page)] = hand_out.files.items()
    assert name.endswith("(players).html") and b"Smugglers" not in page and desk.campaign.handouts
    assert TOKEN.encode() not in encode(desk.campaign) + page
    kept = [file.name for file in tmp_path.rglob("*") if file.is_file() and TOKEN.encode() in file.read_bytes()]
    assert kept == ["discord.json"]


def test_nothing_is_posted_twice_unless_the_gm_says_so(open_desk, boxes, channel):
    desk = open_desk(world())

    def first_try(dialog):
        dialog.address.setText(channel.address)
        dialog.post.click()
        assert "Look in the channel" in dialog.status.text()

    def later_tries(dialog):
        for answer, posted in ((LATER, 1), (ARRIVED, 1), (LATER, 1), (AGAIN, 2)):
            boxes.answer(answer)
            dialog.post.click()
            assert len(channel.posted) == posted

    channel.script = ["drop"]
    posting(desk, boxes, first_try)
    posting(desk, boxes, later_tries)
