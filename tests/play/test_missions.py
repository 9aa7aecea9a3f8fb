"""Missions: their things come and go with them, and the players learn only what the briefing gives."""

import pytest
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.editing.removal import removal
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Craft, Encounter, Lane, Place, Settings, Ship, System, Terrain
from navigator.campaign.time.timeline import coming
from navigator.files.format import encode
from navigator.play import missions
from navigator.play.mission_control import MissionControl
from navigator.play.mission_things import things_of
from navigator.players.campaign import players_campaign
from navigator.players.cards import mission_card
from tests.play.table import Table

PORT = Location(system="Sorrel", place="Port")
OWN = {"Beacon", "Rocks", "Lurker", "Trap"}


def war(**settings):
    return Campaign(
        Settings(id="war", active_ship="Lark", **settings),
        [
            System(id="Sorrel", name="Sorrel", x=0.0, y=0.0),
            System(id="Tansy", name="Tansy", x=3.0, y=0.0),
            Lane(id="lane", a="Sorrel", b="Tansy"),
            Place(id="Port", name="Port", system="Sorrel", kind="base", square=(10.0, 10.0)),
            Craft(id="Gnat", name="Gnat"),
            Ship(id="Lark", name="Lark", crewed=True, location=PORT, rules={"wcrpg": {"stealth": 200}}),
        ],
    )


class Briefing(Table):
    def __init__(self, campaign):
        super().__init__(campaign)
        self.control = MissionControl(self.on_air)
        self.control.add("Patrol")

    @property
    def mission(self):
        return self.named("Patrol")

    @property
    def told(self):
        return encode(players_campaign(self.session.rulebook, self.campaign))

    @property
    def on_the_map(self):
        return {getattr(record, "name", "") for record in self.campaign} & OWN


@pytest.fixture
def table():
    table = Briefing(war())
    beacon = Location(system="Sorrel", place="Beacon")
    table.session.put("Add", Place(id="Beacon", name="Beacon", system="Sorrel", square=(30.0, 10.0)))
    rocks = Terrain(id="Rocks", name="Rocks", known="hidden", system="Sorrel", shape=Circle((80.0, 80.0), 4.0))
    table.session.put(
        "Add", rocks, Ship(id="Lurker", name="Lurker", location=replace(beacon, place="", square=(90, 90)))
    )
    table.session.put("Add", Encounter(id="Trap", name="Trap", system="Sorrel", hour=50.0, group=("Gnat",) * 2))
    table.plotter.aim(beacon)
    table.plotter.go_on_to(PORT)
    table.control.keep_course(table.mission)
    return table


def test_the_players_have_no_sign_of_a_mission_until_it_begins(table):
    untouched = encode(players_campaign(table.session.rulebook, war()))
    assert table.on_the_map == OWN and table.told == untouched
    table.control.put_away(table.mission)
    table.reopen()
    assert not table.on_the_map and table.told == untouched
    table.control.begin(table.mission)
    assert table.on_the_map == OWN
    assert [name for name in sorted(OWN) if name.encode() in table.told] == ["Beacon"]
    assert table.plotter.course.via == (Location(system="Sorrel", place="Beacon"),) and table.runner.can_go


def test_no_ship_flies_into_a_mission_that_is_only_being_prepared(table):
    table.plot_to("Beacon")
    table.runner.go("roll", confirmed=True)
    table.runner.advance("hour")
    assert (table.campaign.settings.clock, table.ship.location) == (0, PORT)
    assert "Patrol is being prepared" in " ".join([table.runner.refusal, *table.said])


def test_a_finished_mission_leaves_the_lists_and_can_be_read_and_flown_again(table):
    table.control.begin(table.mission)
    table.roll("10")
    assert [(one.text, one.state) for one in table.mission.objectives] == [("Reach Beacon", "met")]
    table.session.put("Write", replace(table.named("Lurker"), notes="It got away", hull=1))
    table.control.finish(table.mission)
    table.reopen()
    assert not table.on_the_map and {thing.name for thing in things_of(table.campaign, table.mission)} == OWN
    assert mission_card(table.session.players(), table.mission.id).kind == "Debrief"

    table.control.copy(table.mission)
    table.control.begin(again := table.named("Patrol 2"))
    assert table.on_the_map == OWN and table.named("Beacon").id != "Beacon"
    assert (table.named("Lurker").notes, table.named("Lurker").hull) == ("It got away", 200)
    assert table.named("Trap").hour == pytest.approx(50 + table.campaign.settings.clock)
    assert [one.state for one in again.objectives] == ["open"]
    table.roll("10")
    assert [one.state for one in table.named("Patrol 2").objectives] == ["met"]


def test_each_step_of_a_missions_life_undoes_in_one(table):
    for step in (table.control.put_away, table.control.prepare, table.control.begin, table.control.finish):
        before = table.campaign.copy()
        step(table.mission)
        assert table.campaign != before
        table.session.document.undo()
        assert table.campaign == before
        table.session.document.redo()


def test_a_mission_outlasts_the_deletion_of_what_its_stowed_things_refer_to(table):
    table.session.put("Move", replace(table.named("Lurker"), location=PORT))
    table.control.put_away(table.mission)
    table.session.apply(removal(table.campaign, "Delete", map(table.named, ("Gnat", "Port")), {}))
    table.control.begin(table.mission)
    assert table.on_the_map == OWN and not table.said
    assert (table.named("Trap").group, table.named("Lurker").location.system) == ((), "Sorrel")


def test_preparing_another_mission_puts_the_first_away_and_the_map_itself_joins_neither(table):
    table.control.add("Strike")
    assert (table.mission.state, table.on_the_map) == ("ready", set())
    table.session.put("Add", Place(id="World", name="World", system="Sorrel", kind="planet", square=(5.0, 5.0)))
    assert (table.named("Strike").things, table.named("World").known) == ((), "charted")


def test_a_carrier_made_while_preparing_stays_for_the_players_ships_aboard_it(table):
    table.session.put("Add", Ship(id="Ark", name="Ark", berths=2, location=PORT))
    table.session.put("Board", replace(table.ship, aboard="Ark"))
    table.control.put_away(table.mission)
    assert (table.ship.aboard, table.named("Ark").known) == ("Ark", "charted")


@pytest.mark.parametrize("rules", ["ffg", "psiwars", "moo3", "brp"])
def test_a_job_is_a_mission_with_a_destination_and_a_deadline(rules):
    table = Briefing(war(local="plain", interstellar=rules))
    job = missions.bound_for(replace(table.mission, deadline=0.1, known="charted"), table.named("Tansy"))
    table.session.put("Offer", job)
    table.control.put_away(table.mission)
    offer = mission_card(table.session.players(), job.id)
    assert (offer.kind, dict(offer.facts)["Destination"]) == ("Job on offer", "Tansy")
    assert [one.text for one in coming(table.campaign)] == ["Patrol is due"]
    table.control.begin(table.mission)
    assert table.plotter.course.end == Location(system="Tansy")
    table.runner.advance("hour")
    table.runner.place(table.plotter.course.end)
    table.control.finish(table.mission)
    facts = dict(mission_card(table.session.players(), job.id).facts)
    assert (facts["Objectives"], facts["Deadline"]) == ("1 of 1", "Missed by 54 min")


def test_a_job_that_has_been_delivered_is_no_longer_due():
    table = Briefing(war(local="plain", interstellar="jumps"))
    table.session.put("Offer", missions.bound_for(replace(table.mission, deadline=500.0), table.named("Tansy")))
    table.control.put_away(table.mission)
    table.control.begin(table.mission)
    assert [one.text for one in coming(table.campaign)] == ["Patrol is due"]
    table.runner.place(table.plotter.course.end)
    assert coming(table.campaign) == []
