"""A route on the map as steps, and a step as a voyage."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from msgspec.structs import asdict, replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import Location, Track
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import galaxy_point, title_of
from navigator.campaign.trips import Course, Hop, Line, Step
from navigator.errors import NavigatorError
from navigator.rulesets.psiwars.fields import Choices, Crew, Flown, Options, Orders, SystemPair
from navigator.rulesets.psiwars.lost import astray
from navigator.rulesets.psiwars.skills import Skills
from navigator.rulesets.psiwars.skips import BEARINGS, REFUEL, Cut, Skip, cut
from navigator.rulesets.psiwars.systems import arrival, sighting
from navigator.rulesets.psiwars.voyage import Voyage
from navigator.rulesets.psiwars.ways import Ways
from navigator.travel.ruleset import Stage

BROKEN = "The hyperdrive is disabled. Repair it first."


def _point(campaign: Campaign, system: str, otherwise: Point) -> Point:
    if system and system not in campaign.systems:
        raise NavigatorError("A system on this route is no longer on the map. Plot it again.")
    return galaxy_point(campaign, Location(system=system, point=otherwise))


def _cuts(points: Sequence[Point], hops: Sequence[Hop], reach: float) -> Iterator[tuple[Cut, Location]]:
    """Each skip along a line through the hops' targets, and where it ends."""
    lengths = [math.dist(a, b) for a, b in pairwise(points)]
    for part in cut(lengths, [hop.act for hop in hops], reach):
        leg = part.pieces[-1][0]
        if hops[leg].target and not part.short:
            yield part, Location(system=hops[leg].target)
        else:
            (x0, y0), (x, y), back = points[leg], points[leg + 1], part.short and part.short / lengths[leg]
            yield part, Location(point=(x + (x0 - x) * back, y + (y0 - y) * back))


def steps_of(
    campaign: Campaign, ship: Ship, course: Course, start: Location, end: Location, hops: Sequence[Hop]
) -> Iterator[Step]:
    """Each skip and each refuel on its own, so that the rolls come as the ship gets to them."""
    choices, last = Choices.of(course), galaxy_point(campaign, end)
    points = [galaxy_point(campaign, start), *(_point(campaign, hop.target, last) for hop in hops)]
    end = arrival(campaign, end, points[-2], precise=choices.precision > 0)
    orders = Orders(
        **asdict(choices),
        setting_out=None if hops[0].origin else points[0],
        bound_for=None if hops[-1].target else last,
    )
    if ship.status == "lost" and not course.start:
        yield Step(ruleset=Orders.ruleset, kind=BEARINGS, start=start, end=start)
    if Options.of(campaign.settings).one_roll:
        yield orders.on(Step(ruleset=Orders.ruleset, kind="skip", start=start, end=end, hops=tuple(hops)))
        return
    cuts = list(_cuts(points, hops, Skills.of(Crew.of(ship), choices).range))
    for number, (part, out) in enumerate(cuts, 1):
        if part.refuel:
            yield Step(ruleset=Orders.ruleset, kind=REFUEL, start=start, end=start)
        flown = [replace(hops[leg], act="") for leg, _ in part.pieces]
        own = replace(
            orders,
            onward=flown.pop() if part.short else None,
            later=number > 1,
            plotted=choices.plotted and number == 1,
            precision=choices.precision if number == len(cuts) else 0,
        )
        step = Step(
            ruleset=Orders.ruleset, kind="skip", start=start, end=end if number == len(cuts) else out, hops=tuple(flown)
        )
        yield own.on(step)
        start = step.end


def skip_stage(campaign: Campaign, ship: Ship, step: Step) -> Stage:
    crew, orders, options = Crew.of(ship), Orders.of(step), Options.of(campaign.settings)
    skills, ways = Skills.of(crew, orders), Ways(campaign, crew, orders.weather)
    hops = [*step.hops, *([orders.onward] if orders.onward else [])]
    if not hops:
        raise NavigatorError("A skip needs somewhere to go.")
    first, last = galaxy_point(campaign, step.start), galaxy_point(campaign, step.end)
    whole = [
        (
            _point(campaign, hop.origin, orders.setting_out or first),
            _point(campaign, hop.target, orders.bound_for or last),
        )
        for hop in hops
    ]
    legs = [ways.leg(hop, a, b) for hop, (a, b) in zip(hops, whole, strict=True)]
    points = [first, *(b for _, b in whole[:-1]), last]
    cuts = list(_cuts(points, hops, skills.range))
    skips, start, obstacle = [], step.start, BROKEN if crew.disabled else ""
    for number, (part, out) in enumerate(cuts, 1):
        end = step.end if number == len(cuts) else out
        passed = [hops[leg].target for leg, _ in part.pieces[:-1]]
        names = [title_of(campaign.systems[system]) for system in passed]
        skip = Skip(
            parsecs=part.parsecs,
            legs=tuple(legs[leg] for leg, _ in part.pieces),
            refuel=part.refuel,
            start=start,
            passes=tuple(zip(accumulate(parsecs for _, parsecs in part.pieces), passed, names, strict=False)),
            leaving=sighting(campaign, ship, start.system, "Departure", whole[part.pieces[0][0]][1]),
            arriving=sighting(campaign, ship, end.system, "Arrival", whole[part.pieces[-1][0]][0]),
            astray=astray(campaign, start, end, skills.range),
        )
        skips.append(skip)
        obstacle = obstacle or (no_port(campaign, start) if part.refuel else "")
        start = end
    flown = [Flown(hop.origin, hop.target, hop.lane) for hop in step.hops if hop.origin and hop.target]
    voyage = Voyage(
        skills=skills,
        skips=tuple(skips),
        fuel=crew.fuel,
        options=options,
        precision=orders.precision,
        plotted=orders.plotted,
        later=orders.later,
        obstacle=obstacle,
        notes=tuple(_notes(ways, skills, hops, points)),
        flown=(*(crew.flown if orders.later else ()), *flown),
    )
    return Stage(step, "Skip" if len(skips) == 1 else "Hyperspace", voyage, Track(view="galaxy", points=tuple(points)))


def no_port(campaign: Campaign, location: Location) -> str:
    """Why a ship cannot refuel there, if it cannot."""
    system = campaign.systems.get(location.system)
    return (
        "" if system and system.port else f"There is no port {f'at {title_of(system)}' if system else 'in deep space'}."
    )


def _notes(ways: Ways, skills: Skills, hops: Sequence[Hop], points: Sequence[Point]) -> Iterator[Line]:
    crossed = {SystemPair(hop.origin, hop.target).ends for hop in hops}
    for route in ways.crew.smuggler_lanes:
        if route.ends in crossed and (lacks := ways.lacks(route)):
            yield Line(f"The Smuggler Lane does not count: it needs {lacks}.", tone="warning")
    if skills.complemented and not any(map(ways.knows, points)):
        yield Line("This skip is outside the region that the Area Knowledge is of.", tone="warning")
