"""The life of a mission: it is prepared, put away, begun, flown and finished. Each step is one edit."""

from collections.abc import Iterator
from itertools import takewhile

import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.editing.references import Schemas
from navigator.campaign.fleet import wing_of
from navigator.campaign.mission_records import MOST_OBJECTIVES, Mission, Objective, ObjectiveState, Return, Stowed
from navigator.campaign.parts.shapes import distance_to_lines
from navigator.campaign.records import Encounter, LogEntry, Place, Record, Settings, Ship, System, Thing, new_id
from navigator.campaign.space.whereabouts import location_of, title_of
from navigator.campaign.trips import Course
from navigator.errors import NavigatorError
from navigator.play import mission_things
from navigator.play.mission_things import being_prepared, end_of, things_of
from navigator.players.put_away import remembering_finds
from navigator.travel.fly import sortie_log
from navigator.travel.fly.encounters import PASSING
from navigator.travel.fly.harm import LAYERS
from navigator.travel.fly.pace import INSTANT
from navigator.travel.tracks import calls_at

_WRITTEN = ("name", "description", "notes")


def why_not_now(campaign: Campaign) -> str:
    """Why no ship may fly. The hazards and ambushes of a mission that has not begun would strike it."""
    mission = being_prepared(campaign)
    return (
        f"{title_of(mission)} is being prepared. Begin it, or put it away, before any time passes." if mission else ""
    )


def in_hand(campaign: Campaign) -> Mission | None:
    """The one that the evening is about: being prepared, else under way, else the next that is ready."""
    order = ("preparing", "active", "ready")
    current = (mission for mission in campaign.missions.values() if mission.state in order)
    return min(current, key=lambda mission: order.index(mission.state), default=None)


def on_its_mission(campaign: Campaign) -> Campaign:
    """A sample as a newcomer should first see it: with the ship of its mission as the active one."""
    if (mission := in_hand(campaign)) and mission.ship:
        campaign.apply(campaign.edit("", [replace(campaign.settings, active_ship=mission.ship)]))
    return campaign


def course_of(campaign: Campaign, mission: Mission) -> Course | None:
    """A job that has only a destination is flown straight there."""
    end = campaign.get(mission.destination)
    return mission.course or (Course(end=location_of(end)) if isinstance(end, Place | System) else None)


def drafted(campaign: Campaign, name: str, schemas: Schemas) -> Edit:
    """A new mission, open for preparing. It comes first in the edit."""
    mission = Mission(id=new_id(), name=name, known="hidden", state="preparing")
    return campaign.edit(f"Add {name}", [mission]).then(_make_room(campaign, mission, schemas))


def laid_out(campaign: Campaign, mission: Mission, schemas: Schemas) -> Edit:
    """Its things come onto the GM's map to be worked on."""
    _require(mission, "ready")
    mission, things = mission_things.set_out(campaign, mission, schemas)
    edit = campaign.edit(f"Prepare {title_of(mission)}", [replace(mission, state="preparing", stowed=None), *things])
    return edit.then(_make_room(campaign, mission, schemas))


def put_away(campaign: Campaign, mission: Mission, schemas: Schemas) -> Edit:
    _require(mission, "preparing")
    things = things_of(campaign, mission)
    staying = mission_things.staying(campaign, things)
    things = [one for one in things if one not in staying]
    edit, after = mission_things.taken_off(campaign, mission, things, schemas)
    after = replace(after, state="ready", stowed=mission_things.stowing(things, mission.course))
    edit = campaign.edit(f"Put away {title_of(mission)}", [_charted(ship) for ship in staying]).then(edit)
    return edit.then(campaign.edit("", [after]))


def begun(campaign: Campaign, mission: Mission, schemas: Schemas) -> Edit:
    """Its things appear, the players learn those that the briefing names, and its ship becomes the active one."""
    _require(mission, "preparing", "ready")
    things = things_of(campaign, mission)
    if mission.state == "ready":
        mission, things = mission_things.set_out(campaign, mission, schemas)
    staying = mission_things.staying(campaign, things)
    own = [one for one in things if one not in staying]
    leader = campaign.ships.get(mission.ship) or campaign.ship
    if leader and leader.status == "destroyed":  # it was lost after the mission was prepared
        leader = campaign.ship
        mission = replace(mission, ship="")
    mission = replace(
        mission,
        state="active",
        known="charted",
        began=campaign.settings.clock,
        things=tuple(one.id for one in own),
        stowed=mission_things.stowing(own, mission.course),
        flown_by=tuple(ship.id for ship in wing_of(campaign, leader) if ship.status != "destroyed") if leader else (),
    )
    shown = [_charted(one) if one.id in mission.briefed or one in staying else one for one in things]
    settings = replace(campaign.settings, active_ship=leader.id) if leader else campaign.settings
    entry = sortie_log.mission_began(campaign, mission)
    edit = campaign.edit(f"Begin {title_of(mission)}", [mission, *shown, settings, entry])
    return edit.then(_make_room(campaign, mission, schemas))


def finished(campaign: Campaign, mission: Mission, schemas: Schemas) -> Edit:
    """Objectives still open have failed. Its things leave the map, and it keeps them as they were prepared."""
    _require(mission, "active")
    things = things_of(campaign, mission)
    if any(isinstance(one, Encounter) and one.state == "open" for one in things):
        raise NavigatorError("An encounter of this mission is still open. End it first.")
    staying = mission_things.staying(campaign, things)
    edit, after = mission_things.taken_off(campaign, mission, [one for one in things if one not in staying], schemas)
    after = replace(
        after,
        state="done",
        ended=campaign.settings.clock,
        objectives=tuple(_decided(campaign, mission, one) for one in mission.objectives),
        returns=tuple(_returns(campaign, mission)),
        stowed=_with_what_was_written(campaign, mission),
        told=mission.debrief,
    )
    entry = sortie_log.mission_ended(campaign, after)
    settings = next((new for _, new in edit.changes if isinstance(new, Settings)), campaign.settings)
    settings = remembering_finds(settings, mission, things)
    return Edit(f"Finish {title_of(mission)}", edit.changes).then(campaign.edit("", [after, entry, settings]))


def fresh_copy(campaign: Campaign, mission: Mission, schemas: Schemas) -> Mission:
    """The mission as it was prepared, with things of its own. Its dates keep their distance from its beginning."""
    if mission.state == "preparing":
        mission = replace(mission, stowed=mission_things.stowing(things_of(campaign, mission), mission.course))
    later = 0.0 if mission.began is None else max(campaign.settings.clock - mission.began, 0)
    mission = mission_things.with_new_ids(mission, schemas)
    if mission.stowed:
        things = [_postponed(one, later) for one in mission_things.stowed_in(mission)]
        records = (mission_things.stowing(things, None) or mission.stowed).records
        mission = replace(mission, stowed=replace(mission.stowed, records=records))
    return replace(
        mission,
        id=new_id(),
        known="hidden",
        state="ready",
        objectives=tuple(replace(one, state="open") for one in mission.objectives),
        destination="" if mission.destination in mission.things else mission.destination,
        course=None if mission.stowed and mission.stowed.course else mission.course,
        deadline=None if mission.deadline is None else mission.deadline + later,
        things=(),
        began=None,
        ended=None,
        flown_by=(),
        returns=(),
        debrief="" if mission.began is not None else mission.debrief,
        told="",
    )


def unbriefed_course(campaign: Campaign, mission: Mission, course: Course) -> tuple[str, ...]:
    """The ids of the mission's own nav points on that course, if the briefing would give the crew none to fly to.

    That is how a mission comes out when it is prepared while the players watch, since new things then start hidden.
    """
    own = [stop.place for stop in (*course.via, course.end) if stop.place in mission.things]
    if mission.state != "preparing" or any(id in mission.briefed for id in own):
        return ()
    return tuple(id for id in dict.fromkeys(own) if campaign.places[id].kind == "nav-point")


def with_course(campaign: Campaign, mission: Mission, course: Course) -> Mission:
    """The active ship is to fly it. Each stop that the players will know becomes an objective."""
    ship = campaign.ship
    stops = [stop.place or (stop.system if not (stop.square or stop.orbit) else "") for stop in course.via]
    if not (ship and ship.location == course.end):
        stops.append(end_of(course))
    objectives = list(mission.objectives)
    for thing in map(campaign.get, dict.fromkeys(stops)):
        told = isinstance(thing, Thing) and (thing.known == "charted" or thing.id in mission.briefed)
        if thing and told and all(one.target != thing.id for one in objectives):
            objectives.append(Objective(text=f"Reach {title_of(thing)}"[:500], target=thing.id))
    return replace(
        mission,
        course=course,
        ship=ship.id if ship else "",
        destination=end_of(course),
        objectives=tuple(objectives[:MOST_OBJECTIVES]),
        stowed=mission.stowed and replace(mission.stowed, course=None) if mission.state == "ready" else mission.stowed,
    )


def bound_for(mission: Mission, end: Place | System | None) -> Mission:
    """The mission as a job with this destination, in place of any course."""
    others = [one for one in mission.objectives if not (one.target and one.target == mission.destination)]
    reach = [Objective(text=f"Reach {title_of(end)}"[:500], target=end.id)] if end else []
    stowed = mission.stowed and replace(mission.stowed, course=None)
    return replace(mission, destination=end.id if end else "", course=None, stowed=stowed, objectives=(*others, *reach))


def marked(campaign: Campaign, mission: Mission, index: int, state: ObjectiveState) -> Edit:
    """The GM's word on an objective. One that they open again no longer ticks itself."""
    objective = mission.objectives[index]
    changed = replace(objective, state=state, target="" if state == "open" else objective.target)
    objectives = (*mission.objectives[:index], changed, *mission.objectives[index + 1 :])
    news = mission.state == "active" and state != "open"
    entries = [sortie_log.objective_decided(campaign, mission, changed)] if news else []
    return campaign.edit("Mark an objective", [replace(mission, objectives=objectives), *entries])


def progress(campaign: Campaign) -> Edit:
    """Ticks the objectives that the game so far has met. It is empty if there are none."""
    changed: list[Record] = []
    for mission in [one for one in campaign.missions.values() if one.state == "active"]:
        met = [one for one in mission.objectives if one.state == "open" and _is_met(campaign, mission, one)]
        if met:
            objectives = tuple(replace(one, state="met") if one in met else one for one in mission.objectives)
            changed.append(replace(mission, objectives=objectives))
            changed += (sortie_log.objective_decided(campaign, mission, replace(one, state="met")) for one in met)
    return campaign.edit("Meet an objective", changed)


def _require(mission: Mission, *states: str) -> None:
    if mission.state not in states:
        now = {"preparing": "being prepared", "ready": "put away", "active": "under way", "done": "done"}
        raise NavigatorError(f"{title_of(mission)} is {now[mission.state]}.")


def _make_room(campaign: Campaign, mission: Mission, schemas: Schemas) -> Edit:
    """Only one mission is prepared at a time, so that it is plain whose each new thing is."""
    other = being_prepared(campaign)
    return put_away(campaign, other, schemas) if other and other.id != mission.id else Edit("", ())


def _charted(record: Record) -> Record:
    return replace(record, known="charted") if isinstance(record, Thing) else record


def _postponed(record: Record, hours: float) -> Record:
    def later(hour: float | None) -> float | None:
        return None if hour is None else hour + hours

    if isinstance(record, Encounter):
        return replace(record, hour=later(record.hour), until=later(record.until))
    if isinstance(record, Ship) and record.timetable:
        return replace(record, timetable=replace(record.timetable, departs=later(record.timetable.departs)))
    if dates := getattr(record, "dates", None):
        return replace(record, dates=replace(dates, start=later(dates.start), end=later(dates.end)))
    return record


def _with_what_was_written(campaign: Campaign, mission: Mission) -> Stowed | None:
    """Its things as they were prepared, with any names and notes that the GM wrote on them during the game."""
    records = []
    for record in mission_things.stowed_in(mission):
        now = campaign.get(record.id)
        records.append(replace(record, **{name: getattr(now, name) for name in _WRITTEN if hasattr(now, name)}))
    stowed = mission_things.stowing(records, None)
    return stowed and replace(stowed, course=mission.stowed and mission.stowed.course)


def _returns(campaign: Campaign, mission: Mission) -> Iterator[Return]:
    """The players read these, so only ships that they know are listed."""
    ejected = sortie_log.ejected_since(campaign, mission.began or 0)
    for ship in (campaign.ships[id] for id in mission.flown_by if campaign.ships[id].known == "charted"):
        damage = sum(max(getattr(ship, f"full_{layer}") - getattr(ship, layer), 0) for layer in LAYERS[1:])
        if ship.status == "destroyed":
            yield Return(ship=ship.name, pilot=ship.pilot, fate="ejected" if ship.id in ejected else "destroyed")
        else:
            still_out = ship.status != "ready" or (ship.home and not ship.aboard)
            yield Return(ship=ship.name, pilot=ship.pilot, fate="out" if still_out else "safe", damage=damage)


def _decided(campaign: Campaign, mission: Mission, objective: Objective) -> Objective:
    if objective.state != "open":
        return objective
    return replace(objective, state="met" if _is_met(campaign, mission, objective) else "failed")


def _is_met(campaign: Campaign, mission: Mission, objective: Objective) -> bool:
    match campaign.get(objective.target) if objective.target else None:
        case Ship() as ship:
            return ship.status == "destroyed"
        case Encounter(state="over", fight=fight) if fight:
            return all(row.fate for row in fight.rows if row.opposing)
        case Place() | System() as target:
            return _was_reached(campaign, mission, target)
    return False


def _was_reached(campaign: Campaign, mission: Mission, target: Place | System) -> bool:
    """A crew that is lost does not know where it has been, so that counts for nothing."""
    ships = [ship for id in mission.flown_by if not (ship := campaign.ships[id]).believed]
    if any(target.id in (ship.location.place, ship.location.system) and ship.status != "destroyed" for ship in ships):
        return True
    began = mission.began or 0
    ids = {ship.id for ship in ships}
    recent = takewhile(
        lambda entry: entry.when >= began - INSTANT or entry.ship not in ids, reversed(campaign.log.values())
    )
    return any(_passes(campaign, entry, target) for entry in recent if entry.ship in ids)


def _passes(campaign: Campaign, entry: LogEntry, target: Place | System) -> bool:
    if not (track := entry.account.track):
        return False
    if isinstance(target, System):
        return track.system == target.id or (track.view == "galaxy" and (target.x, target.y) in track.points)
    if track.system != target.system:
        return False
    if track.view == "orbits":
        return calls_at(campaign, track, target, entry.when, campaign.settings.clock)
    points = np.array(track.points)
    near = target.square and len(points) > 1 and distance_to_lines(target.square, points[:-1], points[1:]) <= PASSING
    return bool(np.any(near))
