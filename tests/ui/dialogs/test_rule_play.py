"""A GM's rule in the main window: the offer of a newer preset, a push, a hazard's form and a Traveller map's marks."""

from msgspec.structs import replace

from navigator.campaign.fields import fields_of
from navigator.campaign.records import Region
from navigator.geometry.camera import Camera
from navigator.geometry.scene import Sheet
from navigator.homebrew.files import preset
from navigator.render.layers.legend import entries
from navigator.ui.forms.compound import Context, editor_for
from tests.rulesets.own.games import playing, put
from tests.rulesets.own.test_presets import DRY, PORT, WET, by_way_of, traveller


def test_the_newer_preset_is_one_click_and_one_undo(open_desk):
    campaign = by_way_of(PORT)
    older = replace(preset("cepheus"), edition=1, between=replace(preset("cepheus").between, standoff=""))
    desk = open_desk(put(campaign, campaign.settings, own_rule=older))
    offer = desk.travel.preset_offer
    assert offer.isVisible() and "scoops" in offer.news.text()
    offer.take.click()
    assert desk.campaign.settings.own_rule == preset("cepheus") and not offer.isVisible()
    desk.session.document.undo()
    offer.keep.click()
    assert desk.campaign.settings.own_rule.between == older.between and not offer.isVisible()


def test_a_push_is_asked_of_the_gm_who_may_accept_the_roll(open_desk):
    desk = open_desk(playing(preset("pool")))
    desk.plot_to("B")
    desk.runner.go("type")
    desk.runner.run.type("1 1 2 3 4")
    desk.runner.answered()
    choice = desk.travel.controls.form.editors["choice"].combo
    assert choice.currentText() == "Push" and "1 damage for each 1" in desk.travel.controls.note.text()
    choice.setCurrentIndex(choice.findText("Keep the roll"))
    choice.activated.emit(choice.currentIndex())
    desk.travel.controls.buttons["Accept"].click()
    assert desk.runner.run.ask.label == "Mishaps"


def test_a_hazards_form_asks_how_much_harder_it_makes_the_check(qapp):
    field = next(field for field in fields_of(Region) if field.name == "hazard")
    form = editor_for(field, Context(by_way_of(PORT)))
    form.put({"modifier": -20})
    spin = form.parts["modifier"].spin
    assert (spin.accessibleName(), spin.value()) == ("Makes the check harder by", 20)
    spin.setValue(5)
    assert form.get()["modifier"] == -5


def test_a_traveller_map_shows_zones_and_fuel_at_the_scale_of_a_route(open_desk):
    def world_pixels(*world):
        desk = open_desk(traveller((PORT, "000", ""), world))
        view = desk.window.map
        view.set_camera(Camera((0.0, 1.0), 30.0, view.width(), view.height()))
        desk.settle()
        at = desk.pixel("B")
        return view.surface.grab().toImage().copy(at.x() - 15, at.y() - 15, 30, 30), desk.campaign

    worlds = [(DRY, "000", ""), (DRY, "000", "R"), (DRY, "000", "A"), (DRY, "001", ""), (WET, "000", "")]
    pictures, campaigns = zip(*(world_pixels(*world) for world in worlds), strict=True)
    assert all(first != second for at, first in enumerate(pictures) for second in pictures[:at])
    far, near = ({words for _, words in entries(campaigns[1], Sheet(), scale)} for scale in (10, 30))
    assert {"Red zone", "No fuel"} <= far and near - far == {"Refined fuel"}
