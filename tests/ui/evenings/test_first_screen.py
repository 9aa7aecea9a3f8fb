"""What a newcomer sees first, and how little it takes to fly."""

from navigator.files.samples import load_sample
from navigator.play.missions import on_its_mission
from navigator.render.layers.legend import entries
from tests.ui.live import texts


def test_the_sample_opens_close_in_on_a_few_things_and_flies_with_a_click_and_a_key(open_desk):
    desk = open_desk(on_its_mission(load_sample("wcrpg")), size=(1366, 768))
    desk.window.foot.fold(True)
    desk.window.frame_the_mission()
    desk.settle()
    camera = desk.window.map.camera
    places = [one for one in desk.campaign.places.values() if one.system == desk.session.sheet.system and one.square]
    assert 2 < sum(camera.sees(camera.to_pixel(one.square)) for one in places) < len(places) / 2
    legend = {name for _, name in entries(desk.campaign, desk.session.sheet, view=camera.box())}
    assert {"Ship", "Nav point"} <= legend and not {"Yellow star", "Planet", "Dense dust"} & legend
    rows = [desk.campaign.ships[id].name for id in desk.travel.ship.rows.names]
    assert rows == ["Merlin", "Shrike", "Wren"]
    assert "Press Begin" in texts(desk.travel, True) and "KEPT JOURNEYS" not in texts(desk.travel, True)

    desk.press("Begin")
    assert all(camera.sees(desk.pixel(f"Buoy {name}").toTuple()) for name in ("Sable", "Teal", "Umber"))
    desk.key("R")
    assert desk.ship.status == "under-way" and desk.campaign.settings.clock > 0
