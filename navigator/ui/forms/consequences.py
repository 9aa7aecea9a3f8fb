"""What else must change when one field of a record does, for the map to go on making sense."""

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.editing.orbits import kept_in_step
from navigator.campaign.mission_records import Mission
from navigator.campaign.naming.secret_names import signposted
from navigator.campaign.own_records import RollTable
from navigator.campaign.parts.fleet_state import Call, Timetable
from navigator.campaign.parts.locations import NAV_SQUARES, Orbit
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Band, Encounter, Faction, Lane, Place, Record, Ship, System, Terrain
from navigator.campaign.space.indexes import Galaxy, places_in
from navigator.campaign.space.whereabouts import title_of
from navigator.errors import NavigatorError
from navigator.homebrew.tables import dice_for, fault_in


def following(campaign: Campaign, record: Record, field: str) -> list[Record]:
    """The record with its changed field, and any others that follow it."""
    match campaign.get(record.id), record, field:
        case System(), System() as system, "name":
            return [system, *_signposts(campaign, system)]
        case Lane() as before, Lane() as lane, "a" | "b" if lane != before:
            if lane.a == lane.b:
                raise NavigatorError("A lane joins two different systems.")
            return [replace(lane, **{f"{field}_point": ""})]
        case Place() as before, Place() as place, "parent" if place != before:
            return [_rehung(campaign, before, place)]
        case Place() as before, Place(orbit=Orbit() as orbit) as place, "in_roche" if place != before and place.parent:
            limit = campaign.places[place.parent].roche_km
            radius = round(orbit.radius / limit, 3) if place.in_roche else round(orbit.radius * limit, 0)
            return [replace(place, orbit=replace(orbit, radius=radius))]
        case Place(orbit=None), Place(orbit=Orbit()) as place, "orbit" if place.parent and not place.in_roche:
            return [replace(place, orbit=next_satellite_orbit(campaign, campaign.places[place.parent]))]
        case Place() as before, Place() as place, "orbit" | "motion" | "roche_km":
            return kept_in_step(campaign, before, place)
        case _, Place(main=True) as world, "main":
            others = [one for one in places_in(campaign, world.system) if one.main and one.id != world.id]
            return [world, *(replace(one, main=False) for one in others)]
        case System() as before, System() as system, "star" | "mass":
            return kept_in_step(campaign, before, system)
        case Terrain(shape=None), Terrain(shape=Circle()) as terrain, "shape":
            return [replace(terrain, shape=Circle((NAV_SQUARES / 2, NAV_SQUARES / 2), 8.0))]
        case Terrain() as before, Terrain(band=Band()) as terrain, "band" | "parent":
            if not before.band or bool(before.parent) != bool(terrain.parent):  # AU are no use as km
                return [replace(terrain, band=Band(70_000.0, 120_000.0) if terrain.parent else Band(2.0, 3.0))]
        case _, Encounter() as encounter, "place" if encounter.place:
            return [replace(encounter, system=campaign.places[encounter.place].system)]
        case Encounter() as before, Encounter() as encounter, "system" if encounter != before:
            return [replace(encounter, place="")]
        case _, RollTable(rows=[_, *_]) as table, "rows" if fault_in(
            table.dice, spans := [span for span, _ in table.rows]
        ):
            return [replace(table, dice=dice_for(spans))]
        case _, RollTable(use="encounter", chance=0) as table, "use":
            return [replace(table, chance=25)]
        case Mission(), Mission(state="done") as mission, "debrief":
            return [replace(mission, told=mission.debrief)]
        case Place() as before, Place(signpost=True) as place, "name" if place.name != before.name:
            return [replace(place, signpost=False)]
        case _, Ship() as ship, "hunts" if ship.hunts == ship.id:
            raise NavigatorError("A ship cannot hunt itself.")
        case Faction(), Faction() as faction, "hostile_to":
            return _hostilities(campaign, faction)
        case Ship(timetable=None), Ship(timetable=Timetable(calls=())) as ship, "timetable":
            return [replace(ship, timetable=Timetable(calls=(Call(at=ship.location),)))]
        case Ship() as before, Ship() as ship, "status" if ship.status != before.status:
            if ship.trip and ship.trip.flight and ship.status != "destroyed":
                raise NavigatorError("The ship is in the middle of a stage. Stop it first, from the Travel menu.")
            if ship.status == "under-way":
                raise NavigatorError("A ship gets under way when its trip is rolled.")
            return [replace(ship, believed=ship.location if ship.status == "lost" else None)]
    return [record]


def next_satellite_orbit(campaign: Campaign, planet: Place) -> Orbit:
    """Further out than the others, and in the next quadrant."""
    moons = [one for one in places_in(campaign, planet.system) if one.parent == planet.id and one.orbit]
    radii = [one.orbit.radius * (planet.roche_km if one.in_roche else 1) for one in moons if one.orbit]
    return Orbit(len(moons) % 4 + 1, round(max(radii, default=0.0), -3) + 200_000.0)


def _signposts(campaign: Campaign, system: System) -> list[Place]:
    """Jump points that are named for the system take its new name, unless that is a secret."""
    if system.known != "charted" or not system.name:
        return []
    lanes = (campaign.lanes[id] for id in campaign.index(Galaxy).lanes_at(system.id))
    ends = (lane.b_point if lane.a == system.id else lane.a_point for lane in lanes if lane.known == "charted")
    points = map(campaign.places.get, ends)
    return [signposted(point, system) for point in points if point and point.signpost]


def _rehung(campaign: Campaign, before: Place, place: Place) -> Place:
    """A new satellite gets an orbit in km; one set free stays where its planet is."""
    if not place.parent:
        planet = campaign.places[before.parent]
        return replace(
            place, square=place.square or planet.square, orbit=planet.orbit, motion=planet.motion, in_roche=False
        )
    if any(one.parent == place.id for one in places_in(campaign, place.system)):
        raise NavigatorError(f"{title_of(place)} has satellites of its own, so it cannot be one.")
    orbit = next_satellite_orbit(campaign, campaign.places[place.parent])
    return place if before.parent else replace(place, square=None, orbit=orbit, motion=None, in_roche=False)


def _hostilities(campaign: Campaign, faction: Faction) -> list[Record]:
    """Peace, too, runs both ways."""
    enemies = tuple(id for id in dict.fromkeys(faction.hostile_to) if id != faction.id)
    friends = [one for one in campaign.factions.values() if faction.id in one.hostile_to and one.id not in enemies]
    calmed = [replace(one, hostile_to=tuple(id for id in one.hostile_to if id != faction.id)) for one in friends]
    return [*calmed, replace(faction, hostile_to=enemies)]
