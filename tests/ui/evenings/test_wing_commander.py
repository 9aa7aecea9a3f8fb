"""A mission prepared from nothing, an ambush that kills a wingman, the debrief, and next week's mission."""

import pytest

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Settings, System
from tests.ui.evenings.table import SIZES, seated
from tests.ui.live import texts
from tests.ui.test_sortie import Hand, prepare


def card(phone):
    return phone.show.get("card", {})


def take_ships(table, *names):
    """Each player asks for a ship, and the GM agrees."""
    panel = table.desk.window.link.panel
    for phone, name in zip(table.phones, names, strict=False):
        assert "problem" not in phone.ask("take", ship=table.key(name))
        table.until(lambda: panel.offers)
        table.desk.settle()
        table.desk.press("Agree")
        table.until(lambda: not panel.offers)


def roll_on(table, phone, typed):
    prompt = phone.until(lambda: phone.show.get("prompt"))
    assert "problem" not in phone.ask("roll", number=prompt["number"], typed=typed)
    phone.until(lambda: not phone.show.get("prompt"))
    table.desk.settle()


@pytest.mark.parametrize(("size", "lost"), [(SIZES[0], "Birch"), (SIZES[1], "Ash")], ids=["wingman", "leader"])
def test_two_weeks_of_patrols(open_desk, boxes, choose_file, tmp_path, size, lost):
    desk = open_desk(Campaign(Settings(id="war"), [System(id="Sorrel", name="Sorrel", x=0, y=0)]), size=size)
    window = desk.window
    path = tmp_path / "war.starmap"
    desk.session.enter("Sorrel")
    desk.settle()
    with seated(desk) as table:
        # The link is up while the GM prepares, so everything new starts hidden but what the players must have.
        prepare(desk, Hand(desk))
        table.on_both_phones(lambda phone: phone.named("Bastion 1") and phone.named("Sparrow 3"))
        table.keeps_secret("Dawn patrol", "Beacon", "The ambush", "Old mines", "Gnat")
        tabs = window.left.tabBar()
        assert tabs.tabRect(tabs.count() - 1).right() <= tabs.width()
        take_ships(table, "Sparrow 1", "Sparrow 3")

        desk.press("Begin")
        table.on_both_phones(lambda phone: card(phone).get("title") == "Dawn patrol" and phone.named("Beacon Three"))
        assert len(card(table.ann)["facts"]) == 3 and not desk.plotter.option.secret
        assert "Sparrow 2 · Birch" in desk.buttons()
        desk.key("R")
        table.until(lambda: window.map.message.text().startswith("Ann is asked"))
        roll_on(table, table.ann, "30")
        table.keeps_secret("The ambush", "Old mines", "Gnat")

        # The evening breaks off in the middle of the fight.
        desk.press("Use")
        desk.type("130", window.encounter_sheet.rows[2].damage.line)
        desk.press(f"{lost} destroyed")
        desk.press("Gnat 1 destroyed")
        table.save_and_reopen(path, choose_file)
        assert window.encounter_sheet.isVisible()
        desk.key("B")
        assert "blacked out" not in window.map.message.text()
        table.look(f"ambush-{lost}")
        desk.press("Resume")
        desk.key("Ctrl+Z")
        desk.press("End and hold")
        wreck = next(ship for ship in desk.campaign.ships.values() if ship.pilot == lost)
        assert (wreck.status, desk.named("Sparrow 3").shields, desk.named("Sparrow 3").armor) == ("destroyed", 0, 50)
        assert all(line.count(":") < 2 for line in window.on_air.frame().log)

        # They give up on the third beacon, and run for home.
        desk.plot_to("Bastion 1")
        table.look(f"divert-{lost}")
        desk.roll("30")
        desk.press("Dock with Bastion 1")
        desk.press("Finish")
        table.on_both_phones(lambda phone: card(phone).get("kind") == "Debrief")
        facts = dict(card(table.bo)["facts"])
        assert (facts["Objectives"], facts[f"{lost} ({wreck.name})"]) == ("2 of 3", "Lost")
        assert facts["Cedar (Sparrow 3)"] == "Home, 30 damage"
        table.look(f"debrief-{lost}")
        story = table.recap(boxes, "A bad night.")
        assert f"flown by {lost}, was destroyed at Beacon Two" in story and "A bad night." in story

        # Next week opens with a note, which neither replaces the last one nor is lost once they fly.
        table.save_and_reopen(path, choose_file)
        desk.key("B")
        table.recap(boxes, "They want revenge.")
        desk.session.select(list(desk.campaign.missions))
        window.inspect()
        desk.settle()
        desk.press("Fly it again")
        table.look(f"again-{lost}")
        desk.press("Refuel and repair")
        worn = desk.named("Sparrow 3")
        assert (worn.fuel, worn.shields, worn.armor, desk.campaign.get(wreck.id).status) == (60, 100, 80, "destroyed")
        assert "Refuel and repair" not in desk.buttons()
        desk.press("Begin")
        assert desk.named("Dawn patrol 2").state == "active" and len(desk.named("Dawn patrol 2").flown_by) == 2
        table.look(f"begun-{lost}")
        desk.roll("30")
        assert desk.named("The ambush").state == "met"
        story = table.recap(boxes)
        assert "They want revenge." in story and "A bad night." not in story and "Losses" not in story
        notes = [entry.story for entry in desk.campaign.log.values() if entry.kind == "note"]
        assert notes == ["A bad night.", "They want revenge."]
        assert "Under way" in texts(table.view, True)
        table.keeps_secret("The ambush", "Old mines")
