"""The link as it is played: the GM's window, and three phones in a real browser."""

import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from navigator.campaign.time.calendar import date_of
from navigator.document.recovery import abandoned
from navigator.files.samples import load_sample
from navigator.files.saving import save
from navigator.link import opening
from navigator.link.board import Board, Note
from navigator.link.offers import offers
from navigator.play.missions import on_its_mission
from tests.link.sockets import Game
from tests.players.world import changed, world
from tests.ui.desk import Desk

PILOTS = {"Ann": "Shrike", "Bob": "Merlin", "Cy": "Wren"}
HOSTILE = "<img src=x onerror=faults.push(1)>"

# A GM's program with one unsaved reveal, which plays until it is killed.
DOOMED_GM = """
import sys, time
from msgspec.structs import replace
from navigator.document.document import Document
from tests.link.sockets import Game

game = Game(Document.open(sys.argv[1]))
game.session.put("Reveal", replace(game.named("Nyx"), known="charted"))
print(game.url, flush=True)
while True:
    game.pump()
    time.sleep(0.01)
"""


@pytest.fixture
def desk(qapp, monkeypatch):
    """The sample's patrol, with pilots who pass every Check, so that nothing but the mission befalls them."""
    monkeypatch.setattr(opening, "USUAL_PORT", 0)
    desk = Desk(on_its_mission(load_sample("wcrpg")), size=(1366, 768))
    fighters = (desk.named(name) for name in PILOTS.values())
    aces = (replace(one, rules={"wcrpg": one.rules["wcrpg"] | {"stealth": 200, "piloting": 200}}) for one in fighters)
    desk.session.put("Aces", *(replace(one, each_rolls=not one.leader) for one in aces))
    desk.window.trigger("share_link")
    desk.window.link.dialog.hide()
    desk.activate()
    yield desk
    desk.window.link.close()
    desk.close()


def take(phone, ship):
    find = "return [...document.querySelectorAll('.offer')].find((one) => one.textContent.startsWith(arguments[0]))"
    phone.run("arguments[0].querySelector('.actions button').click()", phone.until(lambda: phone.run(find, ship)))


def gm_presses(desk, phone, text):
    phone.until(lambda: text in desk.buttons())
    desk.press(text)


def test_three_phones_fly_a_sortie_and_one_drops_out_and_comes_back(desk, phones):
    host = desk.window.link.host
    ann, bob, cy = everyone = phones(3, host.urls()[-1], QApplication.processEvents)
    for phone, (name, ship) in zip(everyone, PILOTS.items(), strict=True):
        phone.give_name(name)
        take(phone, ship)
        gm_presses(desk, phone, "Agree")
        phone.reads("Yours: its rolls come here")
        phone.press("Close")

    desk.press("Begin")
    for phone in everyone:
        phone.reads("Three quiet buoys", "#card")

    # Cy's phone loses the network. She goes on writing, and the GM rolls for her.
    cy.relay.drop()
    cy.reads("The link is down", "#trouble")
    cy.run("document.querySelector('#card button').click()")
    cy.find("Nav 2")
    cy.type("#content textarea", HOSTILE)
    cy.press("Share this note")
    desk.key("R")
    ann.reads("Tally, Piloting", "#roll")
    bob.reads("Tally, Piloting", "#show")
    assert not bob.shows("#roll")
    ann.type("#roll input", "17")
    ann.press("Send")
    bob.reads("Juno, Piloting", "#roll")
    bob.run("document.querySelector('#roll .main').click()")
    ann.reads("Sixpence, Piloting", "#show")
    gm_presses(desk, ann, "Roll it")
    assert any("17" in entry.account.roll for entry in desk.campaign.log.values())

    gm_presses(desk, ann, "Use")
    ambush = date_of(desk.campaign.settings, desk.campaign.settings.clock)
    ann.reads(ambush, "#date")
    assert cy.text("#date") != ambush
    cy.relay.cut = False
    cy.reads(ambush, "#date")
    assert not cy.shows("#trouble")
    bob.find("Nav 2")
    bob.reads(f"Cy{HOSTILE}")

    desk.press("Juno destroyed")
    desk.press("Resume")
    bob.reads("Destroyed", "#ship-place")
    desk.key("B")
    for phone in everyone:
        phone.reads("blacked out", "#curtain")
    desk.key("B")
    cy.until(lambda: not cy.shows("#curtain"))
    cy.press("Follow the GM")

    asked = {"Shrike": ann, "Wren": cy}
    while "Finish" not in desk.buttons() or desk.ship.trip or desk.plotter.drafting:
        if question := desk.runner.game.asked:
            phone = asked[desk.campaign.ships[question.ship].name]
            phone.reads(desk.campaign.ships[question.ship].pilot, "#roll")
            phone.run("document.querySelector('#roll .main').click()")
            phone.until(lambda: desk.runner.game.asked != question)
            desk.settle()
        elif dock := next((text for text in desk.buttons() if text.startswith("Dock with") and not desk.ship.trip), ""):
            desk.go(dock)
        elif desk.runner.flight:
            desk.runner.advance("arrival")
        else:
            assert desk.runner.can_go, desk.runner.refusal
            desk.runner.go("roll", confirmed=True)
    desk.press("Finish")
    for phone in everyone:
        phone.reads("Juno (Merlin)Lost", "#card")
        phone.run("document.querySelector('#card button').click()")

    # Afterwards they choose where to go next, and the GM plots it with a click.
    ann.find("Harrow via Nav 1")
    ann.press("Propose")
    cy.press("Crew")
    cy.reads("To Harrow via Nav 1")
    cy.press("Back it")
    ann.reads("backed by Ann, Cy")
    gm_presses(desk, ann, "Plot it")
    assert (desk.plotter.course.via[0].place, desk.plotter.course.end.place) == (
        desk.named("Nav 1").id,
        desk.named("Harrow").id,
    )
    bob.find("Nav 2")
    bob.press("Ping it")
    bob.until(lambda: desk.window.map.message.text().startswith("Bob pings"))


def test_nothing_is_lost_when_the_gms_program_or_a_phone_is_killed(phones, tmp_path):
    changed(campaign := world(), "campaign", active_ship="kestrel")
    save(campaign, path := tmp_path / "run.starmap")
    games = []
    with subprocess.Popen([sys.executable, "-c", DOOMED_GM, str(path)], stdout=subprocess.PIPE, text=True) as doomed:
        try:
            url = doomed.stdout.readline().strip()
            ann, bob = phones(2, url, lambda: [game.pump() for game in games])
            ann.give_name("Ann")
            ann.find("Nyx")
            ann.type("#content textarea", "Before")
            ann.press("Share this note")
            ann.press("Propose")
            bob.press("Crew")
            bob.reads("To Nyx")
            bob.find("Nyx")
            bob.reads("AnnBefore")
        finally:
            doomed.kill()

    ann.reads("The link is down", "#trouble")
    ann.find("Nyx")
    ann.type("#content textarea", "Before, and while the GM was down")
    bob.relay.drop()
    # Her phone is killed too, with that still unsent, and is opened again once the GM is back.
    ann.relay.drop()
    ann.run("location.replace('about:blank')")
    (recovery,) = abandoned()
    games.append(game := Game(recovery.restore()))
    try:
        assert urlsplit(game.url).path == urlsplit(url).path
        for phone in (ann, bob):
            phone.relay.target, phone.relay.cut = urlsplit(game.url).port, False
        ann.open_again()
        bob.reads("AnnBefore, and while the GM was down")
        assert [one.title for one in offers(game.host.board, game.on_air.shown().campaign)] == ["To Nyx", "Ann: Nyx"]
        assert [one.jotting.text for one in Board("campaign").all(Note).values()] == [
            "Before, and while the GM was down"
        ]
        ann.press("Crew")
        ann.reads("Withdraw")
    finally:
        game.close()
