"""An encounter's sheet, from Use to Resume."""

import pytest
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.fleet_state import Call, Timetable
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Craft, Encounter, Faction, Place, Settings, Ship, System
from navigator.files.format import encode
from navigator.files.samples import SAMPLES
from navigator.geometry.markers import tokens_on_the_map
from navigator.play import fights
from navigator.play.fight_control import FightControl
from navigator.play.fight_warnings import warnings
from navigator.play.fleet import Fleet
from navigator.travel.fly import encounters
from tests.play.table import Table

HOME = Location(system="Sorrel", place="Home")
GNAT = Craft(
    id="Gnat", name="Gnat", si=90, values={"speed": 160.0, "full_shields": 40, "full_armor": 30, "full_hull": 20}
)


def patrol(*others):
    """Twenty squares out to the ambush, twenty on to Far and forty back, at five squares to a point of fuel."""

    def fighter(name, technology, **fields):
        rules = {"wcrpg": {"piloting": 80, "stealth": 200, "technology": technology}}
        return Ship(id=name, name=name, crewed=True, location=HOME, fuel=30, tank=30, rules=rules, **fields)

    spots = {"Home": 10.0, "Mid": 30.0, "Far": 50.0}
    kinds = {"Home": "base"}
    return Campaign(
        Settings(id="war", active_ship="Ash"),
        [
            System(id="Sorrel", name="Sorrel", x=0, y=0),
            *(
                Place(id=n, name=n, system="Sorrel", kind=kinds.get(n, "nav-point"), square=(x, 10.0))
                for n, x in spots.items()
            ),
            fighter("Ash", 40),
            fighter("Birch", 60, leader="Ash", pilot="Bee"),
            GNAT,
            Encounter(
                id="Trap", name="Trap", notes="Paid by the admiral", system="Sorrel", place="Mid", group=("Gnat",) * 3
            ),
            *others,
        ],
    )


class Fighting(Table):
    def __init__(self, campaign):
        super().__init__(campaign)
        self.control = FightControl(self.runner)

    def fly_into_the_trap(self):
        self.plot_to("Far")
        self.plotter.go_on_to(HOME)
        self.roll("50")
        self.session.record(fights.opened(self.campaign, self.named("Trap")))
        return self

    def write(self, index, **changes):
        rows = list(self.control.encounter.fight.rows)
        rows[index] = replace(rows[index], **changes)
        self.control.write(replace(self.control.encounter.fight, rows=tuple(rows)))

    @property
    def warned(self):
        return [line.text for line in warnings(self.session.rulebook, self.campaign, self.control.encounter)]

    @property
    def tokens(self):
        return tokens_on_the_map(self.session.players())


@pytest.fixture
def table():
    return Fighting(patrol()).fly_into_the_trap()


def test_an_encounter_stays_open_through_saving_and_holds_up_the_clock(table):
    table.write(2, fate="destroyed")
    table.write(1, damage=250)
    table.reopen()
    hour = table.campaign.settings.clock
    table.runner.advance("hour")
    assert table.campaign.settings.clock == hour and table.runner.held_up
    assert [(met.name, len(met.craft)) for met in table.tokens] == [("2 × Gnat", 2)]
    assert table.control.encounter.fight.rows[1].damage == 250 and table.named("Birch").shields == 200
    assert b"admiral" not in encode(table.session.players()) and b"Trap" not in encode(table.session.players())


def test_resume_applies_the_sheet_passes_its_time_and_flies_the_rest_as_one_step(table):
    untouched = Fighting(patrol()).fly_into_the_trap()
    untouched.control.finish(fly_on=True)
    table.write(1, damage=450, fuel=3.0)
    table.control.write(replace(table.control.encounter.fight, hours=0.5))
    before = table.campaign.copy()
    table.control.finish(fly_on=True)
    birch = table.named("Birch")
    assert (birch.location, birch.armor, birch.hull, birch.fuel) == (HOME, 0, 150, 30 - 80 / 5 - 3)
    assert table.campaign.settings.clock == pytest.approx(untouched.campaign.settings.clock + 0.5)
    assert (table.named("Trap").state, table.tokens) == ("over", [])
    table.session.document.undo()
    assert table.campaign == before


def test_other_ships_fly_on_while_the_fight_takes_its_time():
    start, end = (Location(system="Sorrel", square=(x, 90.0)) for x in (0.0, 90.0))
    tug = Ship(id="Tug", name="Tug", location=start, speed=50, timetable=Timetable(calls=(Call(at=end),)))
    table = Fighting(patrol(tug)).fly_into_the_trap()
    ours, theirs = table.ship.location, table.named("Tug").location
    table.control.write(replace(table.control.encounter.fight, hours=1.0))
    table.control.finish(fly_on=False)
    assert (table.ship.location, table.ship.status) == (ours, "under-way")
    assert table.named("Tug").location.square[0] - theirs.square[0] == pytest.approx(50 * 3600 / 10_000, abs=0.5)


@pytest.mark.parametrize("row", [{"damage": 600}, {"fate": "destroyed"}, {"fate": "ejected"}])
def test_a_leader_who_is_lost_leaves_a_wreck_and_the_wing_flies_home(table, row):
    table.write(0, **row)
    table.control.finish(fly_on=True)
    ash = table.named("Ash")
    assert (ash.status, ash.trip) == ("destroyed", None) and ash.location != HOME
    assert (table.ship.name, table.ship.location, table.ship.status) == ("Birch", HOME, "ready")


def test_the_gm_is_warned_of_a_ship_that_can_no_longer_get_home(table):
    assert not table.warned  # It has 26 left: 12 would finish the course, and 4 would take it straight home.
    table.write(1, fuel=14.0)
    assert not table.warned
    table.write(1, fuel=15.0)
    assert table.warned == ["Bee would run dry on this course, but can still turn for Home."]
    table.write(1, fuel=23.0)
    assert table.warned == ["Bee can no longer reach Home: 1 fuel short."]
    table.write(1, fate="ejected")
    assert not table.warned


def test_survivors_are_kept_as_ships_with_their_damage(table):
    table.write(2, keep=True, damage=55)
    table.write(3, keep=True, fate="fled")
    table.write(4, keep=True, damage=90)
    table.control.finish(fly_on=False)
    kept = [(one.name, one.known, one.armor, one.speed) for one in table.campaign.ships.values() if not one.crewed]
    assert kept == [("Gnat 1", "charted", 15, 160), ("Gnat 2", "hidden", 30, 160)]
    assert table.ship.name == "Ash"


@pytest.mark.parametrize(("roll", "shown"), [("60", ["SI 90 · 160 kps · shields 40 · armor 30 · hull 20"]), ("61", [])])
def test_one_technology_check_at_the_best_dc_shows_the_crew_what_they_face(table, roll, shown):
    table.control.scan(roll)
    table.control.scan("00")
    assert table.said[-1] == "The Technology Check has been made for this encounter."
    assert [line.value for line in table.tokens[0].figures] == shown


def test_craft_of_a_hidden_faction_and_a_hidden_wingman_stay_unnamed_to_the_end():
    spy = Ship(id="Spy", name="Spy", known="hidden", location=HOME, leader="Ash")
    table = Fighting(
        patrol(spy, Faction(id="cabal", known="hidden"), replace(GNAT, faction="cabal"))
    ).fly_into_the_trap()
    table.control.scan("00")
    table.write(2, damage=5)
    table.write(3, fate="destroyed")
    table.write(4, keep=True)
    table.control.finish(fly_on=True)
    told = encode(table.session.players())
    assert b"Spy" not in told and b"Gnat" not in told and b"Unidentified craft" in told


def test_meeting_a_ship_opens_the_same_sheet():
    raider = Ship(id="Raider", name="Raider", known="hidden", location=Location(system="Sorrel", place="Far"))
    table = Fighting(patrol(raider, Encounter(id="Trap", state="over")))
    table.plot_to("Far")
    table.roll("50")
    Fleet(table.plotter).answer(encounters.waiting(table.campaign)[0], "charted")
    rows = table.control.encounter.fight.rows
    assert [(row.ship, row.opposing) for row in rows] == [("Ash", False), ("Birch", False), ("Raider", True)]
    table.write(2, fate="destroyed")
    table.control.finish(fly_on=True)
    assert table.named("Raider").status == "destroyed" and not table.control.encounter


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_game_has_the_sheet_and_only_one_has_a_technology_check(sample):
    table = Fighting(sample)
    ship = table.ship.id
    table.session.put("Plan", GNAT, trap := Encounter(id="Trap", group=("Gnat",)))
    table.session.record(fights.opened(table.campaign, trap))
    best = fights.lookout(table.session.rulebook, table.campaign, table.control.encounter)
    assert bool(best) == (table.campaign.settings.local == "wcrpg")
    hour = table.campaign.settings.clock
    table.write(0, damage=7, fate="destroyed")
    table.control.write(replace(table.control.encounter.fight, hours=0.25, line="It was over quickly."))
    table.control.finish(fly_on=True)
    assert (table.campaign.ships[ship].status, table.campaign.settings.clock) == ("destroyed", hour + 0.25)
    assert "It was over quickly." in [entry.story for entry in table.session.players().log.values()]


def test_a_hunter_catches_the_wing_and_gives_up_once_it_has_fled():
    lair = Location(system="Sorrel", square=(10.0, 30.0))
    wolf = Ship(id="Wolf", name="Wolf", notes="It wants Ash alive", location=lair, rules={"wcrpg": {"piloting": 200}})
    table = Fighting(patrol(wolf))
    Fleet(table.plotter).set_hunt(wolf, table.ship)
    table.runner.advance("hour")
    Fleet(table.plotter).answer(encounters.waiting(table.campaign)[0], "charted")
    assert table.control.encounter.notes == "It wants Ash alive"
    table.write(2, fate="fled")
    table.control.finish(fly_on=True)
    assert not table.named("Wolf").hunts
