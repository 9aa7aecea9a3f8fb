"""A campaign after a season of play, with every feature in use. All of it grows with the number of systems."""

from random import Random

from msgspec.structs import replace

from navigator.campaign.mission_records import Mission, Objective
from navigator.campaign.parts.fleet_state import Call, Timetable
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Craft, Encounter, Place, Ship, new_id
from navigator.campaign.trips import Course
from navigator.generate.galaxy import generate_galaxy
from navigator.play.mission_things import stowing
from navigator.rulesets import rulebook
from tests.play.table import Table


def by_distance(campaign):
    """The other systems, the nearest to the ship first."""
    home = campaign.systems[campaign.ship.location.system]
    others = (one for one in campaign.systems.values() if one is not home)
    return sorted(others, key=lambda one: (one.x - home.x) ** 2 + (one.y - home.y) ** 2)


def after_a_season(systems, seed=1):
    """For 40 systems: a wing of three, 10 traders, 200 entries in the log, 5 missions, and 8 hidden systems."""
    campaign = generate_galaxy(rulebook(), systems, seed, "ffg", interiors=True)
    random = Random(seed)
    leader = campaign.ship
    wing = [replace(leader, id=f"wingman{n}", name=f"Wingman {n}", leader=leader.id) for n in (1, 2)]
    campaign.apply(campaign.edit("", wing))
    campaign = _with_a_log(campaign, 5 * systems)
    others = by_distance(campaign)
    charted = others[: -systems // 5]
    records = [replace(one, known="hidden") for one in others[len(charted) :]]
    for index, system in enumerate(charted):
        details = (*system.details, ("Shipyard", "yes")) if index % 10 == 9 else system.details
        lore = f"It trades with {random.choice(charted).name}, and has a feud with [[{random.choice(charted).name}]]."
        records.append(replace(system, description=f"{system.description}\n\n{lore}", details=details))
    for n in range(systems // 4):
        calls = tuple(Call(at=Location(system=one.id), wait=168) for one in random.sample(charted[8:], 3))
        timetable = Timetable(calls=calls, loop=True, announced=bool(n % 2))
        records.append(Ship(id=f"trader{n}", name=f"Trader {n}", location=calls[-1].at, timetable=timetable))
    records.append(Craft(id="raider", name="Raider"))
    records += (_mission(n, system) for n, system in enumerate(charted[: systems // 8]))
    campaign.apply(campaign.edit("", records))
    return campaign


def _with_a_log(campaign, entries):
    """A few trips are flown, and then written into the log again and again."""
    table = Table(campaign)
    home = campaign.ship.location.system
    for system in (*(one.id for one in by_distance(campaign)[:3]), home):
        table.plotter.aim(Location(system=system))
        table.runner.go("all", confirmed=True)
    campaign = table.campaign.copy()
    flown = list(campaign.log.values())
    hours = campaign.settings.clock
    again = [
        replace(flown[n % len(flown)], id=new_id(), when=flown[n % len(flown)].when + hours * (n // len(flown)))
        for n in range(len(flown), entries)
    ]
    clock = hours * (entries // len(flown) + 1)
    ships = [replace(one, trip=None, status="ready", location=Location(system=home)) for one in campaign.ships.values()]
    settings = replace(campaign.settings, clock=clock)
    campaign.apply(campaign.edit("", [*again, *ships, settings], campaign.encounters.values()))
    return campaign


def _mission(number, system):
    things = [
        Place(id=f"buoy{number}", name=f"Buoy {number}", system=system.id, kind="nav-point", known="hidden"),
        Encounter(id=f"ambush{number}", name=f"Ambush {number}", system=system.id, group=("raider",) * 4),
    ]
    course = Course(end=Location(system=system.id))
    return Mission(
        id=f"mission{number}",
        name=f"Errand {number}",
        description=f"Fly to {system.name}.",
        known="hidden",
        objectives=(Objective(text=f"Reach {system.name}", target=system.id),),
        course=course,
        stowed=stowing(things, course),
    )
