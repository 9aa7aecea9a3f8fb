"""Lanes, and the jump points at their ends."""

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.secret_names import STAND_IN, signposted
from navigator.campaign.parts.motion import Motion
from navigator.campaign.records import Known, Lane, Place, Record, System, new_id
from navigator.campaign.space.indexes import KNOWN, Galaxy, has_interior, places_in
from navigator.campaign.space.whereabouts import edge_of, location_of
from navigator.errors import NavigatorError


def lanes_of(campaign: Campaign, system: str) -> list[Lane]:
    return [campaign.lanes[id] for id in campaign.index(Galaxy).lanes_at(system)]


def lanes_through(campaign: Campaign, point: Place) -> list[Lane]:
    return [lane for lane in lanes_of(campaign, point.system) if point.id in (lane.a_point, lane.b_point)]


def free_points(campaign: Campaign, system: str) -> list[Place]:
    """Jump points that lead nowhere yet."""
    used = {id for lane in lanes_of(campaign, system) for id in (lane.a_point, lane.b_point)}
    return [one for one in places_in(campaign, system) if one.kind == "jump-point" and one.id not in used]


def new_lane(campaign: Campaign, a: System | Place, b: System | Place, *, jump_points: bool) -> list[Record]:
    """A lane between two systems, or places in them. An end that needs a jump point and has none gets one."""
    start, end = location_of(a), location_of(b)
    if start.system == end.system:
        raise NavigatorError("A lane joins two different systems. Click the system at its far end.")
    points = [one for one in (a, b) if isinstance(one, Place)]
    lane = next((lane for lane in lanes_of(campaign, start.system) if end.system in (lane.a, lane.b)), None)
    if lane and not points:
        raise NavigatorError("A lane already joins those two systems.")
    # A lane through a secret jump point is a secret too.
    known: Known = min(points, key=lambda one: KNOWN[one.known]).known if points else "charted"
    lane = lane or Lane(id=new_id(), a=start.system, b=end.system, known=known)
    changed: list[Record] = []
    for here, system in ((a, start.system), (b, end.system)):
        needs_a_point = jump_points and has_interior(campaign, system) and not getattr(lane, _end_in(lane, system))
        if isinstance(here, Place) or needs_a_point:
            lane, point = with_point(campaign, lane, system, here if isinstance(here, Place) else None)
            changed.append(point)
    return [lane, *changed]


def with_point(campaign: Campaign, lane: Lane, system: str, point: Place | None = None) -> tuple[Lane, Place]:
    """The lane with a jump point at its end in that system, and that point. If none is given, one is found or made."""
    beyond = campaign.systems[lane.b if lane.a == system else lane.a]
    point = point or _point_toward(campaign, system, beyond, "hidden" if beyond.known == "hidden" else lane.known)
    if beyond.known == lane.known == "charted" and beyond.name and point.signpost:
        point = signposted(point, beyond)
    return replace(lane, **{_end_in(lane, system): point.id}), point


def relinked(campaign: Campaign, point: Place, system: str, *, jump_points: bool) -> list[Record]:
    """The jump point leads to that system alone, or nowhere. Its old lanes stay on the galaxy map."""
    others = [lane for lane in lanes_through(campaign, point) if system not in (lane.a, lane.b)]
    loosed = [replace(lane, **{_end_in(lane, point.system): ""}) for lane in others]
    far = campaign.systems.get(system)
    point = replace(point, name=STAND_IN) if point.signpost and others else point
    return [*loosed, *(new_lane(campaign, point, far, jump_points=jump_points) if far else [point])]


def reversed_lane(lane: Lane) -> Lane:
    return replace(lane, a=lane.b, b=lane.a, a_point=lane.b_point, b_point=lane.a_point)


def _end_in(lane: Lane, system: str) -> str:
    """The name of the lane's field for its jump point in that system."""
    return "a_point" if lane.a == system else "b_point"


def _point_toward(campaign: Campaign, system: str, far: System, known: Known) -> Place:
    """A free one that has the name a new one would get, or else one that the GM has not named, or else a new one."""
    free = [one for one in free_points(campaign, system) if one.known == known]
    namesakes = (one for one in free if one.name == signposted(one, far).name)
    if waiting := next(namesakes, None) or next((one for one in free if one.signpost), None):
        return waiting
    rim = edge_of(campaign, system, (far.x, far.y))
    point = Place(id=new_id(), system=system, kind="jump-point", name=STAND_IN, known=known, signpost=True)
    return replace(point, square=rim.square, orbit=rim.orbit, motion=Motion(fixed=True) if rim.orbit else None)
