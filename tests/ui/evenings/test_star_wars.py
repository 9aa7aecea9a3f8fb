"""Two jobs compared, a blockade waited out, a hunter, and lore from a folder of notes."""

import pytest

from navigator.geometry.markers import ship_markers
from tests.files.importers.maps import written
from tests.ui.evenings.table import SIZES, seated
from tests.ui.test_sortie import Hand

LORE = """---
ruler: Surgeon Vane
share: [ruler]
debt: nine thousand
---
Vane sells patients to the Wreckers.

## For players
Ask for the night ward, two days from [[Tallow]].
"""


def offer_job(desk, name, destination, deadline):
    inspector = desk.window.inspector
    Hand(desk).add("Mission")
    desk.type(name)
    desk.type(destination, inspector.mission.destination)
    desk.type(deadline, inspector.editor("deadline").line)
    desk.choose(inspector.editor("known").combo, "Charted")
    desk.press("Put away")


def blockade(desk, a, b, until):
    ends = {desk.named(a).id, desk.named(b).id}
    lane = next(one for one in desk.campaign.lanes.values() if {one.a, one.b} == ends)
    desk.session.select([lane.id])
    desk.window.inspect()
    desk.settle()
    desk.press("Closed")
    parts = desk.window.inspector.editor("closed").parts
    desk.type(until, parts["end"].line)
    desk.type("Blockade", parts["reason"].line)
    desk.press("Players know the dates")


def set_hunting(desk, name):
    camera = desk.window.map.camera
    spot = next(one for one in ship_markers(desk.campaign, desk.session.sheet, camera) if one.record.name == name)
    desk.right_click(camera.to_world(spot.pixel), "Have it hunt")


@pytest.mark.parametrize(("size", "days"), [(SIZES[0], 4), (SIZES[1], 3)], ids=["in time", "late"])
def test_a_job_through_a_blockade(open_desk, boxes, choose_file, tmp_path, size, days):
    desk = open_desk("ffg", size=size)
    window = desk.window
    with seated(desk) as table:
        note = written(tmp_path / "lore", "Marrowfen.md", LORE)
        boxes.in_dialog("NotesDialog", lambda dialog: dialog.take.click())
        window.files.import_maps([note.parent])
        desk.activate()
        table.on_both_phones(lambda phone: "night ward" in str(phone.named("Marrowfen")))
        assert "Surgeon Vane" in table.told()

        desk.key("1")
        offer_job(desk, "Relic run", "Ondine", "6 d")
        offer_job(desk, "Bacta run", "Marrowfen", f"{days} d")
        blockade(desk, "Hesper's Due", "Marrowfen", "30 h")
        desk.key("Ctrl+L")
        desk.plot_to("Ondine or Marrowfen")
        desk.press("Keep to the lanes")
        desk.key("Shift+S")
        table.on_both_phones(lambda phone: len(phone.show.get("choices", ())) == 2)
        assert ["late for Bacta run" in one.text() for one in desk.travel.route.choices[:2]] == [False, days == 3]
        table.look(f"jobs-{days}")

        # Begin is for the job whose route is on the map, and ends the comparing.
        table.ann.ask("propose", key="t", ship=table.key("Reckless Thrift"), to=table.key("Marrowfen"))
        table.until(lambda: window.link.panel.offers)
        table.on_both_phones(lambda phone: phone.items("trip"))
        desk.settle()
        desk.press("Plot it")
        desk.press("Begin")
        assert [desk.named(name).state for name in ("Relic run", "Bacta run")] == ["ready", "active"]
        assert not desk.plotter.compared
        set_hunting(desk, "Kindly Light")
        table.look(f"begun-{days}")

        # They sit it out in port, and launch as the lane opens.
        desk.go("Go")
        desk.go("Type dice")
        assert (desk.ship.location.place, desk.campaign.settings.clock) == (desk.named("Wick").id, pytest.approx(30))
        desk.roll("ss")
        desk.key("Ctrl+Z")
        assert desk.campaign.settings.clock == pytest.approx(30)
        table.save_and_reopen(tmp_path / "candle.starmap", choose_file)
        desk.key("B")
        desk.roll("ss")
        assert desk.ship.location.system == desk.named("Marrowfen").id
        table.on_both_phones(lambda phone: not phone.items("trip"))
        assert not window.link.panel.offers
        assert 72 < desk.campaign.settings.clock < 96
        assert desk.named("Kindly Light").location.system != desk.named("Gannet").id

        # The deadline is judged by the arrival, however long the GM takes to finish the job.
        desk.press("Dismiss")
        for _ in range(97 - int(desk.campaign.settings.clock)):
            desk.key("H")
        assert desk.campaign.settings.clock > 96
        assert window.mission_bar.state.text().endswith("in time" if days == 4 else "late")
        desk.press("Finish")
        table.on_both_phones(lambda phone: phone.show.get("card", {}).get("kind") == "Debrief")
        assert (dict(table.bo.show["card"]["facts"])["Deadline"] == "Kept") == (days == 4)
        assert ("deadline was missed" in table.recap(boxes)) == (days == 3)
        table.look(f"done-{days}")
        table.keeps_secret("sells patients", "nine thousand", "Kindly Light", "quarantine", "Cradle")
