"""A small campaign with every feature and no secret at all. The crew's best way to C is by B, and the next is by D."""

from msgspec.structs import replace

from navigator.campaign import records as r
from navigator.campaign.campaign import Campaign
from navigator.campaign.mission_records import Mission, Objective
from navigator.campaign.parts.fleet_state import Call, Sensors, Timetable
from navigator.campaign.parts.locations import Location, Orbit
from navigator.campaign.parts.own_parts import Hazard, Store
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.trips import Account, Line
from navigator.homebrew.adoption import adopting
from navigator.homebrew.files import preset
from tests.play.twins.secrets import with_a_secret_field
from tests.players.world import PIXEL
from tests.travel.sectors import at

RULES = ["jumps", "psiwars", "ffg", "moo3", "brp", "own"]
_ACE = {"wcrpg": {"piloting": 60}}


def _place(id, x, y, kind, orbit):
    return r.Place(id=id, name=f"{id} {kind}", system=id[0], kind=kind, square=(x, y), orbit=Orbit(1, orbit))


def open_world(rules="jumps"):
    port = at("A-port")
    rounds = Timetable(calls=(Call(at=at("C"), wait=2.0), Call(at=at("A"))), departs=3.0, loop=True, announced=True)
    told = Account(title="Transit", outcome="Arrived", lines=(Line("Hull damage", "3"),))
    points = {"B": (1.0, 0.0), "A": (0.0, 0.0), "C": (2.0, 0.0), "D": (1.0, 1.4)}
    records = [
        *(r.System(id=id, name=f"Star {id}", x=x, y=y) for id, (x, y) in points.items()),
        r.Lane(id="BC", a="B", b="C", kind="major"),
        r.Lane(id="AB", a="A", b="B", kind="major", a_point="A-gate"),
        r.Lane(id="AD", a="A", b="D", rules={"jumps": {"hours": 9.0}}),
        r.Lane(id="DC", a="D", b="C"),
        _place("A-nav", 40.0, 50.0, "nav-point", 2.0),
        _place("A-port", 10.0, 50.0, "base", 1.0),
        _place("A-gate", 60.0, 50.0, "jump-point", 3.0),
        _place("C-world", 50.0, 55.0, "planet", 1.0),
        r.Terrain(id="dust", name="The Veil", system="A", kind="diffuse-dust", shape=Circle((25.0, 50.0), 6.0)),
        r.Region(id="mines", name="The Field", hazard=Hazard(name="Mines", modifier=-1), shape=Circle((1.5, 0.0), 0.2)),
        r.Faction(id="league", name="The League"),
        r.Faction(id="clans", name="The Clans", hostile_to=("league",)),
        r.Ship(id="friend", name="Tender", location=Location(system="A", square=(5.0, 5.0)), faction="league"),
        r.Ship(
            id="ship", name="Kestrel", pilot="Hunter", location=port, crewed=True, faction="league", rules=_ACE,
            sensors=Sensors(), stores=(Store(name="Air", left=90.0, per_day=1.0),),
        ),
        r.Ship(id="wing", name="Lark", location=port, crewed=True, leader="ship", faction="league", rules=_ACE),
        r.Ship(id="carrier", name="Ark", location=port, berths=3, faction="league"),
        r.Ship(id="spare", name="Wren", location=port, crewed=True, aboard="carrier", home="carrier"),
        r.Ship(id="liner", name="Packet", location=at("A"), faction="league", timetable=rounds),
        r.LogEntry(id="earlier", when=0.0, ship="ship", truth=told, told=told),
        r.Picture(id="chart", data=PIXEL),
        r.Backdrop(id="sky", picture="chart", width=1.0),
        Mission(id="job", name="The Run", description="Take it to the far star.", objectives=(Objective(text="Go"),)),
    ]  # fmt: skip
    local = "wcrpg" if rules == "jumps" else "plain"
    settings = r.Settings(
        id="twins", active_ship="ship", local=local, interstellar="jumps" if rules == "own" else rules
    )
    campaign = Campaign(settings, records)
    if rules == "own":
        campaign.apply(campaign.edit("", adopting(campaign, with_a_secret_field(preset("swn")))))
    return campaign


def crowded_world(rules):
    """The same, with secrets that the crew may well come across."""
    campaign = open_world(rules)
    prowl = Timetable(calls=(Call(at=at("A-nav"), wait=1.0), Call(at=Location(system="A", square=(99.0, 99.0)))))
    secrets = [
        r.System(id="E", name="Star E", x=1.0, y=-1.0, known="hidden"),
        r.Lane(id="BE", a="B", b="E"),
        r.Place(id="A-den", name="The Den", system="A", kind="base", square=(45.0, 70.0), known="detected"),
        r.Terrain(id="rads", system="A", kind="radiation-belt", shape=Circle((50.0, 50.0), 4.0), known="hidden"),
        r.Craft(id="corsair", name="Corsair", faction="clans"),
        r.Ship(
            id="raider", name="Raider", location=Location(system="A", square=(40.0, 90.0)), faction="clans",
            known="hidden", sensors=Sensors(nav=20.0), timetable=prowl, berths=1,
        ),
        r.Encounter(id="trap", name="Trap", shown_as="Corsairs", system="A", place="A-gate", group=("corsair",)),
        replace(campaign.systems["D"], notes="The duke hides here.", details=(("Ally", "Clans"),)),
    ]  # fmt: skip
    campaign.apply(campaign.edit("", secrets))
    return campaign
