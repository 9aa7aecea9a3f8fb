"""A small campaign with one of everything, secrets included, and a ruleset with fields of every kind."""

import base64
from typing import Annotated

from msgspec import Struct, inspect
from msgspec.structs import replace

from navigator.campaign import records as r
from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import ALL, CHARTED, GM, RuleFields, Value, about, fields_of
from navigator.campaign.parts.locations import Location, Orbit, Track
from navigator.campaign.parts.shapes import Belt, Circle, Polygon
from navigator.campaign.trips import Account, Course, Line, Trip
from navigator.rulesets import rulebook
from navigator.travel.ruleset import Rulebook, Ruleset

MARKER = "XYZZY"
PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg=="
)


class Beacon(Value, frozen=True):
    target: Annotated[str, about("Points to", ALL, refers="systems")]
    cipher: Annotated[str, about("Cipher", GM)] = ""


class Lore(RuleFields, frozen=True):
    ruleset = "lore"
    glow: Annotated[int, about("Glow", ALL)] = 0
    tariff: Annotated[float, about("Tariff", CHARTED)] = 1.5
    curse: Annotated[str, about("Curse", GM)] = ""
    beacons: Annotated[tuple[Beacon, ...], about("Beacons", CHARTED)] = ()
    undecided: str = ""


class LoreRules(Ruleset):
    id = name = "lore"
    fields = dict.fromkeys([r.System, r.Ship, r.Settings], Lore)

    def stage(self, campaign, ship, step):
        raise NotImplementedError


def rules():
    return Rulebook({**rulebook().rulesets, "lore": LoreRules()})


def at(system, place=""):
    return Location(system=system, place=place)


def world():
    flown = Track(view="nav", system="veyra", points=((96.0, 87.0), (27.0, 27.0)))
    told = Account(
        ship="Kestrel", title="Transit", origin="Harrow", destination="Gate", roll="d% 22", outcome="Success",
        tone="good", hours=2.5, fuel=18.0, track=flown, lines=(Line("Hull damage", "12", sources=("rads",)),),
    )  # fmt: skip
    jumped = Account(
        ship="Kestrel", title="Jump", origin="Oss", destination="Veyra", outcome="Arrived", hours=2.0, fuel=5.0,
        track=Track(view="galaxy", points=((10.0, 2.0), (0.0, 0.0))),
    )  # fmt: skip
    snooped = Account(ship="Kestrel", title="Transit", track=replace(flown, system="nyx"))
    records = [
        r.System(id="veyra", name="Veyra", x=0.0, y=0.0, description="A busy port.", shared=(("Law", "Strict"),)),
        r.System(id="oss", name="Oss", x=10.0, y=2.0, star="red"),
        r.System(id="tarn", name="Tarn", x=4.0, y=-6.0, star="blue"),
        r.System(id="blip", name="Smugglers' Rest", x=5.0, y=8.0, known="detected", star="white"),
        r.System(id="nyx", name="Nyx", x=-40.0, y=30.0, known="hidden"),
        r.Lane(id="main", a="veyra", b="oss", kind="major", a_point="gate"),
        r.Lane(id="spur", a="veyra", b="tarn", a_point="cache"),
        r.Lane(id="faint", a="oss", b="blip", b_point="den"),
        r.Lane(id="dark", a="veyra", b="nyx"),
        r.Lane(id="sly", a="oss", b="tarn", known="hidden"),
        r.Place(id="sun", name="Veyra A", system="veyra", kind="star", square=(50.0, 50.0), orbit=Orbit(1, 0.0)),
        r.Place(id="harrow", name="Harrow", system="veyra", kind="planet", square=(96.0, 87.0), orbit=Orbit(3, 1.009)),
        r.Place(id="tithe", name="Tithe", system="veyra", kind="moon", parent="harrow", orbit=Orbit(2, 380_000.0)),
        r.Place(id="gate", name="Gate", system="veyra", kind="jump-point", square=(27.0, 27.0), orbit=Orbit(1, 9.0)),
        r.Place(id="echo", name="Derelict", system="veyra", kind="base", square=(70.0, 20.0), known="detected"),
        r.Place(id="cache", name="Cache", system="veyra", kind="planet", square=(12.0, 80.0), known="hidden"),
        r.Place(id="mote", name="Mote", system="veyra", kind="moon", parent="cache", orbit=Orbit(1, 9000.0)),
        r.Place(id="den", name="Den", system="blip", kind="base", square=(5.0, 5.0)),
        r.Place(id="lair", name="Lair", system="nyx", kind="base", square=(9.0, 9.0)),
        r.Terrain(
            id="belt", name="The Scree", system="veyra", kind="asteroid-belt", band=r.Band(2.0, 3.2),
            shape=Belt((50.0, 50.0), 18.0, 24.0),
        ),
        r.Terrain(id="rads", system="veyra", kind="radiation-belt", shape=Circle((60.0, 55.0), 9.0), known="hidden"),
        r.Terrain(id="ring", system="veyra", kind="dense-dust", parent="cache", band=r.Band(100.0, 200.0)),
        r.Faction(id="league", name="The League", colour="#5aa0e0", hostile_to=("cabal",)),
        r.Faction(id="cabal", name="The Cabal", known="hidden"),
        r.Region(
            id="reach", name="League Space", kind="territory", faction="league",
            shape=Polygon(((-3.0, -8.0), (12.0, -3.0), (12.0, 5.0), (-3.0, 3.0))),
        ),
        r.Region(id="claim", name="The Claim", kind="territory", faction="cabal", shape=Circle((5.0, 8.0), 2.0)),
        r.Ship(
            id="kestrel", name="Kestrel", location=at("veyra", "gate"), crewed=True, faction="league",
            trip=Trip(course=Course(end=at("nyx"))),
        ),
        r.Ship(id="shadow", name="Shadow", location=at("veyra", "harrow"), known="hidden", faction="cabal"),
        r.Craft(id="raider", name="Raider"),
        r.Encounter(id="ambush", name="Ambush", system="veyra", place="gate", group=("raider",)),
        r.Journey(id="plan", name="To Nyx", course=Course(end=at("nyx"))),
        r.LogEntry(id="z-first", when=0.0, truth=jumped, told=jumped),
        r.LogEntry(id="m-second", when=2.0, truth=told, told=told, inputs={"dc": 33}),
        r.LogEntry(id="quiet", when=3.0, truth=Account(ship="Shadow")),
        r.LogEntry(id="a-third", when=5.0, truth=snooped, told=snooped),
        r.Picture(id="chart", data=PIXEL),
        r.Picture(id="plans", data=PIXEL + b"secret"),
        r.Backdrop(id="sky", picture="chart", x=-2.0, y=-2.0, width=1.0),
        r.Backdrop(id="blueprint", picture="plans", system="nyx", view="nav"),
        r.Pin(id="pin", name="Trap here", location=at("veyra", "gate")),
        r.Handout(id="handout", charted=("veyra",)),
    ]  # fmt: skip
    return Campaign(r.Settings(id="campaign", name="The Veyra Run", active_ship="shadow", clock=7.0), records)


def changed(campaign, id, **values):
    edit = campaign.edit("Change", [replace(campaign.get(id), **values)])
    campaign.apply(edit)
    return edit


def marked(value, rulebook, secret=False, charted=True):
    """With the marker in every piece of free text that the declarations make secret."""
    changes = {}
    for field in fields_of(type(value)):
        held = getattr(value, field.name)
        hush = secret or not (field.seen is ALL or (charted and field.seen is CHARTED))
        if field.name == "rules":
            for ruleset in rulebook.rulesets.values():
                if schema := ruleset.fields.get(type(value)):
                    value = marked(schema.of(value), rulebook, secret, charted).on(value)
            changes["rules"] = value.rules | {"unheard-of": {"plot": MARKER}}
        elif isinstance(held, Struct):
            changes[field.name] = marked(held, rulebook, hush, charted)
        elif held and isinstance(held, tuple) and isinstance(held[0], Struct):
            changes[field.name] = tuple(marked(item, rulebook, hush, charted) for item in held)
        elif not hush or field.refers or field.name == "id" or field.editor in ("none", "colour"):
            continue
        elif isinstance(field.type, inspect.StrType) and held is not None:
            changes[field.name] = f"{held} {MARKER}"
        elif field.name in ("details", "shared"):
            changes[field.name] = (*held, (MARKER, MARKER))
        elif field.name in ("inputs", "values"):
            changes[field.name] = held | {MARKER: MARKER}
        elif field.name == "sources":
            changes[field.name] = (*held, MARKER)
    return replace(value, **changes)


# What is not hidden itself, but cannot stand without something that is.
FALLEN = {"dark", "mote", "ring", "den", "lair", "blueprint"}


def marked_world(rulebook):
    campaign = world()

    def mark(record):
        known = "hidden" if record.id in FALLEN else getattr(record, "known", "charted")
        return marked(record, rulebook, known == "hidden", known == "charted")

    return Campaign(mark(campaign.settings), map(mark, campaign))
