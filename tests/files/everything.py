"""A small campaign that holds every kind of record."""

from navigator.campaign import records as r
from navigator.campaign import trips as t
from navigator.campaign.campaign import Campaign
from navigator.campaign.mission_records import Mission, Objective
from navigator.campaign.note_records import NoteFolder, NoteRead, PartRead
from navigator.campaign.own_records import RollTable
from navigator.campaign.parts.locations import Location, Orbit, Track
from navigator.campaign.parts.shapes import Belt, Circle, Polygon

HARROW = Location(system="veyra", place="harrow")
GATE = Location(system="veyra", place="gate")


def everything():
    track = Track(view="nav", system="veyra", points=((27.0, 27.0), (90.0, 40.0)), shares=(0.0, 1.0))
    course = t.Course(end=Location(system="oss"), via=(GATE,), avoid=("veil",), ticks={"belt": False})
    hit = t.Event(hour=1.0, text="Struck", kind="hazard", effects=(t.Effect(field="hull", add=-5.0),), halt=GATE)
    result = t.Result(outcome="failure", hours=2.5, fuel=13.0, events=(hit,), pace=(t.Beat(2.5, 1.0, 13.0),))
    transit = t.Step(ruleset="wcrpg", kind="transit", start=HARROW, end=GATE)
    jump = t.Step(ruleset="jumps", kind="jump", start=GATE, end=course.end, hops=(t.Hop("veyra", "oss", "run"),))
    flight = t.Flight(step=transit, track=track, result=result, entry="first", flown=0.5)
    account = t.Account(
        ship="Kestrel", title="Transit", lines=(t.Line("DC", "33", sources=("long gone",)),), track=track
    )
    options = {"not-installed": {"warp": [1, {"deep": None}]}}
    return Campaign(
        r.Settings(id="campaign", name="Everything", active_ship="kestrel", clock=0.5, rules=options),
        [
            r.System(id="veyra", name="Veyra", x=0.0, y=0.0, notes='Two lines,\nwith "quotes" and 星 🚀'),
            r.System(id="oss", name="Oss", x=5.5, y=-2.0, star="red", known="detected", details=(("Pop", "9"),)),
            r.Lane(id="run", a="veyra", b="oss", a_point="gate", b_point="door", rules={"jumps": {"hours": 2.0}}),
            r.Place(
                id="harrow", name="Harrow", system="veyra", kind="planet", square=(27.0, 27.0), orbit=Orbit(3, 1.0)
            ),
            r.Place(id="tithe", name="Tithe", system="veyra", kind="moon", parent="harrow", orbit=Orbit(1, 4e5)),
            r.Place(id="gate", name="Gate", system="veyra", kind="jump-point", square=(90.0, 40.0)),
            r.Place(id="door", name="Door", system="oss", kind="jump-point", square=(5.0, 60.0), known="hidden"),
            r.Terrain(id="belt", system="veyra", kind="asteroid-belt", shape=Belt((50.0, 50.0), 20.0, 24.0)),
            r.Terrain(id="ring", system="veyra", kind="dense-dust", parent="harrow", band=r.Band(1e4, 5e4)),
            r.Region(id="veil", name="The Veil", kind="nebula", shape=Circle((3.0, 3.0), 2.0)),
            r.Region(id="march", kind="territory", faction="league", shape=Polygon(((0, 0), (4, 0), (0, 4)))),
            r.Faction(id="league", name="League", hostile_to=("raiders",)),
            r.Faction(id="raiders", name="Raiders", colour="#e8705f"),
            r.Ship(
                id="kestrel",
                name="Kestrel",
                crewed=True,
                faction="league",
                status="under-way",
                location=Location(system="veyra", square=(39.6, 29.6)),
                trip=t.Trip(course=course, flight=flight, ahead=(jump,)),
            ),
            r.Ship(id="tender", name="Tender", location=Location(system="veyra", place="tithe", surface="12N 40E")),
            r.Craft(id="dart", name="Dart", si=90, faction="raiders"),
            r.Encounter(id="ambush", name="Ambush", system="veyra", place="gate", group=("dart", "dart")),
            r.Journey(id="errand", name="Errand", course=course),
            r.LogEntry(
                id="first",
                when=0.0,
                ship="kestrel",
                truth=account,
                told=t.Account(title="Transit"),
                inputs={"dice": [47]},
            ),
            r.Picture(id="hash", data=b"\x89PNG\r\n\x00\xff"),
            r.Backdrop(id="poster", picture="hash", system="veyra", view="nav"),
            r.Pin(id="pin", name="Wreck", location=Location(point=(1.0, 2.0))),
            r.Handout(id="handout", charted=("veyra",), detected=("oss",)),
            RollTable(id="mishaps", name="Mishaps"),
            Mission(id="patrol", name="Patrol", objectives=(Objective(text="Reach the gate", target="gate"),)),
            NoteFolder(id="lore", path="Lore", read=(NoteRead("Veyra.md", "veyra", (PartRead("notes", "Old"),)),)),
        ],
    )
